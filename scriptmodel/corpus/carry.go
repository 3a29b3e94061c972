package corpus

import (
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A carried column is one of a file's that goes into Corpus.Columns.
type carried struct {
	name  string
	index int
}

// carry lists the columns that have no purpose.
func carry(t *columns.Table) []carried {
	var all []carried
	for _, column := range t.Others() {
		if name := t.Columns[column].Name; name != columns.KeyColumn {
			all = append(all, carried{name, column})
		}
	}
	return all
}

// A source says where a file has a column of the corpus.
type source struct {
	index  int
	inStep bool
}

// sources returns a file's columns by their names, which it makes distinct, in order.
func (p *part) sources() (names []string, sources map[string]source) {
	sources = map[string]source{}
	for i, c := range slices.Concat(p.esdColumns, p.stepColumns) {
		name := distinct(c.name, func(name string) bool { _, ok := sources[name]; return ok })
		names, sources[name] = append(names, name), source{c.index, i >= len(p.esdColumns)}
	}
	return names, sources
}

// distinct numbers a name that is taken.
func distinct(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + " (" + strconv.Itoa(n) + ")"
	}
	return free
}

// value returns a step's value. If spread is set, the ESD's first covers empty cells.
func (s source) value(d *draft, step int, spread bool) string {
	if !s.inStep {
		return d.row.Cell(s.index)
	}
	value := grid.Row{Cells: d.steps[step].cells}.Cell(s.index)
	if value == "" && spread && step > 0 {
		return s.value(d, 0, false)
	}
	return value
}

// carryColumns fills in c's other columns. Its ESDs are the parts' drafts, in order.
func (c *Corpus) carryColumns(parts []*part) error {
	sources, index := make([]map[string]source, len(parts)), map[string]int{}
	spreads := func(p *part, name string) bool { return p.merged || nameKey(name) == nameKey(c.GroupColumn) }
	for i, p := range parts {
		var names []string
		names, sources[i] = p.sources()
		for _, name := range names {
			if _, ok := index[name]; !ok {
				index[name], c.Columns = len(c.Columns), append(c.Columns, Column{Name: name})
			}
			column := &c.Columns[index[name]]
			column.ByStep = column.ByStep || varies(p.drafts, sources[i][name], spreads(p, name))
		}
	}
	byStep := c.countByStep()
	if byStep*c.NumSteps()+(len(c.Columns)-byStep)*len(c.ESDs) > limit.Cells {
		return limit.TooMany(message.Place{}, "cells in all files' columns", limit.Cells)
	}
	next := 0
	for i, p := range parts {
		for _, column := range c.Columns {
			from, ok := sources[i][column.Name]
			if !ok {
				from.index = columns.Absent
			}
			spread := spreads(p, column.Name)
			for j, d := range p.drafts {
				esd := &c.ESDs[next+j]
				if !column.ByStep {
					esd.Values = append(esd.Values, from.value(d, 0, false))
					continue
				}
				for k := range esd.Steps {
					esd.Steps[k].Values = append(slices.Grow(esd.Steps[k].Values, byStep-len(esd.Steps[k].Values)), from.value(d, k, spread))
				}
			}
		}
		next += len(p.drafts)
	}
	return nil
}

func varies(drafts []*draft, from source, spread bool) bool {
	return from.inStep && slices.ContainsFunc(drafts, func(d *draft) bool {
		for i := range d.steps {
			if from.value(d, i, spread) != from.value(d, 0, false) {
				return true
			}
		}
		return false
	})
}
