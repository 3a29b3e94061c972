package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// columnWidth is that of a two-column paper in ACL's style, in points.
const columnWidth = 218

// inColumn returns the figure as a paper prints it, where a caption takes the
// place of its heading.
func (it Item) inColumn() *plots.Figure {
	f := *it.Figure
	f.Title, f.Subtitle, f.Width = "", "", columnWidth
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
