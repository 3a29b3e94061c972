package latex

import (
	"fmt"
	"strings"

	"github.com/go-gota/gota/dataframe"
)

// The widths of a two-column paper in ACL's style, in points.
const (
	ColumnWidth = 218
	PageWidth   = 455
)

// shrink scales what follows it in braces down to the line, but never up.
const (
	shrink = `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`
	shrunk = shrink + "{%%\n%s}\n"
)

// Table renders df as floats across the page, as many as its rows need. The
// first has the label.
func Table(df dataframe.DataFrame, caption, label string) (string, error) {
	columns, err := columnsOf(df)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	heading := fmt.Sprintf("\\caption{%s}\\label{%s}", Escape(caption), label)
	wrap(columns, floatWidth, comfortable)
	for _, page := range pages(columns) {
		fmt.Fprintf(&out, "\\begin{table*}\n\\centering\\small\n%s\\medskip\n"+shrunk+"\\end{table*}\n",
			heading, page)
		heading = fmt.Sprintf("\\tablename~\\ref{%s}, continued\\par", label)
	}
	return withFallbacks(out.String()), nil
}

// Figure renders a float that shows a file in one column.
func Figure(file, caption, label string) string {
	return withFallbacks(fmt.Sprintf("\\begin{figure}\n\\centering\n"+shrunk+"\\caption{%s}\\label{%s}\n\\end{figure}\n",
		fmt.Sprintf("\\includegraphics{%s}", file), Escape(caption), label))
}

// Paper renders a document of two columns that reads in the files.
func Paper(files []string) string {
	var out strings.Builder
	out.WriteString(`\documentclass[a4paper,twocolumn]{article}
\usepackage[margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{booktabs,graphicx}
\setcounter{dbltopnumber}{4}
\extrafloats{200}
\begin{document}
`)
	for i, file := range files {
		fmt.Fprintf(&out, "\\input{%s}\n", file)
		if i == 0 { // Later figures would overtake a table across the page.
			out.WriteString("\\clearpage\n")
		}
	}
	out.WriteString("\\end{document}\n")
	return out.String()
}
