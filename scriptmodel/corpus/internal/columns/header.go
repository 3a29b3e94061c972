package columns

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// Evidence counts what speaks for a row being a header, and not a title or data.
type Evidence int

// The levels of evidence that matter.
const (
	// Likely is that of a name for the steps, or of any numbered names.
	Likely Evidence = 2
	// Certain is that of a header which no data row would have by chance.
	Certain Evidence = 3
)

// HeaderEvidence says how likely a row is to be a header. Only if anyNumbered is set do
// names such as Q1 and Q2 count.
func HeaderEvidence(names []string, want Want, anyNumbered bool) (evidence Evidence) {
	all := Named(names[:min(len(names), grid.MaxColumns)])
	if Find(all, want.ESD) != nil || Best(all, IDs, nil) != nil {
		evidence++
	}
	// Without a header, a row that starts 1,2 would pass for a family.
	families := slices.DeleteFunc(Families(all), func(f Family) bool { return want.Layout == Long || f.Key == "" && len(f.Columns) < 3 })
	first, _, _ := strings.Cut(want.Text, ",")
	switch {
	case slices.ContainsFunc(families, func(f Family) bool { return f.IsCalled(want.Text) || want.Text == "" && f.SaysStep() }):
		evidence += Certain
	case Find(all, want.Text) != nil, Find(all, first) != nil, Find(all, "predicate") != nil, want.Text == "" && Best(all, Texts, nil) != nil,
		anyNumbered && want.Text == "" && (len(families) > 0 || want.Layout == Wide):
		evidence += Likely
	}
	return evidence
}

// FindHeader returns the index of the header among a table's top rows.
func FindHeader(top []grid.Row, want Want) (int, Evidence) {
	if len(top) == 0 {
		return 0, 0
	}
	// A title has fewer cells than the header, though it may have a date beside it.
	const widerThanTitle = 3
	enough := min(widerThanTitle, slices.MaxFunc(top, func(a, b grid.Row) int { return a.Filled() - b.Filled() }).Filled())
	at := slices.IndexFunc(top, func(r grid.Row) bool { return r.Filled() >= enough })
	best := HeaderEvidence(top[at].Cells, want, true)
	for i, r := range top {
		if i < at || best < Certain {
			if evidence := HeaderEvidence(r.Cells, want, false); evidence >= Certain || i < at && evidence > best {
				at, best = i, evidence
			}
		}
	}
	// The best may be a second header row, below the one that names the ids.
	if at > 0 && top[at-1].Filled() > 1 {
		if upper := Named(top[at-1].Cells); Best(upper, IDs, nil) != nil && subheadings(upper, top[at:]) > 0 {
			at--
		}
	}
	return at, best
}

// Table makes a table of rows that start with a title, if any, and a header. It
// calls visit, unless that is nil, for each row that it has added.
func Table(rows grid.Rows, want Want, visit func(*grid.Table, grid.Row)) (*grid.Table, error) {
	top, t := rows.Top(), &grid.Table{}
	at, _ := FindHeader(top, want)
	var header grid.Row
	if len(top) > 0 {
		header = top[at]
		t.At, t.Columns = header.At, Named(headerNames(header, top[min(at+1, len(top)-1)]))
		if n := subheadings(t.Columns, top[at+1:]); n > 0 {
			label(t.Columns, top[at+1])
			at += n
		}
	}
	for r, err := range rows.Cleaned {
		switch t.Fail(err); {
		case len(r.Cells) > grid.MaxColumns:
			t.Fail(grid.TooMany(r.At, "columns", grid.MaxColumns))
		case at < 0 && len(r.Cells) > 1 && slices.Equal(r.Cells, header.Cells):
			t.Fail(errors.New(r.At.String() + " repeats the header: if several tables were joined, give each as a file"))
		}
		if t.Err != nil {
			return nil, t.Err
		}
		if at--; at >= -1 {
			continue
		}
		if t.AddRow(r); visit != nil {
			visit(t, r)
		}
	}
	if len(top) == 0 {
		return nil, errors.New("the table is empty")
	}
	return t, t.Err
}

// headerNames fills up a header, whose last empty cells a workbook leaves out, and
// numbers a question that a form asks again and again. Twice is more likely a slip.
func headerNames(header, below grid.Row) []string {
	uses, seen := map[string]int{}, map[string]int{}
	names := make([]string, max(len(header.Cells), len(below.Cells)))
	for i, name := range header.Cells {
		if names[i] = name; name != "" && !IsNumber(below.Cell(i)) {
			uses[name]++
		}
	}
	for i, name := range names {
		if seen[name]++; uses[name] > 2 {
			names[i] += " " + strconv.Itoa(seen[name])
		}
	}
	return names
}

// subheadings counts the rows that survey tools put below the header.
func subheadings(header []*grid.Column, rows []grid.Row) int {
	if i := slices.IndexFunc(rows[:min(2, len(rows))], isImportID); i >= 0 {
		return i + 1
	}
	if len(rows) > 1 && isWording(header, rows[0], rows[1:]) {
		return 1
	}
	return 0
}

// isImportID is true for the last header row of Qualtrics, old or new.
func isImportID(r grid.Row) bool {
	cells := strings.Join(r.Cells, "")
	return strings.HasPrefix(cells, `{"ImportId"`) || strings.HasPrefix(cells, `{'ImportId'`)
}

// isWording reports whether a row is no answer, but the questions' wording. Most
// signs of that could be chance in a real answer, so it takes two.
func isWording(header []*grid.Column, first grid.Row, below []grid.Row) bool {
	id := slices.Index(header, cmp.Or(Best(header, IDs, nil)...))
	signs, blanks := 0, 0
	for i, c := range header {
		cell := first.Cell(i)
		typed := below[0].Cell(i) != "" && !slices.ContainsFunc(below, func(r grid.Row) bool {
			return r.Cell(i) != "" && !IsNumber(r.Cell(i)) && !dates.IsTime(r.Cell(i))
		})
		switch {
		case cell == "" && (typed || i == id):
			blanks++
		case cell == "" || IsMissing(cell) || IsNumber(cell) && c.Name != "":
		case grid.Among(grid.Key(cell), "openendedresponse responseid"),
			grid.Key(cell) == c.Key && i == id && !slices.ContainsFunc(first.Cells, IsNumber) && below[0].Cell(id) != cell:
			return true
		case c.Name == "" && id >= 0 && first.Cell(id) == "", // One question spans several columns.
			typed && (strings.Contains(cell, " ") || i == id || dates.IsTime(below[0].Cell(i))) && !dates.IsTime(cell) && strings.IndexAny(cell, "0123456789") != 0:
			signs++
		}
	}
	// The wordings of one question's boxes differ only in a number, as answers do not.
	isBoxes := func(r grid.Row) bool {
		return slices.ContainsFunc(Families(header), func(f Family) bool {
			const longestCode = 3 // A key as short as "q" or "no" is no wording.
			wordings := group(f.Columns, func(c *grid.Column) (string, int, bool) { return splitNumber(r.Cell(slices.Index(header, c))) })
			return len(wordings) == 1 && len(wordings[0].Columns) == len(f.Columns) && len(wordings[0].Key) > longestCode
		})
	}
	return signs > 1 || signs == 1 && blanks > 1 || isBoxes(first) && !isBoxes(below[0])
}

// label gives the columns their wording. SurveyMonkey names only the first column
// of a question, and Qualtrics writes "question - box".
func label(header []*grid.Column, wording grid.Row) {
	spans := func(i int) bool { return i < len(header) && header[i].Name == "" && wording.Cell(i) != "" }
	question, box := "", 0
	for i, c := range header {
		label := wording.Cell(i)
		if grid.Among(grid.Key(label), "response openendedresponse") || isImportID(wording) {
			label = ""
		}
		if c.Name != "" {
			question, box = c.Name, 0
		}
		name, parent := c.Name, ""
		if box++; question != "" && (spans(i) || c.Name != "" && spans(i+1)) {
			name, parent = question+" "+strconv.Itoa(box), question
		} else if before, _, ok := strings.Cut(label, " - "); ok {
			parent = before
		}
		header[i] = grid.NewColumn(name, label, parent)
	}
}

// IsNumber also accepts a decimal comma.
func IsNumber(cell string) bool {
	_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return err == nil && strings.ContainsAny(cell, "0123456789")
}
