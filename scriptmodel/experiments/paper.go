package experiments

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/atomicfile"
	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// columnWidth is that of a two-column paper in ACL's style, in points.
const columnWidth = 218

// longestInPaper keeps listings, such as that of every run, out of the paper.
const longestInPaper = 150

// SaveAll saves each item in the folder, and paper.tex, a document that prints
// them all but for the longest listings.
func SaveAll(items []Item, dir string) error {
	var inputs []string
	for _, it := range items {
		if err := it.Save(dir); err != nil {
			return err
		}
		if it.Table == nil || it.Table.Nrow() <= longestInPaper {
			inputs = append(inputs, it.Name+".tex")
		}
	}
	return outdir.Write(dir, outdir.Set{Name: "paper"}, func(dir string) error {
		return atomicfile.Write(filepath.Join(dir, "paper.tex"), []byte(latex.Paper(inputs)))
	})
}

// inColumn returns the figure as a paper prints it, where a caption takes the
// place of its heading.
func (it Item) inColumn() *plots.Figure {
	f := *it.Figure
	f.Title, f.Subtitle, f.Width = "", "", columnWidth
	f.Height = cmp.Or(it.columnHeight, f.Height)
	return &f
}

func (it Item) latex() (source string, err error) {
	if it.Table != nil {
		df, key := forPrint(*it.Table)
		if source, err = latex.Table(df, sentences(it.String(), key), "tab:"+it.Name); err != nil {
			return "", err
		}
	}
	if it.Figure != nil {
		caption := it.String()
		if it.Table != nil {
			caption = sentences(it.heading(), it.figureNote, it.Method)
		}
		source += latex.Figure(it.Name+".pdf", caption, "fig:"+it.Name)
	}
	return source, nil
}

// forPrint narrows a table to a page. It drops empty columns, and those that
// an interval or an F1 stands in for. Remarks become letters, with a key.
func forPrint(df dataframe.DataFrame) (_ dataframe.DataFrame, key string) {
	if df.Nrow() == 0 {
		return df, ""
	}
	df = df.Select(slices.DeleteFunc(df.Names(), func(name string) bool {
		filled := slices.ContainsFunc(df.Col(name).Records(), func(cell string) bool { return cell != "" && cell != "NaN" })
		return !filled || strings.HasSuffix(name, "_sd") || name == "published_precision" || name == "published_recall"
	}))
	if slices.Contains(df.Names(), "mean") && slices.Contains(df.Names(), "low") {
		df = df.Rename("mean_low", "low").Rename("mean_high", "high")
	}
	if !slices.Contains(df.Names(), remarkColumn) {
		return df, ""
	}
	marks, remarks := df.Col(remarkColumn).Records(), []string{}
	for i, remark := range marks {
		if remark == "" {
			continue
		}
		if !slices.Contains(remarks, remark) {
			remarks = append(remarks, remark)
			key += fmt.Sprintf(" (%c) %s.", 'a'+len(remarks)-1, remark)
		}
		marks[i] = fmt.Sprintf("(%c)", 'a'+slices.Index(remarks, remark))
	}
	return df.Mutate(series.New(marks, series.String, remarkColumn)), "Remarks:" + key
}
