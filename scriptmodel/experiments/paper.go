package experiments

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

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
		return disk.Write(filepath.Join(dir, "paper.tex"), []byte(latex.Paper(inputs)))
	})
}

// inColumn returns the figure as a paper prints it, where a caption takes the
// place of its heading.
func (it Item) inColumn() *plots.Figure {
	f := *it.Figure
	f.Title, f.Subtitle, f.Width = "", "", latex.ColumnWidth
	f.Height = cmp.Or(it.columnHeight, f.Height)
	return &f
}

func (it Item) latex() (source string, err error) {
	it.Title, it.Note = printedTitle(it.Title), strings.Replace(it.Note, sdNote, "", 1)
	if it.Table != nil && !it.onlyPlotted {
		df, key := forPrint(*it.Table)
		if source, err = latex.Table(df, sentences(it.String(), key), "tab:"+it.Name); err != nil {
			return "", err
		}
	}
	if it.Figure != nil {
		caption := it.String()
		if it.Table != nil {
			note, _, _ := strings.Cut(it.figureNote, "\nData: ") // The heading has said it.
			caption = sentences(it.heading(), note, it.Method)
		}
		source += latex.Figure(it.Name+".pdf", caption, "fig:"+it.Name)
	}
	return source, nil
}

// printedTitle keeps the thesis's number apart from the one that LaTeX gives.
func printedTitle(title string) string {
	place, subject, numbered := strings.Cut(title, ": ")
	if !numbered {
		return title
	}
	return fmt.Sprintf("%s (the thesis's %s)", strings.ToUpper(subject[:1])+subject[1:], place)
}

// asPublished prints scores with the thesis's two decimals, and their means with three.
func asPublished(scores series.Series) series.Series {
	cells := make([]string, scores.Len())
	for i, score := range scores.Float() {
		if !math.IsNaN(score) {
			cells[i] = strings.TrimSuffix(fmt.Sprintf("%.3f", score), "0")
		}
	}
	return series.New(cells, series.String, scores.Name)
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
	for _, name := range []string{"published_f1", "published_intra", "published_inter"} {
		if slices.Contains(df.Names(), name) {
			df = df.Mutate(asPublished(df.Col(name)))
		}
	}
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
