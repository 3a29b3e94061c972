// Package columns works out what a table's columns are for, from their names
// and from what they hold. Where two are fair candidates it refuses to choose.
package columns

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// Absent is the index of a column that a table does not have.
const Absent = -1

// A Column has a name, and in some exports a second.
type Column struct {
	Name string
	// label is its wording in a second header row, or its own key in an object.
	label string
	// parent is the question or the object that it is a part of.
	parent string

	// key and labelKey are the name and the label as Key spells them.
	key, labelKey string
	taken         bool
	content       *content
}

func newColumn(name, label, parent string) Column {
	return Column{Name: name, label: label, parent: parent, key: Key(name), labelKey: Key(label)}
}

// A Table hands out its columns, each to one purpose at most. It keeps the first
// error, so that a caller can ask for all and then check once.
type Table struct {
	// At is the header's place.
	At      message.Place
	Columns []Column
	Rows    []grid.Row
	// Quotes is set if whoever wrote the file put a delimiter in quotes.
	Quotes bool
	err    error
}

// New returns a table whose columns' names are known.
func New(at message.Place, names []string, rows []grid.Row) *Table {
	t := &Table{At: at, Rows: rows}
	for _, name := range names {
		t.Columns = append(t.Columns, newColumn(name, "", ""))
	}
	t.checkSize()
	return t
}

// checkSize counts the cells that short rows leave out, since every column is scanned.
func (t *Table) checkSize() {
	if len(t.Columns) > limit.Columns {
		t.err = limit.TooMany(t.At, "columns", limit.Columns)
	} else if len(t.Columns)*len(t.Rows) > limit.Cells {
		t.err = limit.TooMany(t.At, "cells", limit.Cells)
	}
}

// Err returns the first fault in the choice of columns.
func (t *Table) Err() error { return t.err }

func (t *Table) fail(format string, args ...any) {
	if t.err == nil {
		t.err = t.At.Errorf(format, args...)
	}
}

// Key is equal for "Step No." and "step_no".
func Key(name string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
	if key == "" {
		return strings.TrimSpace(name)
	}
	return key
}

// Is reports whether a column's name or label is among keys, which have spaces between them.
func (t *Table) Is(column int, keys string) bool {
	return column != Absent && (among(t.Columns[column].key, keys) || among(t.Columns[column].labelKey, keys))
}

func among(key, keys string) bool {
	for each := range strings.FieldsSeq(keys) {
		if each == key {
			return true
		}
	}
	return false
}

// Free returns the columns that have a name and no purpose yet, and that match.
func (t *Table) Free(match func(column int) bool) []int {
	var found []int
	for i, c := range t.Columns {
		if c.Name != "" && !c.taken && match(i) {
			found = append(found, i)
		}
	}
	return found
}

// Others returns the columns that have no purpose.
func (t *Table) Others() []int { return t.Free(anyColumn) }

func anyColumn(int) bool { return true }

func (t *Table) take(columns ...int) {
	for _, column := range columns {
		t.Columns[column].taken = true
	}
}

// Release takes its purpose from a column.
func (t *Table) Release(column int) { t.Columns[column].taken = false }

// Quote lists columns in a message.
func (t *Table) Quote(columns ...int) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = t.Columns[column].Name
	}
	return message.QuoteAll(names)
}

func (t *Table) quoteAll() string {
	var names []string
	for _, c := range t.Columns {
		if c.Name != "" {
			names = append(names, c.Name)
		}
	}
	return message.QuoteAll(names)
}

// find returns the free columns that best match a name that the user gave.
func (t *Table) find(name string) []int {
	key := Key(name)
	for _, match := range []func(c Column) bool{
		func(c Column) bool { return c.Name == name },
		func(c Column) bool { return c.key == key },
		func(c Column) bool { return c.labelKey == key },
	} {
		if found := t.Free(func(i int) bool { return match(t.Columns[i]) }); len(found) > 0 && name != "" {
			return found
		}
	}
	return nil
}

// IsCalled reports whether a name that the user gave stands for the column.
func (t *Table) IsCalled(column int, name string) bool {
	return t.Is(column, Key(name)) || column != Absent && Key(t.Columns[column].parent) == Key(name)
}

// Has reports whether a free column has the name.
func (t *Table) Has(name string) bool { return len(t.find(name)) > 0 }

// Named takes the column that the user named, if they named one.
func (t *Table) Named(name string) int {
	switch found := t.find(name); {
	case name == "":
	case len(found) == 1:
		t.take(found[0])
		return found[0]
	case len(found) > 1:
		t.fail("%d columns are named %s: rename all but one", len(found), message.Quote(name))
	case slices.ContainsFunc(t.Columns, func(c Column) bool { return c.key == Key(name) }):
		t.fail("the column %s is named for two purposes", message.Quote(name))
	default:
		t.fail("there is no column %s, only %s", message.Quote(name), t.quoteAll())
	}
	return Absent
}

// usual takes the column with the best of a role's usual names, unless the role
// already has a column.
func (t *Table) usual(column int, r role) int {
	if column != Absent {
		return column
	}
	return t.one(t.best(r, anyColumn), r)
}

// best returns the eligible columns of a role's highest rank that has any.
func (t *Table) best(r role, eligible func(column int) bool) []int {
	for rank := range strings.SplitSeq(r.usual, "|") {
		if found := t.Free(func(i int) bool { return t.Is(i, rank) && eligible(i) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// one takes the only candidate. Copies of one column are no choice to make.
func (t *Table) one(found []int, r role) int {
	if len(found) == 0 {
		return Absent
	}
	differs := func(other int) bool {
		return slices.ContainsFunc(t.Rows, func(row grid.Row) bool { return row.Cell(other) != row.Cell(found[0]) })
	}
	switch {
	case !slices.ContainsFunc(found[1:], differs):
	case t.Columns[found[0]].Name == t.Columns[found[1]].Name:
		t.fail("several columns are named %s: number them, or rename all but one", t.Quote(found[0]))
	default:
		t.fail("%w", r.ambiguous(t.Quote(found...)))
	}
	t.take(found[0])
	return found[0]
}

// A role is what a column may be for.
type role struct {
	// what names the role in messages, and option says how to name its column.
	what, option string
	// usual holds names as Key spells them. A name before a | beats one after
	// it; two names of the same rank are ambiguous.
	usual string
}

func (r role) ambiguous(columns string) error {
	return fmt.Errorf("the %s could be in any of the columns %s: name one with %s", r.what, columns, r.option)
}
