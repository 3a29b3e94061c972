package corpus

import (
	"fmt"
	"iter"
	"slices"
)

// A row is one line of a table, whatever format it came from.
type row struct {
	at    place
	cells []string
}

// A grid yields a table's rows from the top each time that it is ranged over,
// so that no table has to be held in memory.
type grid iter.Seq2[row, error]

// cell returns the text in a column, or "" if the row has no such column.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// each visits the rows that are not empty, cleaned, until visit fails.
func (g grid) each(visit func(row) error) error {
	cells, size := 0, 0
	for r, err := range g {
		if err != nil {
			return err
		}
		if len(r.cells) > maxColumns {
			return tooMany(r.at, "columns", maxColumns)
		}
		if cells += len(r.cells); cells > maxCells {
			return tooMany(r.at, "cells", maxCells)
		}
		empty := true
		for i, cell := range r.cells {
			// A workbook can show one long string in every cell.
			if size += len(cell); size > maxBytes {
				return fmt.Errorf("%s: the cells hold more text than the limit of %d MiB", r.at, maxBytes>>20)
			}
			r.cells[i] = clean(cell)
			empty = empty && r.cells[i] == ""
		}
		if empty {
			continue
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// top returns the rows among which the header is sought. With an error it
// returns the rows above the fault.
func (g grid) top() ([]row, error) {
	const most = 30
	var rows []row
	first := grid(func(yield func(row, error) bool) {
		for r, err := range g {
			if len(rows) == most || !yield(r, err) {
				return
			}
		}
	})
	err := first.each(func(r row) error {
		rows = append(rows, r)
		return nil
	})
	return rows, err
}

// headerOf finds the header. With an error it still returns the likeliest one.
func (in Input) headerOf(g grid, oneOfMany bool) (header, error) {
	top, fault := g.top()
	h, err := in.findHeader(top, oneOfMany)
	if err != nil && fault != nil {
		return h, fault
	}
	return h, err
}

// readGrid reads a table in either layout.
func (in Input) readGrid(p *part, g grid) error {
	h, err := in.headerOf(g, p.oneOfMany)
	if err != nil {
		return err
	}
	return in.readBody(p, g, h)
}

// A layoutReader turns the rows below a header into drafts.
type layoutReader interface {
	read(row) error
	finish() error
}

func (in Input) readBody(p *part, g grid, h header) error {
	var reader layoutReader = &longReader{part: p, header: h, drafts: map[[2]string]*draft{}}
	if len(h.steps) > 0 {
		if err := in.refuseLabels("a table with a row per ESD"); err != nil {
			return err
		}
		reader = wideReader{p, h}
	}
	seen := 0
	err := g.each(func(r row) error {
		if seen++; seen <= h.height {
			return nil
		}
		if slices.Equal(r.cells, h.cells) && len(r.cells) > 1 {
			return fmt.Errorf("%s repeats the header: if several tables were joined, give each as a file", r.at)
		}
		return reader.read(r)
	})
	if err != nil {
		return err
	}
	return reader.finish()
}

// readNamedRows reads a table whose header is known, and is not among its rows.
func (in Input) readNamedRows(p *part, names row, g grid) error {
	if len(names.cells) > maxColumns {
		return fmt.Errorf("there are more columns than the limit of %d", maxColumns)
	}
	h, err := in.parseHeader(names, true)
	if err == nil {
		top, _ := g.top() // Faults are reported when the rows are read.
		err = h.check(top, p.oneOfMany)
	}
	if err != nil {
		return err
	}
	return in.readBody(p, g, h)
}
