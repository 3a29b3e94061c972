package corpus

import (
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// carryColumns fills in c's other columns, and the values of the parts' write-ups.
func (c *Corpus) carryColumns(parts []*part, steps int) error {
	sources := make([]map[string]*grid.Column, len(parts))
	// A group, or a merged cell, on a write-up's first row covers the empty cells below.
	value := func(p *part, from *grid.Column, rows []int, step int) string {
		if cell := from.Cell(rows[step]); cell != "" || from == nil || !p.Merged && from.Key != grid.Key(c.GroupColumn) && from.Key != grid.Key(c.WithinColumn) {
			return cell
		}
		return from.Cell(rows[0])
	}
	index := map[string]int{}
	for i, p := range parts {
		sources[i] = map[string]*grid.Column{}
		for _, from := range p.Others {
			name := from.Name
			for n := 2; sources[i][name] != nil; n++ {
				name = from.Name + " (" + strconv.Itoa(n) + ")"
			}
			if _, ok := index[name]; !ok {
				index[name], c.Columns = len(c.Columns), append(c.Columns, Column{Name: name})
			}
			sources[i][name] = from
			column := &c.Columns[index[name]]
			for _, w := range p.WriteUps {
				for step := 1; from.Owners == nil && !column.ByStep && step < len(w.Rows); step++ {
					column.ByStep = value(p, from, w.Rows, step) != from.Cell(w.Rows[0])
				}
			}
		}
	}
	byStep := c.countByStep()
	if byStep*steps+(len(c.Columns)-byStep)*len(c.ESDs) > grid.MaxCells {
		return grid.TooMany(grid.Place{}, "cells in all files' columns", grid.MaxCells)
	}
	esds, room := c.ESDs, make([]string, byStep*steps)
	for i, p := range parts {
		for j, w := range p.WriteUps {
			for k := 0; byStep > 0 && k < len(w.Rows); k++ {
				esds[j].Steps[k].Values, room = room[:0:byStep], room[byStep:]
			}
			esds[j].Values = slices.Grow(esds[j].Values, len(c.Columns)-byStep)
			for _, column := range c.Columns {
				from := sources[i][column.Name]
				if !column.ByStep {
					esds[j].Values = append(esds[j].Values, from.Cell(w.Rows[0]))
				}
				for k := 0; column.ByStep && k < len(w.Rows); k++ {
					esds[j].Steps[k].Values = append(esds[j].Steps[k].Values, value(p, from, w.Rows, k))
				}
			}
		}
		esds = esds[len(p.WriteUps):]
	}
	return nil
}
