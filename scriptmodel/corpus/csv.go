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

// refuseCutSteps stops at a step that an unquoted comma has cut, where the row
// has room for the rest. Only a typed table has that fault, and it shows by its
// rows' unequal lengths.
func refuseCutSteps(plan *columns.Plan) error {
	if !slices.ContainsFunc(plan.Rows, func(r grid.Row) bool { return len(r.Cells) != len(plan.Columns) }) {
		return nil
	}
	for _, r := range plan.Rows {
		if cut := r.Spaced - 1; cut >= 0 && r.Cell(r.Spaced) != "" && !columns.IsNumber(r.Cell(r.Spaced)) && (cut == plan.Text || slices.Contains(plan.Steps, cut)) {
			return r.At.Errorf("%s and %s look like one step, cut at its comma: put it in quotes, or take out the space after the comma",
				quote(r.Cell(cut)), quote(r.Cell(r.Spaced)))
		}
	}
	return nil
}
