// Package grid brings files of every tabular format into rows of text: CSV,
// workbooks, JSON and event logs. It knows nothing of what the columns mean.
package grid

import (
	"iter"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A Row is one line of a table, whatever format it came from.
type Row struct {
	At    message.Place
	Cells []string
	// Spaced is the first column of a CSV line whose comma has a space after it,
	// as in a sentence, while others have none. It is 0 if there is none.
	Spaced int
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled returns the cells that are not empty.
func (r Row) Filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
}

// A Grid yields rows from the top each time that it is ranged over.
type Grid iter.Seq2[Row, error]

// Top returns the rows among which a header is sought, as All would.
func (g Grid) Top() ([]Row, error) { return g.first(30) }

// All returns the rows that are not empty, cleaned. With an error it returns
// the rows above the fault.
func (g Grid) All() ([]Row, error) { return g.first(limit.Lines) }

func (g Grid) first(most int) ([]Row, error) {
	var rows []Row
	var used budget
	for r, err := range g {
		if err != nil {
			return rows, err
		}
		if len(r.Cells) > limit.Columns {
			return rows, limit.TooMany(r.At, "columns", limit.Columns)
		}
		size, empty := 0, true
		for i, cell := range r.Cells {
			r.Cells[i] = disk.CleanText(cell)
			size, empty = size+len(cell), empty && r.Cells[i] == ""
		}
		if err := used.spend(r.At, len(r.Cells), size); err != nil {
			return rows, err
		}
		if empty {
			continue
		}
		if rows = append(rows, r); len(rows) == most {
			break
		}
	}
	return rows, nil
}

// A budget counts what a table holds. Its file's size is no bound on that: a
// workbook can show one long string in every cell.
type budget struct{ cells, bytes int }

func (b *budget) spend(at message.Place, cells, bytes int) error {
	if b.cells += cells; b.cells > limit.Cells {
		return limit.TooMany(at, "cells", limit.Cells)
	}
	if b.bytes += bytes; b.bytes > limit.Bytes {
		return at.Errorf("the cells hold more text than the limit of %d MiB", limit.Bytes>>20)
	}
	return nil
}

// Records gathers rows of named values, such as JSON's objects or a log's events,
// into a table with a column for every name. The zero value is empty.
type Records struct {
	Names   []string
	Rows    []Row
	columns map[string]int
	used    budget
}

// Start begins a row.
func (t *Records) Start(at message.Place) error {
	if len(t.Rows) == limit.Events {
		return limit.TooMany(at, "records", limit.Events)
	}
	t.Rows = append(t.Rows, Row{At: at})
	return nil
}

// Set gives the last row a value.
func (t *Records) Set(name, value string) error {
	r := &t.Rows[len(t.Rows)-1]
	column, ok := t.columns[name]
	if !ok { // One record may have "ID" where others have "id".
		column = slices.IndexFunc(t.Names, func(known string) bool { return strings.EqualFold(known, name) })
		ok = column >= 0 && r.Cell(column) == ""
	}
	if !ok {
		if t.columns == nil {
			t.columns = map[string]int{}
		}
		if column = len(t.Names); column == limit.Columns {
			return limit.TooMany(r.At, "columns", limit.Columns)
		}
		t.columns[name], t.Names = column, append(t.Names, name)
	}
	if r.Cell(column) != "" {
		return r.At.Errorf("the key %s is given twice", message.Quote(name))
	}
	if column >= len(r.Cells) {
		added := len(t.Names) - len(r.Cells)
		if err := t.used.spend(r.At, added, 0); err != nil {
			return err
		}
		r.Cells = append(r.Cells, make([]string, added)...)
	}
	r.Cells[column] = disk.CleanText(value)
	return nil
}

// Add appends a JSON object as a row. A nested value's cell is its JSON.
func (t *Records) Add(at message.Place, object Value) error {
	if err := t.Start(at); err != nil {
		return err
	}
	for _, field := range object.Items {
		if err := t.Set(field.Key, field.Text); err != nil {
			return err
		}
	}
	return nil
}
