package corpus

import (
	"fmt"
	"slices"
	"strings"
)

// A longReader reads a table with a row per step.
type longReader struct {
	*part
	header header
	// drafts are keyed by scenario and id.
	drafts   map[[2]string]*draft
	previous *draft
	// Merged cells leave an id on its ESD's first row only. That reading is
	// safe only if no id is ever written twice.
	firstBlank place
	repeatsIDs bool
}

func (l *longReader) read(r row) error {
	step, err := l.header.step(r)
	if err != nil {
		return fmt.Errorf("%s: %w", r.at, err)
	}
	if step.Text == "" {
		l.note(r.at, "skipped a row without text")
		if r.cell(l.header.esd) == "" {
			return nil
		}
	}
	d, err := l.draftOf(r)
	if err != nil || step.Text == "" {
		return err
	}
	return l.add(d, step)
}

func (l *longReader) draftOf(r row) (*draft, error) {
	id, scenario := r.cell(l.header.esd), r.cell(l.header.scenario)
	if scenario == "" && l.previous != nil && (id == "" || id == l.previous.id) {
		scenario = l.previous.scenario
	}
	key := [2]string{textKey(scenario), id}
	d := l.drafts[key]
	switch {
	case id == "" && l.header.esd != absent:
		if l.firstBlank == (place{}) {
			l.firstBlank = r.at
		}
		d = l.previous
	case d == nil && len(l.drafts) == maxSteps:
		return nil, tooMany(r.at, "ESDs", maxSteps)
	case d == nil:
		d = &draft{id: id, scenario: scenario}
		l.drafts[key] = d
	default:
		l.repeatsIDs = true
		if d != l.previous && l.header.position == absent {
			l.note(r.at, "an ESD goes on after other ESDs' rows; with no position column, kept the file's order")
		}
	}
	if d == nil || l.repeatsIDs && l.firstBlank != (place{}) {
		return nil, fmt.Errorf("%s: the step has no ESD id in the column %s", l.firstBlank, quote(l.header.cell(l.header.esd)))
	}
	l.previous = d
	return d, nil
}

func (l *longReader) finish() error {
	if len(l.part.drafts) == 0 {
		return fmt.Errorf("there are no steps: the column %s is empty", quote(l.header.cell(max(l.header.text, l.header.predicate))))
	}
	if l.firstBlank != (place{}) {
		l.note(l.firstBlank, "took this and later rows without an ESD id to go on from the row above")
	}
	// In shuffled rows the order of ESDs is chance too, and a fit depends on it.
	if l.header.position != absent && l.sortSteps() {
		sortByName(l.part.drafts, func(d *draft) string { return d.id })
	}
	if err := l.checkSpellings(); err != nil || l.header.position != absent {
		return err
	}
	return l.splitAnswers()
}

// checkSpellings refuses ids such as "ann" and "Ann", where a slip would cut an
// ESD in two, unless they start at the same position and so must be two.
func (l *longReader) checkSpellings() error {
	seen := map[[2]string]*draft{}
	for _, d := range l.part.drafts {
		key := [2]string{textKey(d.scenario), textKey(d.id)}
		other := seen[key]
		if other != nil && (l.header.position == absent || other.steps[0].position != d.steps[0].position) {
			return fmt.Errorf("%s: the ESD id %s differs from %s (%s) only in case or punctuation: spell them alike, or rename one",
				d.steps[0].at, quote(d.id), quote(other.id), other.steps[0].at)
		}
		seen[key] = d
	}
	return nil
}

// splitAnswers serves the survey with one box for all steps: if every ESD is a
// single cell and some cell has several lines, each line is a step.
func (l *longReader) splitAnswers() error {
	answers := l.part.drafts
	unsplittable := func(d *draft) bool {
		first := d.steps[0]
		return len(d.steps) > 1 || first.Parse != nil || first.Seed != "" || first.Gold != "" || first.GoldMentions != nil
	}
	if slices.ContainsFunc(answers, unsplittable) ||
		!slices.ContainsFunc(answers, func(d *draft) bool { return strings.Contains(d.steps[0].Text, "\n") }) {
		return nil
	}
	l.note(place{}, "each ESD is one cell; took its lines for the steps")
	l.part.drafts = nil
	for _, answer := range answers {
		d := &draft{id: answer.id, scenario: answer.scenario}
		for text := range strings.Lines(answer.steps[0].Text) {
			if text = parseLine(text).text; text == "" {
				continue
			}
			if err := l.add(d, draftStep{Step: Step{Text: text}, at: answer.steps[0].at}); err != nil {
				return err
			}
		}
	}
	return nil
}
