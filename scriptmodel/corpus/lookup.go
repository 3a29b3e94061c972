package corpus

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Row is some cells of a table's row.
type Row struct {
	// Place is its file and line, for messages.
	Place string
	Cells []string
}

// Columns reads the named columns of one table that holds something other than
// write-ups, as CSV, TSV or xlsx. Of the Input's fields it uses Paths, Sheet and
// Encoding. A name that ends in "?" may be missing, and then gives empty cells.
func (in Input) Columns(names ...string) ([]Row, error) {
	if len(in.Paths) != 1 || len(names) == 0 {
		return nil, errors.New("one table must be given, and at least one of its columns")
	}
	want := columns.Want{Text: names[0], ESD: names[min(1, len(names)-1)], Layout: columns.Long, Sheet: in.Sheet, Encoding: in.Encoding}
	t, err := decode.Path(in.Paths[0], new(int64(grid.MaxBytes)), want)
	var rows []Row
	if err == nil {
		rows, err = lookUp(t, in.Paths[0], names)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Paths[0], err)
	}
	return rows, nil
}

func lookUp(t *grid.Table, path string, names []string) ([]Row, error) {
	wanted := make([]*grid.Column, len(names))
	for i, name := range names {
		switch found := columns.Find(t.Columns, name); {
		case len(found) == 1:
			wanted[i] = found[0]
		case len(found) > 1:
			return nil, t.At.Errorf("%d columns are named %s: rename all but one", len(found), grid.Quote(name))
		case !strings.HasSuffix(name, "?") && name != "":
			return nil, t.At.Errorf("there is no column %s, only %s", grid.Quote(name), grid.QuoteAll(grid.Names(t.Columns)))
		}
	}
	if len(t.Rows) == 0 {
		return nil, errors.New("there are no rows below the header")
	}
	rows := make([]Row, len(t.Rows))
	for i, at := range t.Rows {
		rows[i] = Row{path + ": " + at.String(), make([]string, len(wanted))}
		for j, c := range wanted {
			rows[i].Cells[j] = c.Cell(i)
		}
	}
	return rows, nil
}
