package corpus

import (
	"cmp"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// FromSlices returns a corpus with an ESD for each slice of steps. The ESDs'
// ids count from 1. If every slice has one text, each is a paragraph.
func FromSlices(esds [][]string) (*Corpus, error) {
	c, single := &Corpus{}, true
	for i, texts := range esds {
		esd := ESD{ID: strconv.Itoa(i + 1)}
		for _, text := range texts {
			esd.Steps = append(esd.Steps, Step{Text: disk.CleanText(text)})
		}
		c.ESDs, single = append(c.ESDs, esd), single && len(texts) == 1
	}
	for i := range c.ESDs {
		c.ESDs[i].Paragraph = single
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
	t := &grid.Table{Columns: columns.Named(df.Names())}
	for i := range df.Nrow() {
		t.Start(grid.AtRow(i + 1))
		for j, c := range t.Columns {
			t.Set(c, elementText(df.Elem(i, j)))
		}
	}
	return in.fromTable("dataframe", t, cmp.Or(df.Err, t.Err))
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
