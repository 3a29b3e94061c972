package corpus

import (
	"fmt"
	"slices"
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
		err = fmt.Errorf("the column %s varies within a write-up, so it cannot group them", quote(c.Columns[i].Name))
	}
	return i, err
}

func (c *Corpus) columnIndex(column string) (int, error) {
	names := c.columnNames()
	i := slices.Index(names, column)
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return nameKey(name) == nameKey(column) })
	}
	switch {
	case len(names) == 0:
		return 0, fmt.Errorf("there is no column %s: the input has none beside its steps and ids", quote(column))
	case i < 0:
		return 0, fmt.Errorf("there is no column %s beside the steps and ids, only %s", quote(column), quoteAll(names))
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
	return len(slices.DeleteFunc(slices.Clone(c.Columns), func(column Column) bool { return !column.ByStep }))
}
