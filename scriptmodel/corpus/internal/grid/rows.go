package grid

import (
	"iter"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// A Row is a line of a table whose header is not yet known.
type Row struct {
	At    Place
	Cells []string
	// Spaced is the first cell of a CSV line whose comma has a space after it, as
	// in a sentence, while others have none. It is 0 if there is none.
	Spaced int
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled counts the cells that are not empty.
func (r Row) Filled() int { return Count(r.Cells, func(cell string) bool { return cell != "" }) }

// Rows yields a table from its top each time that it is ranged over. It may reuse
// a row's cells for the next.
type Rows iter.Seq2[Row, error]

// RowsOf yields rows that are in memory.
func RowsOf(rows []Row) Rows {
	return func(yield func(Row, error) bool) {
		for _, r := range rows {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// Cleaned yields the rows that are not empty, with clean text.
func (rows Rows) Cleaned(yield func(Row, error) bool) {
	for r, err := range rows {
		for i, cell := range r.Cells {
			r.Cells[i] = disk.CleanText(cell)
		}
		if (err != nil || r.Filled() > 0) && !yield(r, err) {
			return
		}
	}
}

// Top returns the rows among which a header is sought. A fault ends them early,
// and comes up again when all are read.
func (rows Rows) Top() (top []Row) {
	const most = 30
	for r, err := range rows.Cleaned {
		if err != nil || len(top) == most {
			break
		}
		r.Cells = slices.Clone(r.Cells)
		top = append(top, r)
	}
	return top
}
