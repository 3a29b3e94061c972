package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

func (in Input) readCSV(p *part, text string) error {
	t, err := csvTable(text, in.want(p))
	if err != nil {
		return err
	}
	return in.readTable(p, t)
}

func csvTable(text string, want columns.Want) (*columns.Table, error) {
	if err := checkLines(text); err != nil {
		return nil, err
	}
	delimiter, _, _ := findDelimiter(text, want)
	rows, err := grid.CSV(text, delimiter).All()
	if err != nil {
		return nil, err
	}
	t, err := columns.FromRows(rows, want)
	if err != nil {
		return nil, err
	}
	t.Quotes = slices.ContainsFunc(rows, func(r grid.Row) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.ContainsRune(cell, delimiter) })
	})
	return t, refuseOverflow(t, delimiter)
}

// findDelimiter returns the delimiter that gives the most convincing header, and
// the top rows from that header on.
func findDelimiter(text string, want columns.Want) (delimiter rune, rows []grid.Row, best columns.Evidence) {
	for _, candidate := range grid.Delimiters {
		top, _ := grid.CSV(text, candidate).Top() // The winner's faults are reported later.
		at, evidence := columns.FindHeader(top, want)
		if delimiter == 0 || evidence > best || evidence == best && width(top[at:]) > max(1, width(rows)) {
			delimiter, rows, best = candidate, top[at:], evidence
		}
	}
	return delimiter, rows, best
}

func width(rows []grid.Row) int {
	if len(rows) == 0 {
		return 0
	}
	return len(rows[0].Cells)
}

// isTable reports whether text has a header that a list would not have, or lines
// that are cut alike, and without the space that follows a comma in a sentence.
func (in Input) isTable(text string) bool {
	delimiter, rows, evidence := findDelimiter(text, in.want(&part{}))
	if evidence >= columns.Certain {
		return true
	}
	if len(rows) < 2 || len(rows[0].Filled()) < 2 || len(rows[1].Cells) < 2 {
		return false
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	isSentence := strings.Count(firstLine, string(delimiter)) == strings.Count(firstLine, string(delimiter)+" ")
	if lines.IsItem(firstLine) || isSentence && (delimiter != '|' || evidence < columns.Likely) {
		return false
	}
	alike := !slices.ContainsFunc(rows, func(r grid.Row) bool {
		return len(r.Cells) != width(rows) && (delimiter != '\t' || len(r.Filled()) < 2)
	})
	return evidence >= columns.Likely || alike && len(rows) > 2
}

// refuseOverflow stops at a row with more cells than the header, where an
// unquoted delimiter has cut a step short. Some programs end every data row
// with a delimiter, so empty cells count only beyond the first row's.
func refuseOverflow(t *columns.Table, delimiter rune) error {
	named := len(t.Columns)
	for named > 0 && t.Columns[named-1].Name == "" {
		named--
	}
	for _, r := range t.Rows {
		beyond := grid.Row{Cells: r.Cells[min(named, len(r.Cells)):]}
		if len(r.Cells) > max(len(t.Columns), width(t.Rows)) || len(beyond.Filled()) > 0 {
			return fmt.Errorf("%s has %d cells but the header names %d: put text that holds %q in quotes, or name every column",
				r.At, len(r.Cells), named, string(delimiter))
		}
	}
	return nil
}

// checkCommas stops at a cell that an unquoted comma has cut, where the row has
// room for the rest. An answer that starts with a space looks the same, so rows of
// one length get only a note if their writer uses quotes, or both parts have capitals.
func (p *part) checkCommas(plan *columns.Plan) error {
	ragged := slices.ContainsFunc(plan.Rows, func(r grid.Row) bool { return len(r.Cells) != len(plan.Columns) })
	last := slices.Max(append([]int{plan.Text}, plan.Steps...))
	// Where rows go on after their steps to fill the last column, a cut one would overflow.
	end := len(plan.Columns) - 1
	if !ragged && last < end && lines.Most(plan.Rows, func(r grid.Row) bool { return r.Cell(end) != "" }) {
		return nil
	}
	for _, r := range plan.Rows {
		cut := r.Spaced - 1
		left, right := r.Cell(cut), r.Cell(r.Spaced)
		isStep := cut == plan.Text || slices.Contains(plan.Steps, cut)
		switch {
		case left == "" || right == "" || cut > last || columns.IsNumber(right) || !isStep && strings.ContainsAny(left, "0123456789"):
		case !ragged && (plan.Quotes || isStep && lines.StartsUpper(left) && lines.StartsUpper(right)):
			p.note(r.At, "took a comma with a space after it for the end of a cell; if it is part of a step, put the step in quotes")
		default:
			return r.At.Errorf("%s and %s look like one cell, cut at its comma: put it in quotes, or take out the space after the comma", quote(left), quote(right))
		}
	}
	return nil
}
