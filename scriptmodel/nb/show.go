package nb

import (
	"cmp"
	"fmt"
	"html"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Show displays each value below the cell:
//
//	a dataframe            as a table; past 40 rows only the first 12, unless [Rows] asks for more
//	a figure               as a picture; a figure is any value with the methods SVG and PNG of plots.Figure
//	a *scriptmodel.Result  as its script, with the verdict and the notes
//	a corpus or its source as what was read, which "scriptmodel inspect" prints too
//	a series               as a table of one column
//	a []string             one to a line
//	an error               ends the cell, as [Check] does; nil shows nothing
//	anything else          as the text that fmt.Sprint gives, never as markup
//
// So Show(f()) works for any f that returns a value and an error. A function
// that was not called is refused, and so is a dataframe or series that holds an error.
func Show(values ...any) {
	for _, value := range values {
		if err, ok := value.(error); ok {
			Check(err)
		}
	}
	for _, value := range values {
		if value != nil {
			Must(render(value)).show()
		}
	}
}

// Rows asks [Show] for the first n rows of df. df.Nrow() gives them all.
func Rows(df dataframe.DataFrame, n int) any { return firstRows{df, max(n, 0)} }

// Col returns a column of df. If there is none of that name, it ends the cell
// and lists those that there are, where df.Col(name).Float() would crash.
func Col(df dataframe.DataFrame, name string) series.Series {
	Check(df.Err)
	if !slices.Contains(df.Names(), name) {
		stop(fmt.Sprintf("Error: the table has no column %q. Its columns are %s.", name, strings.Join(df.Names(), ", ")))
	}
	return df.Col(name)
}

type firstRows struct {
	df dataframe.DataFrame
	n  int
}

func render(value any) (output, error) {
	// A script's table of events should fit; a table of steps should not fill the page.
	const mostRows, previewRows = 40, 12
	switch v := value.(type) {
	case dataframe.DataFrame:
		if v.Nrow() > mostRows {
			return renderTable(v, previewRows)
		}
		return renderTable(v, v.Nrow())
	case series.Series:
		if v.Err != nil {
			return output{}, fmt.Errorf("the series holds an error: %w", v.Err)
		}
		return render(dataframe.New(v))
	case firstRows:
		return renderTable(v.df, v.n)
	case figure:
		return renderFigure(v)
	case *scriptmodel.Result:
		if v != nil {
			return withNotes(resultText(v), v.Notes()), nil
		}
	case string:
		return renderText(ifMessageInGoTerms(v)), nil
	case []string:
		lines := make([]string, len(v))
		for i := range v {
			lines[i] = ifMessageInGoTerms(v[i])
		}
		return renderText(strings.Join(lines, "\n")), nil
	case corpus.Source:
		return renderCorpus(v)
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Func {
		name := functionName(v)
		return output{}, fmt.Errorf("nb.Show was given the function %s, and not what it returns: call it, as in %s(…)", name, name)
	}
	return renderText(fmt.Sprint(value)), nil
}

// renderCorpus says what a source holds, as "scriptmodel inspect" does.
func renderCorpus(source corpus.Source) (output, error) {
	c, err := text.Load(source)
	if err != nil {
		return output{}, err
	}
	lines := slices.Collect(strings.Lines(c.Summary()))
	for i, line := range lines {
		if strings.HasPrefix(line, "  Took ") || strings.HasPrefix(line, "  Other columns") { // the others hold the user's text
			lines[i] = inGoTerms(line)
		}
	}
	return withNotes(strings.Join(lines, ""), c.Notes), nil
}

func resultText(r *scriptmodel.Result) string {
	return strings.Replace(r.String(), r.Verdict(), inGoTerms(r.Verdict()), 1)
}

func withNotes(text string, notes []string) output {
	for _, note := range notes {
		text += "\nNote: " + inGoTerms(note)
	}
	return renderText(text)
}

// functionName gives Events for fit.Events, which the runtime calls scriptmodel.(*Result).Events-fm.
func functionName(function reflect.Value) string {
	name := strings.TrimSuffix(runtime.FuncForPC(function.Pointer()).Name(), "-fm")
	return cmp.Or(name[strings.LastIndex(name, ".")+1:], "f")
}

// renderText sends HTML too, because JupyterLab reads links and colour codes
// into plain text. One line is set as prose; several may hold columns.
func renderText(text string) output {
	text = strings.TrimRight(text, "\n")
	if strings.Contains(text, "\n") {
		return styledText(text, fixedWidth)
	}
	return styledText(text, "margin-top:8px")
}

const fixedWidth = "font-family:monospace;font-size:13px;line-height:1.35"

// styledText avoids <pre>, whose lines JupyterLab breaks in the middle of a word.
func styledText(text, style string) output {
	const element = `<div class=%q style="white-space:pre-wrap;%s">%s</div>`
	return output{text: text, html: fmt.Sprintf(element, table.NoMath, style, html.EscapeString(text))}
}

func renderTable(df dataframe.DataFrame, rows int) (output, error) {
	if df.Err != nil {
		return output{}, fmt.Errorf("the dataframe holds an error: %w", df.Err)
	}
	var footer string
	switch all := df.Nrow(); {
	case rows < all:
		first := make([]int, rows)
		for i := range first {
			first[i] = i
		}
		df, footer = df.Subset(first), fmt.Sprintf("%d of %d rows; nb.Rows(table, n) shows n.", rows, all)
	case all == 0:
		footer = "No rows."
	}
	o := output{text: table.Plain(df), html: table.FittedHTML(df)}
	if footer != "" {
		o.text, o.html = o.text+"\n"+footer, o.html+remark(footer).html
	}
	return o, nil
}
