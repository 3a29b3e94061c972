package corpus

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Column is a column of the input that is carried along for tables and for
// comparing groups. A fit does not read it.
type Column struct {
	Name string `json:"name"`
	// ByStep is set if the value varies within a write-up. It is then in
	// Step.Values, and otherwise in ESD.Values.
	ByStep bool `json:"by_step,omitempty"`
	// Kept is set if the user asked for the column in the files of a fit.
	Kept bool `json:"kept,omitempty"`
}

// Values returns a step's value in each of c.Columns. Both indices count from 0.
func (c *Corpus) Values(esd, step int) []string {
	byESD, byStep := c.ESDs[esd].Values, c.ESDs[esd].Steps[step].Values
	values := make([]string, len(c.Columns))
	for i, column := range c.Columns {
		from := &byESD
		if column.ByStep {
			from = &byStep
		}
		if len(*from) > 0 {
			values[i], *from = (*from)[0], (*from)[1:]
		}
	}
	return values
}

// Groups returns each write-up's value in a column, or "" where it has none.
// The name matches whatever its case, spacing and punctuation.
func (c *Corpus) Groups(column string) ([]string, error) {
	i, err := c.groupIndex(column)
	if err != nil {
		return nil, err
	}
	groups := make([]string, len(c.ESDs))
	for j, esd := range c.ESDs {
		if len(esd.Steps) > 0 {
			groups[j] = c.Values(j, 0)[i]
		}
	}
	return groups, nil
}

func (c *Corpus) groupIndex(column string) (int, error) {
	i, err := c.columnIndex(column)
	if err == nil && c.Columns[i].ByStep {
		err = fmt.Errorf("the column %s varies within a write-up, so it cannot group them", grid.Quote(c.Columns[i].Name))
	}
	return i, err
}

func (c *Corpus) columnIndex(column string) (int, error) {
	names := c.columnNames()
	i := slices.Index(names, column)
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return grid.Key(name) == grid.Key(column) })
	}
	switch {
	case len(names) == 0:
		return 0, fmt.Errorf("there is no column %s: the input has none beside its steps and ids", grid.Quote(column))
	case i < 0:
		return 0, fmt.Errorf("there is no column %s beside the steps and ids, only %s", grid.Quote(column), grid.QuoteAll(names))
	}
	return i, nil
}

func (c *Corpus) columnNames() []string {
	names := make([]string, len(c.Columns))
	for i, each := range c.Columns {
		names[i] = each.Name
	}
	return names
}

func (c *Corpus) countByStep() int {
	return grid.Count(c.Columns, func(column Column) bool { return column.ByStep })
}

// WithKeptColumns returns c as the files of a fit hold it: with only those other
// columns that are Kept, or that name its groups. The rest may be private, such as
// addresses or diagnoses. The result shares memory with c.
func (c *Corpus) WithKeptColumns() *Corpus {
	private := func(column Column) bool {
		return !column.Kept && !slices.ContainsFunc([]string{c.GroupColumn, c.WithinColumn}, func(name string) bool {
			i, err := c.columnIndex(name)
			return name != "" && err == nil && c.Columns[i] == column
		})
	}
	kept, wanted := *c, map[bool][]bool{} // by ESD, and by step
	for _, column := range c.Columns {
		wanted[column.ByStep] = append(wanted[column.ByStep], !private(column))
	}
	if kept.Columns = slices.DeleteFunc(slices.Clone(c.Columns), private); len(kept.Columns) == len(c.Columns) {
		return c
	}
	keep := func(values []string, wanted []bool) (kept []string) {
		for i, value := range values[:min(len(values), len(wanted))] {
			if wanted[i] {
				kept = append(kept, value)
			}
		}
		return kept
	}
	kept.ESDs = slices.Clone(c.ESDs)
	for d := range kept.ESDs {
		esd := &kept.ESDs[d]
		if esd.Values = keep(esd.Values, wanted[false]); wanted[true] != nil {
			esd.Steps = slices.Clone(esd.Steps)
			for j := range esd.Steps {
				esd.Steps[j].Values = keep(esd.Steps[j].Values, wanted[true])
			}
		}
	}
	return &kept
}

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
