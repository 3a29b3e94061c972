package corpus

import (
	"fmt"
	"slices"
	"strings"
)

// unanswered is what Mechanical Turk writes for an empty box.
const unanswered = "{}"

// A wideReader reads a table with a row per ESD.
type wideReader struct {
	*part
	header header
}

func (w wideReader) read(r row) error {
	h := w.header
	for column := slices.Max(h.steps) + 1; column < len(r.cells) && h.cell(column) == ""; column++ {
		if r.cell(column) != "" {
			return fmt.Errorf("%s: %s is right of the last step column: give its column a name", r.at, quote(r.cell(column)))
		}
	}
	d := &draft{id: r.cell(h.esd), scenario: r.cell(h.scenario)}
	for _, column := range h.steps {
		if text := r.cell(column); text != "" && text != unanswered {
			if err := w.add(d, draftStep{Step: Step{Text: text}, at: r.at}); err != nil {
				return err
			}
		}
	}
	switch {
	case len(d.steps) == 0:
		w.note(r.at, "skipped a row without steps")
	case d.id == "" && h.esd != absent:
		return fmt.Errorf("%s: the ESD has no id in the column %s", r.at, quote(h.cell(h.esd)))
	}
	return nil
}

func (w wideReader) finish() error {
	h, s := w.header, newColumnSet(w.header.cells)
	if h.guessed {
		w.note(h.at, "took each row for an ESD, with its steps in the columns "+quoteAll(s.namesOf(h.steps)))
	}
	left := s.free(func(i int) bool { return strings.Contains(s.keys[i], "step") && !slices.Contains(h.steps, i) })
	if len(left) > 0 {
		w.note(h.at, "did not read "+quoteAll(s.namesOf(left))+": number a column like the others if it holds steps")
	}
	return nil
}
