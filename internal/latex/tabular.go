package latex

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

const (
	// digits is how many a column's largest number shows. Scores get three
	// decimals, which is one more than their intervals can tell apart.
	digits = 3
	// mostDecimals is where a column of tiny numbers turns to powers of ten.
	mostDecimals = 6
)

// A column is ready to print.
type column struct {
	align, head string
	cells       []string
	// texts are the cells of a column of text, before they are escaped.
	texts []string
	// width is about that of the widest cell, in characters.
	width int
}

// Tabular renders df as a tabular environment with booktabs' rules. A column
// NAME takes in NAME_low and NAME_high as an interval, and missing values are
// left blank.
//
// A wide table is set in small type, and scaled down to the line if the document
// has the package graphicx. A long one becomes a tabular for each page.
func Tabular(df dataframe.DataFrame) (string, error) {
	columns, err := columnsOf(df)
	if err != nil {
		return "", err
	}
	if widthOf(columns, math.MaxInt) <= articleWidth {
		return withFallbacks(strings.Join(pages(columns), "\\par\\bigskip\n\\noindent") + "\n"), nil
	}
	wrap(columns, smallWidth, cramped)
	const small = `{\footnotesize\setlength{\tabcolsep}{3pt}\ifdefined\resizebox\def\fitted{` + shrink + `}\else\def\fitted{}\fi`
	return withFallbacks(small + "\n\\noindent\\fitted{%\n" + strings.Join(pages(columns), "}\\par\\bigskip\n\\noindent\\fitted{%\n") + "}}\n"), nil
}

func tabular(columns []column, from, to int) string {
	var out strings.Builder
	row := func(separator string, cell func(column) string) string {
		cells := make([]string, len(columns))
		for i, c := range columns {
			cells[i] = cell(c)
		}
		return strings.Join(cells, separator)
	}
	fmt.Fprintf(&out, "\\begin{tabular}{@{}%s@{}}\n\\toprule\n%s \\\\\n\\midrule\n",
		row("", func(c column) string { return c.align }), row(" & ", func(c column) string { return c.head }))
	for i := from; i < to; i++ {
		fmt.Fprintf(&out, "%s \\\\\n", row(" & ", func(c column) string { return c.cells[i] }))
	}
	out.WriteString("\\bottomrule\n\\end{tabular}")
	return out.String()
}

func columnsOf(df dataframe.DataFrame) ([]column, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	if df.Ncol() == 0 {
		return nil, errors.New("the table has no columns")
	}
	names := df.Names()
	isFloat := func(name string) bool { return slices.Contains(names, name) && df.Col(name).Type() == series.Float }
	hasInterval := func(name string) bool { return isFloat(name) && isFloat(name+"_low") && isFloat(name+"_high") }
	var columns []column
	for _, name := range names {
		if at := strings.LastIndex(name, "_"); at > 0 && hasInterval(name[:at]) && (name[at:] == "_low" || name[at:] == "_high") {
			continue
		}
		c := column{align: "r", width: max(numberWidth, widest(strings.Split(name, "_")))}
		switch values := df.Col(name); {
		case hasInterval(name):
			c.cells = intervals(values.Float(), df.Col(name+"_low").Float(), df.Col(name+"_high").Float())
			c.align, c.width = "l", intervalWidth
		case isFloat(name):
			c.cells = numbers(values.Float(), name == "p" || strings.HasPrefix(name, "p_"))
		case values.Type() == series.Int:
			c.cells = texts(values, signed)
		default:
			c.align, c.cells, c.texts = "l", texts(values, Escape), texts(values, func(text string) string { return text })
			c.width = widest(append(strings.Split(name, "_"), c.texts...))
		}
		c.head = heading(name, c.align)
		columns = append(columns, c)
	}
	return columns, nil
}

// heading breaks a name in two, so that it does not widen its column.
func heading(name, align string) string {
	words := strings.Fields(strings.ReplaceAll(name, "_", " "))
	for i, word := range words {
		if words[i] = Escape(word); word == "f1" {
			words[i] = "F1"
		}
	}
	if half := (len(words) + 1) / 2; len(words) > 1 {
		return fmt.Sprintf(`\shortstack[%s]{%s\strut\\%s\strut}`, align, strings.Join(words[:half], " "), strings.Join(words[half:], " "))
	}
	return strings.Join(words, " ")
}

func texts(values series.Series, render func(string) string) []string {
	cells := make([]string, values.Len())
	for i := range cells {
		if cell := values.Elem(i); !cell.IsNA() {
			cells[i] = render(cell.String())
		}
	}
	return cells
}

func signed(number string) string { return strings.Replace(number, "-", "$-$", 1) }

// rounding returns a format that gives all of a column the same decimals.
func rounding(values []float64) func(float64) string {
	largest, whole := 0.0, true
	for _, v := range values {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			largest, whole = max(largest, math.Abs(v)), whole && v == math.Trunc(v)
		}
	}
	decimals := digits
	switch magnitude := int(math.Floor(math.Log10(largest))); {
	case largest > 1 && whole:
		decimals = 0
	case largest > 1:
		decimals = max(0, digits-1-magnitude)
	case largest > 0:
		decimals = max(digits, -magnitude)
	}
	return func(v float64) string {
		switch {
		case math.IsNaN(v):
			return ""
		case math.IsInf(v, 0):
			return signed(strings.Replace(strings.TrimPrefix(fmt.Sprint(v), "+"), "Inf", `$\infty$`, 1))
		case decimals > mostDecimals && v != 0:
			mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', 1, 64), "e-")
			return fmt.Sprintf(`$%s\times10^{-%s}$`, mantissa, strings.TrimLeft(exponent, "0"))
		}
		text := strconv.FormatFloat(v, 'f', min(decimals, mostDecimals), 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return signed(text)
	}
}

func numbers(values []float64, pValues bool) []string {
	const leastP = 0.001
	format, cells := rounding(values), make([]string, len(values))
	for i, v := range values {
		if cells[i] = format(v); pValues && v >= 0 && v < leastP {
			cells[i] = fmt.Sprint("$<$", leastP)
		}
	}
	return cells
}

func intervals(values, lows, highs []float64) []string {
	format, cells := rounding(slices.Concat(values, lows, highs)), make([]string, len(values))
	for i, v := range values {
		if cells[i] = format(v); !math.IsNaN(v + lows[i] + highs[i]) {
			cells[i] += fmt.Sprintf(` {\footnotesize[%s, %s]}`, format(lows[i]), format(highs[i]))
		}
	}
	// The values line up under each other, whatever their signs.
	if slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, "$-$") }) {
		for i, cell := range cells {
			if cell != "" && !strings.HasPrefix(cell, "$-$") {
				cells[i] = `\phantom{$-$}` + cell
			}
		}
	}
	return cells
}
