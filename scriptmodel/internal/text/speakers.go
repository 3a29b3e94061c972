package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Speakers are roles if there are at most mostRoles, and those who speak in many
// write-ups, a share of at least usualRole, make up all but a few of the steps.
const mostRoles, usualRole, fewSteps = 12, 0.2, 0.2

// Others is the role of the people who each talk with the [Text.Regulars].
const Others = "others"

// Speaker returns the role of whoever said a step, in lower case. It is empty
// unless the speakers are roles.
func (t *Text) Speaker(step *corpus.Step) string {
	if !t.Roles {
		return ""
	}
	name := strings.ToLower(step.Speaker)
	if t.Regulars != nil && !step.Activity && !slices.Contains(t.Regulars, name) {
		return Others
	}
	return name
}

// ShownSpeaker is that role as the input spells it. It is never the name of one of the [Others].
func (t *Text) ShownSpeaker(step *corpus.Step) string {
	if role := t.Speaker(step); role == "" || role == Others {
		return role
	}
	return step.Speaker
}

// findRoles sets Roles and Regulars, or notes why the speakers are no roles.
func (t *Text) findRoles() {
	var names Vocabulary
	speakers := make([]int, len(t.Steps))
	for at := range t.All() {
		speakers[at.Index] = names.Add(strings.ToLower(at.Step.Speaker))
	}
	if len(names.Values) < 2 {
		return
	}
	esds, byRare := countESDs(ByESD(t, speakers), len(names.Values)), 0.0
	for _, speaker := range speakers {
		if float64(esds[speaker]) < max(usualRole*float64(len(t.Corpus.ESDs)), float64(min(2, len(t.Corpus.ESDs)))) {
			byRare++
		}
	}
	if t.Roles = len(names.Values) <= mostRoles && byRare <= fewSteps*float64(len(speakers)); t.Roles {
		return
	}
	var regulars []string
	for speaker, name := range names.Values {
		if name != "" && 2*esds[speaker] > len(t.Corpus.ESDs) {
			regulars = append(regulars, name)
		}
	}
	if t.Roles = regulars != nil && len(regulars) < mostRoles && t.hasOneOtherEach(regulars); t.Roles {
		t.Regulars = regulars
		t.Notes = append(t.Notes, fmt.Sprintf("the %d speakers who do not recur across write-ups were taken for one role, %q", len(names.Values)-len(regulars), Others))
	} else {
		t.Notes = append(t.Notes, fmt.Sprintf("the %d speakers are people's names rather than roles that recur, so an event may have several; "+
			"a speaker column of roles, such as customer and agent, would keep them apart", len(names.Values)))
	}
}

// hasOneOtherEach reports whether nearly every write-up has at most one speaker beside the
// regulars. A shop's chats do, and the threads of a forum with a moderator do not. Nor do
// chats of which some are with a second agent, who must not be taken for a customer.
func (t *Text) hasOneOtherEach(regulars []string) bool {
	const mostCrowded = 0.1
	crowded := 0.0
	for d := range t.Corpus.ESDs {
		if others, hasRegular := countOthers(&t.Corpus.ESDs[d], regulars); others > 1 && !hasRegular {
			return false
		} else if others > 1 {
			crowded++
		}
	}
	return crowded <= mostCrowded*float64(len(t.Corpus.ESDs))
}

// countOthers counts a write-up's speakers who are no regulars.
func countOthers(esd *corpus.ESD, regulars []string) (others int, hasRegular bool) {
	var names Vocabulary
	for _, step := range esd.Steps {
		if name := strings.ToLower(step.Speaker); slices.Contains(regulars, name) {
			hasRegular = true
		} else if !step.Activity {
			names.Add(name)
		}
	}
	return len(names.Values), hasRegular
}

// hasUnknownRoles reports whether a new write-up has several speakers and no regular,
// as when a business has changed its name. Any of them may then be the business.
func (t *Text) hasUnknownRoles(esd *corpus.ESD) bool {
	if t.Regulars == nil {
		return false
	}
	others, hasRegular := countOthers(esd, t.Regulars)
	return others > 1 && !hasRegular
}

// countESDs returns how many sequences have each number below n.
func countESDs(sequences [][]int, n int) []int {
	counts, last := make([]int, n), make([]int, n)
	for d, sequence := range sequences {
		for _, x := range sequence {
			if last[x] != d+1 {
				counts[x], last[x] = counts[x]+1, d+1
			}
		}
	}
	return counts
}
