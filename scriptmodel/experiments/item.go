package experiments

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// An Item is one rebuilt figure or table.
type Item struct {
	// Name is one of [Names] or [Extras], such as "table-8.1".
	Name, Title string
	// Data says what it was computed on, Method with what runs, if any, and
	// Note how to read it.
	Data, Method, Note string
	// An item has a Table, a Figure or both. The other is nil.
	Table  *dataframe.DataFrame
	Figure *plots.Figure

	// figureNote is the figure's own subtitle. columnHeight is the height of its
	// PDF, or 0 for what it needs.
	figureNote   string
	columnHeight vg.Length
	// onlyPlotted keeps a table that just lists the figure's points out of the LaTeX.
	onlyPlotted bool
}

// remarkColumn holds what must be said of a single row.
const remarkColumn = "remark"

// String returns the caption.
func (it Item) String() string { return sentences(it.heading(), it.Note, it.Method) }

func (it Item) heading() string { return fmt.Sprintf("%s. Computed on %s.", it.Title, it.Data) }

// Save writes the item into a folder:
//
//	NAME.txt  the caption
//	NAME.csv  the table, with the columns computed_on and, after fits, method
//	NAME.svg  the figure
//	NAME.pdf  the figure as wide as a paper's column, without its heading
//	NAME.tex  both as floats with captions, for the packages booktabs and graphicx
//
// A file in the way that is the user's own is moved to a backup.
func (it Item) Save(dir string) error {
	return outdir.Write(dir, outdir.Set{Name: it.Name}, func(dir string) error {
		stem := filepath.Join(dir, it.Name)
		source, err := it.latex()
		if err == nil && it.Table != nil {
			err = table.SaveCSV(stem+".csv", it.describedTable())
		}
		if err == nil && it.Figure != nil {
			err = errors.Join(it.Figure.Save(stem+".svg"), it.inColumn().Save(stem+".pdf"))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", it.Name, err)
		}
		return errors.Join(disk.Write(stem+".tex", []byte(source)), disk.Write(stem+".txt", []byte(it.String()+"\n")))
	})
}

func (it Item) describedTable() dataframe.DataFrame {
	constant := func(name, value string) series.Series {
		return series.New(slices.Repeat([]string{value}, it.Table.Nrow()), series.String, name)
	}
	df := it.Table.Mutate(constant("computed_on", it.Data))
	if it.Method != "" {
		df = df.Mutate(constant("method", it.Method))
	}
	return df
}
