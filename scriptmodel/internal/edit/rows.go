package edit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A row is one of a corrected table.
type row struct {
	place                                                 string
	esd, position, text, number, name, confidence, answer string
	step                                                  int
	// was says what it held when it was written. Without a stamp, that is taken to be what the script has.
	was     script.Stamp
	stamped bool
	// newNumber and newName are those cells, if their author changed them.
	newNumber, newName string
}

func (r row) changed() bool { return r.newNumber != "" || r.newName != "" }

// readRows passes over a row that says nothing new about a step that is gone.
func (d *draft) readRows(file corpus.Input) (rows []row, err error) {
	table, err := file.Columns("esd", "position", "text?", "event?", "name?", "confidence?", "answer?", "stamp?")
	if err != nil {
		return nil, err
	}
	find, numbering := d.stepFinder(), d.from.Numbering()
	var unlike []error
	for _, line := range table {
		cell := func(i int) string { return strings.TrimSpace(line.Cells[i]) }
		if strings.TrimSpace(strings.Join(line.Cells, "")) == "" {
			continue
		}
		r := row{place: line.Place, esd: cell(0), position: cell(1), text: cell(2), number: cell(3), name: cell(4), confidence: cell(5), answer: cell(6)}
		if r.was, r.stamped = script.ParseStamp(cell(7)); !r.stamped && cell(7) != "" {
			return nil, fmt.Errorf("%s: the stamp %q is damaged: leave that column as it was written", r.place, cell(7))
		}
		var found bool
		r.step, found = find(r)
		own := d.steps[r.step].Step.Text
		if !r.stamped {
			e := d.labels[r.step]
			r.was = script.Stamp{Numbering: numbering, Event: e, Content: script.HashTexts(own, d.events[e].name)}
		}
		if n, ok := wholeNumber(r.number); !ok || n != r.was.Event {
			r.newNumber = r.number
		}
		if script.HashTexts(own, r.name) != r.was.Content && script.HashTexts(r.text, r.name) != r.was.Content {
			r.newName = r.name
		}
		stale, alike := r.was.Numbering != numbering, r.text == "" || sameName(r.text, own)
		switch {
		case (r.stamped || r.number+r.name == "") && !r.changed() && r.answer == "" && (!found || !alike):
			continue
		case !found:
			return nil, fmt.Errorf("%s: the fit has no write-up %q with a step at position %q; if a spreadsheet has changed the ids, import that column as text", r.place, r.esd, r.position)
		case !alike:
			// A few texts may differ, since people mend spelling as they read.
			if unlike = append(unlike, fmt.Errorf("%s: the fit has %q there, not %q: is the table of another fit?", r.place, own, r.text)); stale {
				return nil, unlike[0]
			}
		}
		rows = append(rows, r)
	}
	if 2*len(unlike) > len(rows) {
		return nil, unlike[0]
	}
	blank := slices.IndexFunc(rows, func(r row) bool { return r.number+r.name+r.answer == "" && (r.stamped || r.was.Event != script.None) })
	if _, err := file.Columns("esd", "position", "answer"); blank >= 0 && err != nil {
		return nil, fmt.Errorf("%s: the row has neither an event nor a name: for no event, write 0 in the column event", rows[blank].place)
	}
	return rows, nil
}

// stepFinder also knows the step of an id that a spreadsheet has rewritten, as
// 7 for 007, 1.14E+11 or a date, if the row's other cells fit no other step.
func (d *draft) stepFinder() func(row) (step int, found bool) {
	x, numbered := d.find(), map[int][]int{}
	for esd, e := range d.text.Corpus.ESDs {
		if n, ok := wholeNumber(e.ID); ok {
			numbered[n] = append(numbered[n], esd)
		}
	}
	return func(r row) (int, bool) {
		esd, known := x.byID[r.esd]
		if n, ok := wholeNumber(r.esd); ok && len(numbered[n]) == 1 {
			esd, known = numbered[n][0], true
		}
		position, ok := wholeNumber(r.position)
		if !ok {
			return 0, false
		} else if known {
			return d.stepAt(esd, position)
		}
		fitting := only(x.byText[text.Key(r.text)], func(i int) bool { return d.steps[i].Position == position && d.hasConfidence(i, r.confidence) })
		return commonest(fitting, func(i int) int { return i }), len(fitting) == 1
	}
}

// wholeNumber also reads 3.0, as pandas writes a column with a gap.
func wholeNumber(cell string) (int, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53
}

// hasConfidence allows for any rounding, and for a cell that holds no share.
func (d *draft) hasConfidence(step int, cell string) bool {
	const mostDecimals = 9
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(0 < x && x < 1) || d.checked[step] {
		return true
	}
	decimals := len(strconv.FormatFloat(x, 'f', -1, 64)) - len("0.")
	return math.Abs(x-d.confidence[step]) <= math.Pow10(-min(decimals, mostDecimals))
}

// checkUnstamped refuses rows without stamps that may be a copy of another script's
// table, since what differs from this script need not be what their author changed.
// A list of nothing but changes is no copy. Other rows need a script that was never
// edited and, if they hold all of a write-up, confidences that show them to be its own.
func (d *draft) checkUnstamped(rows []row, edited bool) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.stamped || r.number+r.name == "" })
	first := slices.IndexFunc(rows, row.changed)
	if first < 0 {
		return nil
	}
	listed, isCopy, proven := map[int]bool{}, false, false
	for _, r := range rows {
		if !d.hasConfidence(r.step, r.confidence) {
			return fmt.Errorf("%s: the step's confidence is %.4f, not %s, so the table is of another fit: %s", r.place, d.confidence[r.step], r.confidence, useItsOwnTable)
		}
		listed[r.step], isCopy = true, isCopy || !r.changed()
		proven = proven || r.confidence != "" && d.confidence[r.step] < 1
	}
	whole := !slices.ContainsFunc(rows, func(r row) bool {
		return r.step > 0 && d.steps[r.step].Place > 0 && !listed[r.step-1] || r.step+1 < len(d.steps) && d.steps[r.step+1].Place > 0 && !listed[r.step+1]
	})
	if isCopy && (edited || whole && !proven) {
		return fmt.Errorf("%s: without the column stamp, a change cannot be told from a row of an earlier fit: %s", rows[first].place, useItsOwnTable)
	}
	return nil
}

const useItsOwnTable = "correct this fit's own table and keep its column stamp, or write the events' names in a column answer"
