package corpus

import "slices"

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
