package table

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// NoMath is the class that keeps MathJax from reading "$5 or $6" as a formula.
const NoMath = "tex2jax_ignore mathjax_ignore"

const missing = "–"

// HTML returns all of df as a table of the class "frame".
func HTML(df dataframe.DataFrame) string { return layOut(columnsOf(df)) }

// A column holds its name and then its cells, as text.
type column struct {
	kind  series.Type
	cells []string
	// intervals, if there are any, go in small print under the cells.
	intervals []string
}

func columnsOf(df dataframe.DataFrame) (columns []column) {
	for _, name := range df.Names() {
		values := df.Col(name)
		c, format := column{kind: values.Type(), cells: []string{Printable(name)}}, formatter(values)
		for i := range values.Len() {
			cell := missing
			if element := values.Elem(i); !element.IsNA() {
				cell = format(element)
			}
			c.cells = append(c.cells, cell)
		}
		columns = append(columns, c)
	}
	return columns
}

func layOut(columns []column) string {
	var out strings.Builder
	out.WriteString(`<table class="frame ` + NoMath + `">` + "\n")
	for i := 0; i == 0 || len(columns) > 0 && i < len(columns[0].cells); i++ {
		tag, before, after := "td", "", ""
		if i == 0 {
			tag, before, after = "th", "<thead>", "</thead><tbody>"
		}
		out.WriteString(before + "<tr>")
		for _, c := range columns {
			content := html.EscapeString(c.cells[i])
			if c.intervals != nil {
				content += `<br><small style="white-space:nowrap;color:#777">` + c.intervals[i] + "</small>"
			}
			alignment := "left"
			if c.kind == series.Int || c.kind == series.Float {
				alignment = "right"
			}
			fmt.Fprintf(&out, `<%s style="text-align:%s">%s</%[1]s>`, tag, alignment, content)
		}
		out.WriteString("</tr>" + after + "\n")
	}
	out.WriteString("</tbody></table>")
	return out.String()
}

// Plain returns the same cells as [HTML], in aligned columns.
func Plain(df dataframe.DataFrame) string {
	var out strings.Builder
	w, rows := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0), make([][]string, df.Nrow()+1)
	for _, c := range columnsOf(df) {
		for i, cell := range c.cells {
			rows[i] = append(rows[i], cell)
		}
	}
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush() // a Builder never fails
	return strings.TrimRight(out.String(), "\n")
}

// formatter gives a column's numbers equally many decimals, so that they line up.
func formatter(column series.Series) func(series.Element) string {
	if column.Type() != series.Float {
		return func(e series.Element) string { return Printable(e.String()) }
	}
	decimals := 3
	for _, x := range column.Float() {
		if math.Abs(x) >= 100 && !math.IsInf(x, 0) {
			decimals = 1
		}
	}
	return func(e series.Element) string {
		x := e.Float()
		if size := math.Abs(x); size != 0 && size < math.Pow10(-decimals)/2 || size >= 1e9 {
			return strconv.FormatFloat(x, 'g', 2, 64)
		}
		return strconv.FormatFloat(x, 'f', decimals, 64)
	}
}
