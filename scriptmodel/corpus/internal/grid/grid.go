// Package grid holds the table that every format is decoded into, the limits
// on its size, and how messages speak of its places.
package grid

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// A Column holds cleaned text. A nil column has only empty cells.
type Column struct {
	Name string
	// Label is a second name: its wording in a second header row, or its own key
	// in a nested object. Parent is that question or object.
	Label, Parent string
	// Key and LabelKey are the name and the label as [Key] spells them.
	Key, LabelKey string
	// Cells may end before the table does.
	Cells []string
	// Owners is set if there is a cell for each write-up, and not for each row.
	// It is then the table's.
	Owners []int
}

// NewColumn returns a column without cells.
func NewColumn(name, label, parent string) *Column {
	return &Column{Name: name, Label: label, Parent: parent, Key: Key(name), LabelKey: Key(label)}
}

// Pattern compiles a regular expression at its first use, so that a notebook's
// cell does not pay for those of formats that it never reads.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Key is equal for "Step No." and "step_no".
func Key(name string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name)), strings.TrimSpace(name))
}

// TextKey is equal for texts that a reader would call the same.
func TextKey(text string) string {
	text = strings.ReplaceAll(norm.NFKC.String(disk.CleanText(text)), "’", "'")
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(text), " ")), ".! ")
}

// Cell returns a row's text.
func (c *Column) Cell(row int) string {
	if c != nil && c.Owners != nil {
		row = c.Owners[row]
	}
	return c.Own(row)
}

// Own returns Cells[i], or "" if there is none.
func (c *Column) Own(i int) string {
	if c == nil || i >= len(c.Cells) {
		return ""
	}
	return c.Cells[i]
}

// A Kind is what a decoder knows about a row's text.
type Kind uint8

// The kinds of text.
const (
	Step      Kind = iota
	Activity       // an exact name, such as a tool's
	Paragraph      // a whole write-up as running text
)

// A Table is a file's content. It is built a row at a time, and keeps its first error.
type Table struct {
	// At is the header's place.
	At      Place
	Columns []*Column
	Rows    []Place
	Notes   Notes
	Err     error

	// Starts is set by formats that tell write-ups apart themselves, with the
	// place of each. Owners then has each row's index in it.
	Starts []Place
	Owners []int
	// ID, Text and Speaker are set where the format says which columns these are.
	ID, Text, Speaker *Column
	// Classifier names the columns that together are an event log's activity.
	Classifier []string
	// Kinds may end before the table does.
	Kinds []Kind
	// Format names what was decoded, and Flags has the choices made in doing so.
	Format, Sheet string
	Flags         []string
	// Ordered is set if the rows are in order whatever their times say, IsLog for
	// XES, and IsGold for a file of DeScript's labels.
	Ordered, IsLog, IsGold bool

	// Lengths has the number of cells in each line of a CSV file, and Spaced the
	// rows in which a comma has a space after it while others have none.
	Lengths []uint16
	Spaced  []Spaced
	// Quotes is set if whoever wrote the file put a delimiter in quotes.
	Quotes bool

	byName       map[string]*Column
	cells, bytes int
}

// Spaced is the cell after such a comma.
type Spaced struct{ Row, Column int }

// Fail keeps err, unless there was an earlier one.
func (t *Table) Fail(err error) { t.Err = cmp.Or(t.Err, err) }

// Note records what was skipped or assumed.
func (t *Table) Note(at Place, what string) { t.Notes.Add(at, "", what) }

// Open begins a write-up.
func (t *Table) Open(at Place) {
	if len(t.Starts) == MaxSteps {
		t.Fail(TooMany(at, "write-ups", MaxSteps))
		return
	}
	t.Starts = append(t.Starts, at)
}

// Start begins a row.
func (t *Table) Start(at Place) {
	if len(t.Rows) == MaxRows {
		t.Fail(TooMany(at, "rows", MaxRows))
		return
	}
	if t.Rows = append(t.Rows, at); t.Starts != nil {
		t.Owners = append(t.Owners, len(t.Starts)-1)
	}
}

// Put gives the last row a value in the column of that name.
func (t *Table) Put(name, value string) { t.Set(t.Column(name, "", ""), value) }

// AddRow appends a row with a cell for each column. Further cells get columns without names.
func (t *Table) AddRow(r Row) {
	t.Start(r.At)
	for i, cell := range r.Cells {
		if i == len(t.Columns) {
			t.Columns = append(t.Columns, &Column{})
		}
		t.Set(t.Columns[i], cell)
	}
}

// Add begins a row with a step's text.
func (t *Table) Add(at Place, text string, kind Kind) {
	if t.Start(at); t.Text == nil {
		t.Text = t.Column("text", "", "")
	}
	if t.Set(t.Text, text); kind != Step && t.Err == nil {
		t.Kinds = append(append(t.Kinds, make([]Kind, len(t.Rows)-1-len(t.Kinds))...), kind)
	}
}

// Say begins a row with a speaker's turn.
func (t *Table) Say(at Place, speaker, text string, kind Kind) {
	if t.Add(at, text, kind); t.Speaker == nil {
		t.Speaker = t.Column("speaker", "", "")
	}
	t.Set(t.Speaker, speaker)
}

// Kind returns a row's kind.
func (t *Table) Kind(row int) Kind {
	if row < len(t.Kinds) {
		return t.Kinds[row]
	}
	return Step
}

// Column returns the column with a name, which it adds if need be. One record
// may have "ID" where others have "id".
func (t *Table) Column(name, label, parent string) *Column {
	if c := t.byName[name]; c != nil {
		return c
	}
	if t.byName == nil {
		t.byName = map[string]*Column{}
	}
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return strings.EqualFold(c.Name, name) && len(c.Cells) < len(t.Rows) }); i >= 0 {
		return t.Columns[i]
	}
	c := NewColumn(name, label, parent)
	if len(t.Columns) == MaxColumns {
		t.Fail(TooMany(t.At, "columns", MaxColumns))
	} else {
		t.byName[name], t.Columns = c, append(t.Columns, c)
	}
	return c
}

// Set gives the last row a value. The table's size is bounded apart from its
// file's, since a workbook can show one long string in every cell.
func (t *Table) Set(c *Column, value string) {
	row := len(t.Rows) - 1
	if value = disk.CleanText(value); value == "" || t.Err != nil {
		return
	}
	t.cells, t.bytes = t.cells+row+1-len(c.Cells), t.bytes+len(value)
	switch {
	case len(c.Cells) > row:
		t.Fail(t.Rows[row].Errorf("the key %s is given twice", Quote(c.Name)))
	case t.cells > MaxCells:
		t.Fail(TooMany(t.Rows[row], "cells", MaxCells))
	case t.bytes > MaxBytes:
		t.Fail(t.Rows[row].Errorf("%w", ErrBytes))
	default:
		c.Cells = append(append(c.Cells, make([]string, row-len(c.Cells))...), value)
	}
}

// SetObject gives the last row a JSON object's values, but for those at the paths
// to skip. A nested value is named by its path, and a list's cell is its JSON.
func (t *Table) SetObject(parent string, object gjson.Result, skip ...string) {
	if !object.IsObject() {
		return
	}
	for key, value := range object.ForEach {
		name, label := key.Str, ""
		if parent != "" {
			name, label = parent+"."+key.Str, key.Str
		}
		switch {
		case t.Err != nil, slices.Contains(skip, name):
		case value.IsObject() && strings.Count(name, ".") >= MaxDepth:
			t.Fail(TooDeep(t.Rows[len(t.Rows)-1]))
		case value.IsObject():
			t.SetObject(cmp.Or(name, "_"), value, skip...)
		default:
			t.Set(t.Column(name, label, parent), Text(value))
		}
	}
}

// Adopt adds columns that have a cell for each write-up. It comes after the last row.
func (t *Table) Adopt(columns []*Column) []*Column {
	adopted := make([]*Column, len(columns))
	for i, c := range columns {
		adopted[i] = new(*c)
		adopted[i].Owners = t.Owners
	}
	t.Columns = slices.Concat(adopted, t.Columns)
	return adopted
}

// Names returns the columns' names.
func Names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}
