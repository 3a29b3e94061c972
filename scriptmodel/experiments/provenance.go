package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// This file words what a table must say of itself: its data, its runs, and the
// rows that flatter a system.

// settledSweeps is where the scores of the blocked moves stop rising on
// DeScript. The regularizer that shapes the participants only starts at 500.
const settledSweeps = 2000

// Warning tells why the study's fits are too short to be quoted, or is empty.
// Every item that rests on them repeats it in its Method.
func (s Study) Warning() string {
	enough := settledSweeps
	if s.Config.Moves == scriptmodel.ThesisMoves {
		enough = scriptmodel.Thesis().Iterations
	}
	if s.Config.Iterations >= enough {
		return ""
	}
	return fmt.Sprintf("The fits are too short to quote: below %d sweeps the thesis's model has not settled, and its scores, above all on participants, are too low.", enough)
}

// method says how much sampling, and of what kind, is behind an item.
func (l *lab) method(trials []trial) string {
	seeds, ofThesis := 0, false
	for _, t := range trials {
		if l.isSampled(t.system) {
			seeds, ofThesis = max(seeds, t.seed+1), ofThesis || !t.system.isDefault()
		}
	}
	if seeds == 0 {
		return ""
	}
	text := fmt.Sprintf("Run with seed %d", l.Config.Seed)
	if seeds > 1 {
		text = fmt.Sprintf("Run with seeds %d to %d", l.Config.Seed, l.Config.Seed+uint64(seeds-1))
	}
	if !ofThesis {
		return fmt.Sprintf("%s, for the default's %d sweeps or as a row says, but at most %d.", text, scriptmodel.Default().Iterations, l.Config.Iterations)
	}
	var changed []string
	for _, setting := range scriptmodel.Settings() {
		if value := l.Config.Get(setting.Name); value != scriptmodel.Thesis().Get(setting.Name) &&
			!slices.Contains([]string{"iterations", "seed", "workers", "moves", "prior-update"}, setting.Name) {
			changed = append(changed, setting.Name+" "+value)
		}
	}
	text = fmt.Sprintf("%s, for %d sweeps of %s moves and %s prior updates; the thesis has one run of %d with %s moves and %s updates.",
		text, l.Config.Iterations, l.Config.Moves, l.Config.PriorUpdate, scriptmodel.Thesis().Iterations, "its own", scriptmodel.ComponentUpdate)
	if len(changed) > 0 {
		text += " Settings that are not the thesis's: " + strings.Join(changed, ", ") + "."
	}
	return strings.TrimSpace(text + " " + l.Warning())
}

const sdNote = "; sd is over seeds alone"

// covered says which sources of doubt the study's intervals allow for.
func (l *lab) covered() string {
	if l.Seeds == 1 {
		return "the sample of write-ups (by a jackknife), but not the choice of seed, since there was only one"
	}
	return "the sample of write-ups (by a jackknife) and the seeds"
}

func (l *lab) intervalNote() string { return "The 95% intervals cover " + l.covered() + sdNote + "." }

// dataOf names one of the study's corpora.
func (l *lab) dataOf(sub *subject) string {
	return fmt.Sprintf("%q from %s", sub.name, l.Data)
}

func having(subjects []*subject, holds func(*corpus.Corpus) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(sub *subject) bool { return !holds(sub.corpus) })
}

func namesOf(subjects []*subject) string {
	var names []string
	for _, sub := range subjects {
		names = append(names, sub.name)
	}
	return strings.Join(names, ", ")
}

// participantData is the Data of an item that scores participants.
func (l *lab) participantData() string {
	byNoun := namesOf(having(l.scored, func(c *corpus.Corpus) bool { return len(c.GoldNouns) > 0 }))
	if byNoun == "" {
		return l.Data
	}
	return fmt.Sprintf("%s, with participant labels from elsewhere: a separate list of nouns and their types for each of %s", l.Data, byNoun)
}

// lacking names the scenarios without participant labels, if there are any.
func (l *lab) lacking() string {
	names := namesOf(having(l.scored, func(c *corpus.Corpus) bool { return !hasGoldParticipants(c) }))
	if names == "" {
		return ""
	}
	return "There are no participant labels for " + names + ", so nothing that needs them is computed there; docs/thesis.md tells how to give some."
}

// isDevelopment tells the scenarios on which the baselines and the default
// model were tuned.
func isDevelopment(c *corpus.Corpus) bool {
	return strings.HasPrefix(c.Origin, "DeScript") && slices.Contains(published.DeScriptDevelopment(), c.Name)
}

// tuning is the remark on a row that scores the systems on the subjects.
func tuning(subjects []*subject, systems ...system) string {
	seen := having(subjects, isDevelopment)
	switch {
	case len(seen) == 0 || !slices.ContainsFunc(systems, system.isTuned):
		return ""
	case len(seen) == len(subjects):
		return "tuned on the data that it is scored on"
	}
	return fmt.Sprintf("tuned on %d of these %d scenarios", len(seen), len(subjects))
}

// tuningNote is the same for a caption.
func (l *lab) tuningNote(systems ...system) string {
	var tuned []string
	for _, s := range systems {
		if s.isTuned() {
			tuned = append(tuned, s.ours())
		}
	}
	seen := namesOf(having(l.scored, isDevelopment))
	if len(tuned) == 0 || seen == "" {
		return ""
	}
	return fmt.Sprintf("The settings of %s were tuned on %s, so those scores are optimistic; BS keeps the thesis's.", strings.Join(tuned, ", "), seen)
}

// sentences joins the parts of a caption that are not empty.
func sentences(parts ...string) string { return joined(" ", parts...) }

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
