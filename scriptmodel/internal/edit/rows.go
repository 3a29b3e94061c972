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

// A row is one of a corrected table, with the step that it is about.
type row struct {
	place                                         string
	esd, position, text, number, name, confidence string
	at                                            text.At
}

// readRows refuses a table of another script, whose numbers mean other events.
func (d *draft) readRows(file corpus.Input, earlier []Edit) (rows []row, err error) {
	table, err := file.Columns("esd", "position", "text?", "event?", "name?", "confidence?")
	if err != nil {
		return nil, err
	}
	find := d.stepFinder()
	var unlike []error
	for _, line := range table {
		if strings.TrimSpace(strings.Join(line.Cells, "")) == "" {
			continue
		}
		cell := func(i int) string { return strings.TrimSpace(line.Cells[i]) }
		r := row{place: line.Place, esd: cell(0), position: cell(1), text: cell(2), number: cell(3), name: cell(4), confidence: cell(5)}
		var found bool
		if r.at, found = find(r); !found {
			return nil, fmt.Errorf("%s: the fit has no write-up %q with a step at position %q; if a spreadsheet has changed the ids, import that column as text", r.place, r.esd, r.position)
		}
		if r.text != "" && text.Key(r.text) != text.Key(r.at.Step.Text) {
			unlike = append(unlike, fmt.Errorf("%s: the fit has %q there, not %q: is the table of another fit?", r.place, r.at.Step.Text, r.text))
		} else if r.number != "" && !d.hasConfidence(r.at, r.confidence) {
			unlike = append(unlike, fmt.Errorf("%s: the step's confidence is %.4f, not %s, so the table is of another fit: %s", r.place, d.confidence[r.at.Index], r.confidence, correctItsOwnFit))
		}
		rows = append(rows, r)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: there are no rows below the header", file.Paths[0])
	}
	// A few texts may differ, since people mend spelling as they read.
	if 2*len(unlike) > len(rows) {
		return nil, unlike[0]
	}
	for i, e := range slices.Backward(earlier) {
		if d.numberedAs(e.Numbering, rows) {
			return nil, fmt.Errorf("%s: the table has the events' numbers and names from before edit %d: %s", file.Paths[0], i+1, correctItsOwnFit)
		}
	}
	return rows, nil
}

const correctItsOwnFit = "correct this fit's own table, or give this one to the fit that it came from and add --replay"

// stepFinder also knows the step of an id that a spreadsheet has rewritten, as
// 7 for 007, 1.14E+11 or a date, if the row's other cells fit no other step.
func (d *draft) stepFinder() func(row) (text.At, bool) {
	steps, alike, ids := map[Step]text.At{}, map[Step][]text.At{}, map[int][]string{}
	known := map[string]bool{}
	for at := range d.text.All() {
		wording := Step{Position: at.Position, Text: text.Key(at.Step.Text)}
		steps[Step{ESD: at.ID, Position: at.Position}], alike[wording] = at, append(alike[wording], at)
		known[at.ID] = true
		if n, ok := wholeNumber(at.ID); ok && at.Place == 0 {
			ids[n] = append(ids[n], at.ID)
		}
	}
	return func(r row) (text.At, bool) {
		if n, ok := wholeNumber(r.esd); ok && len(ids[n]) == 1 {
			r.esd = ids[n][0]
		}
		n, isNumber := wholeNumber(r.position)
		if at, ok := steps[Step{ESD: r.esd, Position: n}]; known[r.esd] || !isNumber || r.text == "" {
			return at, ok && isNumber
		}
		fitting := slices.DeleteFunc(slices.Clone(alike[Step{Position: n, Text: text.Key(r.text)}]), func(at text.At) bool { return !d.hasConfidence(at, r.confidence) })
		if len(fitting) != 1 {
			return text.At{}, false
		}
		return fitting[0], true
	}
}

// wholeNumber also reads 3.0, as pandas writes a column with a gap.
func wholeNumber(cell string) (int, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53
}

// hasConfidence allows for any rounding, and for a cell that holds no share.
func (d *draft) hasConfidence(at text.At, cell string) bool {
	const mostDecimals = 9
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(0 < x && x < 1) || d.checked[at.Index] {
		return true
	}
	decimals := len(strconv.FormatFloat(x, 'f', -1, 64)) - len("0.")
	return math.Abs(x-d.confidence[at.Index]) <= math.Pow10(-min(decimals, mostDecimals))
}

// numberedAs reports whether the rows pair numbers with names as an earlier
// script did, and not as this one does. A corrected number can do so by chance,
// so that takes a name that is gone, or else most of the rows that tell.
func (d *draft) numberedAs(names []string, rows []row) bool {
	var then, gone, now, neither int
	for _, r := range rows {
		n, _ := wholeNumber(r.number)
		was := 0 < n && n <= len(names) && sameName(names[n-1], r.name)
		is := 0 <= n && n < len(d.events) && sameName(d.events[n].name, r.name)
		switch {
		case was && !is:
			if then++; d.named(r.name) == script.None {
				gone++
			}
		case is && !was && n != script.None:
			now++
		case !is:
			neither++
		}
	}
	return gone > now || then > max(1, now+neither)
}
