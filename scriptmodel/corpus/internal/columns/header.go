package columns

import (
	"errors"
	"slices"
	"strconv"
	"strings"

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

// Weigh returns the evidence of a row of names. Only if guess is set do
// numbered names such as Q1 and Q2 count.
func Weigh(names []string, want Want, guess bool) Evidence {
	t := New(grid.Row{}.At, names, nil)
	var evidence Evidence
	if t.Has(want.ESD) || t.ids() != Absent {
		evidence++
	}
	families := t.families()
	switch {
	case !want.Long && slices.ContainsFunc(families, func(f family) bool { return f.isCalled(want.Text) }):
		evidence += Certain
	case t.Has(want.Text), t.Has("predicate"), want.Text == "" && len(t.best(textRole(), anyColumn)) > 0:
		evidence += Likely
	case guess && !want.Long && want.Text == "" && (len(families) > 0 || want.Wide):
		evidence += Likely
	}
	return evidence
}

// FindHeader returns the index of the header among a table's top rows.
func FindHeader(top []grid.Row, want Want) (int, Evidence) {
	if len(top) == 0 {
		return 0, 0
	}
	// A title has fewer cells than the header, and data may look like names.
	widths := make([]int, len(top))
	for i, r := range top {
		widths[i] = len(r.Filled())
	}
	const widerThanTitle = 3 // A title may have a cell beside it, such as a date.
	enough := min(widerThanTitle, slices.Max(widths))
	at := slices.IndexFunc(widths, func(n int) bool { return n >= enough })
	best := Weigh(top[at].Cells, want, true)
	for i, r := range top {
		evidence := Weigh(r.Cells, want, false)
		if evidence >= Certain && (i < at || best < Certain) || i < at && evidence > best {
			at, best = i, evidence
		}
	}
	// The best may be a second header row, below the one that names the ids.
	if at > 0 && widths[at-1] > 1 {
		upper := New(top[at-1].At, top[at-1].Cells, top[at:])
		if id := upper.ids(); id != Absent && upper.subheadings(id) > 0 {
			at--
		}
	}
	return at, best
}

// FromRows makes a table of rows that start with a title, if any, and a header.
func FromRows(rows []grid.Row, want Want) (*Table, error) {
	const top = 30
	if len(rows) == 0 {
		return nil, errors.New("the table is empty")
	}
	at, _ := FindHeader(rows[:min(len(rows), top)], want)
	header := rows[at]
	t := New(header.At, names(header, rows[min(at+1, len(rows)-1)]), rows[at+1:])
	if n := t.subheadings(t.ids()); n > 0 {
		if !isImportID(t.Rows[0]) {
			t.label(t.Rows[0])
		}
		t.Rows = t.Rows[n:]
	}
	for _, r := range t.Rows {
		if len(r.Cells) > 1 && slices.Equal(r.Cells, header.Cells) {
			return nil, errors.New(r.At.String() + " repeats the header: if several tables were joined, give each as a file")
		}
	}
	return t, t.err
}

// names fills up a header, whose last empty cells a workbook leaves out, and numbers
// a question that a form asks again and again. Twice is more likely a slip.
func names(header, below grid.Row) []string {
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
func (t *Table) subheadings(id int) int {
	for i, r := range t.Rows[:min(2, len(t.Rows))] {
		if isImportID(r) {
			return i + 1
		}
	}
	if len(t.Rows) > 1 && t.isWording(id) {
		return 1
	}
	return 0
}

// isImportID is true for the last header row of Qualtrics, old or new.
func isImportID(r grid.Row) bool {
	return lineStarts(r, `{"ImportId"`) || lineStarts(r, `{'ImportId'`)
}

func lineStarts(r grid.Row, prefix string) bool {
	filled := r.Filled()
	return len(filled) > 0 && strings.HasPrefix(filled[0], prefix)
}

// isWording reports whether the first row is no answer, but the questions' wording.
// Each sign of that could be chance in a real answer, so it takes two.
func (t *Table) isWording(id int) bool {
	const sure = 2
	first, below := t.Rows[0], &Table{Columns: slices.Clone(t.Columns), Rows: t.Rows[1:]}
	signs, blanks := 0, 0
	for i, c := range t.Columns {
		cell := first.Cell(i)
		typed := below.content(i).filled > 0 && below.content(i).numbers+below.content(i).times == below.content(i).filled
		switch {
		case cell == "":
			if typed || i == id {
				blanks++
			}
		case IsMissing(cell) || IsNumber(cell) && c.Name != "":
		case Key(cell) == "openendedresponse", Key(cell) == "responseid":
			signs += sure
		case Key(cell) == c.key && i == id && !slices.ContainsFunc(first.Cells, IsNumber) && below.Rows[0].Cell(id) != cell:
			signs += sure
		case c.Name == "" && id != Absent && first.Cell(id) == "": // One question spans several columns.
			signs++
		case typed && (strings.Contains(cell, " ") || i == id || below.HoldsTimes(i)) && !isTime(cell) && strings.IndexAny(cell, "0123456789") != 0:
			signs++
		}
	}
	// The wordings of one question's boxes differ only in a number, as answers do not.
	isBoxes := func(r grid.Row) bool {
		return slices.ContainsFunc(New(r.At, r.Cells, nil).families(), func(f family) bool {
			const longestCode = 3 // A key as short as "q" or "no" is no wording.
			return len(f.key) > longestCode && slices.ContainsFunc(t.families(), func(above family) bool { return slices.Equal(above.columns, f.columns) })
		})
	}
	return signs >= sure || signs == 1 && blanks > 1 || len(t.families()) > 0 && isBoxes(first) && !isBoxes(below.Rows[0])
}

// label gives the columns their wording. SurveyMonkey names only the first column
// of a question, and Qualtrics writes "question - box".
func (t *Table) label(wording grid.Row) {
	spans := func(i int) bool { return i < len(t.Columns) && t.Columns[i].Name == "" && wording.Cell(i) != "" }
	question, box := "", 0
	for i, c := range t.Columns {
		label := wording.Cell(i)
		if among(Key(label), "response openendedresponse") {
			label = ""
		}
		if c.Name != "" {
			question, box = c.Name, 0
		}
		if box++; question != "" && (spans(i) || c.Name != "" && spans(i+1)) {
			t.Columns[i] = newColumn(question+" "+strconv.Itoa(box), label, question)
		} else if parent, _, ok := strings.Cut(label, " - "); ok {
			t.Columns[i] = newColumn(c.Name, label, parent)
		} else {
			t.Columns[i] = newColumn(c.Name, label, "")
		}
	}
}
