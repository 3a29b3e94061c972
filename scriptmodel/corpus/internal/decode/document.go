package decode

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// A Document is the content of Word or Markdown, respelled as plain text: "# " starts
// a heading, and a bullet or a number an item.
type Document struct {
	lines  []string
	places []grid.Place
	Tables [][]grid.Row
}

// Add appends the lines of a text.
func (d *Document) Add(at grid.Place, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		d.lines, d.places = append(d.lines, line), append(d.places, at)
	}
}

// Table reads the document's tables if they hold steps, and otherwise its text.
func (d *Document) Table(want columns.Want) (*grid.Table, error) {
	items := grid.Most(slices.DeleteFunc(slices.Clone(d.lines), func(line string) bool { return line == "" || line[0] == '#' }), lines.IsItem)
	tables := slices.DeleteFunc(slices.Clone(d.Tables), func(rows []grid.Row) bool {
		_, evidence := columns.FindHeader(grid.RowsOf(rows).Top(), want)
		return evidence < columns.Likely && strings.TrimSpace(strings.Join(d.lines, "")) != ""
	})
	if len(tables) > 0 && want.Section == "" && (!items || want.Text != "") {
		return joinTables(tables, want)
	}
	// Among lists, a paragraph introduces or explains them.
	for i, line := range d.lines {
		if items && line != "" && line[0] != '#' && line[0] != ' ' && !lines.IsItem(line) && lines.IsProse(line) {
			d.lines[i] = "####### " + line
		}
	}
	text, at := strings.Join(d.lines, "\n"), func(line int) grid.Place { return d.places[max(0, line-1)] }
	t, err := lines.Transcript(text, at), error(nil)
	if t == nil || want.Section != "" {
		t, err = lists(text, want, at)
	}
	for i := 0; err == nil && i < len(d.Tables); i++ {
		t.Note(d.Tables[i][0].At, "skipped a table")
	}
	return t, err
}

// joinTables makes a write-up of each table that has the first one's header, unless
// that names ids or numbers the steps' columns.
func joinTables(tables [][]grid.Row, want columns.Want) (*grid.Table, error) {
	t, err := columns.Table(grid.RowsOf(tables[0]), want, nil)
	if err != nil {
		return nil, err
	}
	apart := want.ESD == "" && columns.Best(t.Columns, columns.IDs, nil) == nil && columns.Families(t.Columns) == nil
	if apart {
		t.Starts, t.Owners = []grid.Place{t.At}, make([]int, len(t.Rows))
	}
	for _, rows := range tables[1:] {
		next, err := columns.Table(grid.RowsOf(rows), want, nil)
		if err != nil || !slices.Equal(grid.Names(next.Columns), grid.Names(t.Columns)) {
			t.Note(rows[0].At, "skipped a table")
			continue
		}
		if apart {
			t.Open(next.At)
		}
		for row, at := range next.Rows {
			t.Start(at)
			for i, c := range next.Columns {
				t.Set(t.Columns[i], c.Cell(row))
			}
		}
	}
	return t, nil
}
