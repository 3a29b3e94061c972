package corpus

import (
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// FromSlices returns a corpus with an ESD for each slice of steps. The ESDs'
// ids count from 1.
func FromSlices(esds [][]string) (*Corpus, error) {
	c := &Corpus{}
	for i, texts := range esds {
		esd := ESD{ID: strconv.Itoa(i + 1)}
		for _, text := range texts {
			esd.Steps = append(esd.Steps, Step{Text: clean(text)})
		}
		c.ESDs = append(c.ESDs, esd)
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return c, nil
}

// FromDataFrame reads df as it would a CSV file, finding columns by their usual
// names. To name them, use [Input.ReadDataFrame].
func FromDataFrame(df dataframe.DataFrame) (*Corpus, error) {
	return Input{}.ReadDataFrame(df)
}

// ReadDataFrame reads df in place of in.Paths.
func (in Input) ReadDataFrame(df dataframe.DataFrame) (*Corpus, error) {
	return in.single("dataframe", func(p *part) error {
		if df.Err != nil {
			return df.Err
		}
		return in.readNamedRows(p, row{cells: df.Names()}, func(yield func(row, error) bool) {
			for i := range df.Nrow() {
				r := row{place{"row", i + 1}, make([]string, df.Ncol())}
				for j := range r.cells {
					r.cells[j] = elementText(df.Elem(i, j))
				}
				if !yield(r, nil) {
					return
				}
			}
		})
	})
}

func elementText(element series.Element) string {
	switch {
	case element.IsNA():
		return ""
	case element.Type() == series.Float:
		return strconv.FormatFloat(element.Float(), 'f', -1, 64)
	}
	return element.String()
}
