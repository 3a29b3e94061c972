package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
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
	if l.firstBlank != (place{}) {
		l.note(l.firstBlank, "took this and later rows without an ESD id to go on from the row above")
	}
	if l.header.position != absent {
		// In shuffled rows the order of ESDs is chance too, and a fit depends on it.
		if moved := l.sortSteps(); moved {
			sortByName(l.part.drafts, func(d *draft) string { return d.id })
		}
		return nil
	}
	return l.splitAnswers()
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

// step reads a row's step, whose Text is empty if the row has none.
func (h header) step(r row) (draftStep, error) {
	step := draftStep{at: r.at, Step: Step{Text: r.cell(h.text), Seed: r.cell(h.seed), Gold: r.cell(h.gold)}}
	if predicate, participants := r.cell(h.predicate), r.cell(h.participants); predicate+participants != "" {
		step.segment(splitList(predicate), splitList(participants))
	}
	if step.Text == "" {
		return step, nil
	}
	if h.position != absent {
		var ok bool
		if step.position, ok = wholeNumber(r.cell(h.position)); !ok {
			return step, fmt.Errorf("the position %s in the column %s is not a whole number: correct it, or name another column with %s",
				quote(r.cell(h.position)), quote(h.cell(h.position)), positionRole().option)
		}
	}
	var err error
	step.GoldMentions, err = parseMentions(r.cell(h.mentions))
	return step, err
}

// wholeNumber also reads 3.0, as a spreadsheet may write it, but not 3.000,
// which is three thousand to some.
func wholeNumber(cell string) (int, bool) {
	cell = norm.NFKC.String(cell)
	if i := strings.IndexAny(cell, ".,"); i >= 0 && strings.HasPrefix("00", cell[i+1:]) {
		cell = cell[:i]
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}

// parseMentions reads "pot=vessel; water=liquid".
func parseMentions(cell string) ([]Mention, error) {
	var mentions []Mention
	for pair := range strings.SplitSeq(cell, ";") {
		if pair = strings.TrimSpace(pair); pair == "" {
			continue
		}
		head, kind, _ := strings.Cut(pair, "=")
		m := Mention{Head: strings.ToLower(strings.TrimSpace(head)), Type: strings.TrimSpace(kind)}
		if m.Head == "" || m.Type == "" || strings.Contains(kind, "=") {
			return nil, fmt.Errorf(`the mention %s is not head=type; write a cell as "pot=vessel; water=liquid"`, quote(pair))
		}
		mentions = append(mentions, m)
	}
	return mentions, nil
}
