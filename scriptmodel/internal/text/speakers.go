package text

import (
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Speakers are roles if there are at most mostRoles, and those who speak in many
// write-ups, a share of at least usualRole, make up all but a few of the steps.
const mostRoles, usualRole, fewSteps = 12, 0.2, 0.2

// Speaker returns the role of whoever said a step, in lower case. It is empty
// unless the speakers are roles.
func (t *Text) Speaker(step *corpus.Step) string {
	if !t.Roles {
		return ""
	}
	return strings.ToLower(step.Speaker)
}

// findRoles sets Roles, or notes why the speakers are none.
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
	if t.Roles = len(names.Values) <= mostRoles && byRare <= fewSteps*float64(len(speakers)); !t.Roles {
		t.Notes = append(t.Notes, fmt.Sprintf("the %d speakers are people's names rather than roles that recur, so an event may have several; "+
			"a speaker column of roles, such as customer and agent, would keep them apart", len(names.Values)))
	}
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
