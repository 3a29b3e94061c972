package decode

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

func csvTable(text string, want columns.Want) (*grid.Table, error) {
	if err := CheckLines(text); err != nil {
		return nil, err
	}
	delimiter, top, _ := findDelimiter(text, want)
	named, widest := 0, 0
	return columns.Table(csvRows(text, delimiter), want, func(t *grid.Table, r grid.Row) {
		if len(t.Rows) == 1 {
			// Some programs end every row but the header with a delimiter.
			widest = max(width(top), len(r.Cells))
			for named = len(t.Columns); named > 0 && t.Columns[named-1].Name == ""; {
				named--
			}
			reserve(t, min(strings.Count(text, "\n"), len(text)/len(t.Columns), grid.MaxCells/len(t.Columns)))
		}
		if len(r.Cells) > widest || (grid.Row{Cells: r.Cells[min(named, len(r.Cells)):]}).Filled() > 0 {
			t.Fail(fmt.Errorf("%s has %d cells but the header names %d: put text that holds %q in quotes, or name every column",
				r.At, len(r.Cells), named, string(delimiter)))
		}
		if t.Lengths = append(t.Lengths, uint16(len(r.Cells))); r.Spaced > 0 {
			t.Spaced = append(t.Spaced, grid.Spaced{Row: len(t.Rows) - 1, Column: r.Spaced})
		}
		t.Quotes = t.Quotes || slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.ContainsRune(cell, delimiter) })
	})
}

// reserve makes room for so many rows in the columns that the first row fills.
func reserve(t *grid.Table, rows int) {
	t.Rows = slices.Grow(t.Rows, rows)
	for _, c := range t.Columns {
		c.Cells = slices.Grow(c.Cells, rows*len(c.Cells))
	}
}

// findDelimiter returns the delimiter that gives the most convincing header, and
// the top rows from that header on.
func findDelimiter(text string, want columns.Want) (delimiter rune, rows []grid.Row, best columns.Evidence) {
	for _, candidate := range ",;\t|" {
		top := csvRows(text, candidate).Top()
		at, evidence := columns.FindHeader(top, want)
		if delimiter == 0 || evidence > best || evidence == best && width(top[at:]) > max(1, width(rows)) {
			delimiter, rows, best = candidate, top[at:], evidence
		}
	}
	return delimiter, rows, best
}

func width(rows []grid.Row) int {
	if len(rows) == 0 {
		return 0
	}
	return len(rows[0].Cells)
}

// isTable reports whether text has a header that a list would not have, or lines
// that are cut alike, and without the space that follows a comma in a sentence.
func isTable(text string, want columns.Want) bool {
	delimiter, rows, evidence := findDelimiter(text, want)
	if evidence >= columns.Certain {
		return true
	}
	if len(rows) < 2 || rows[0].Filled() < 2 || len(rows[1].Cells) < 2 {
		return false
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	isSentence := strings.Count(firstLine, string(delimiter)) == strings.Count(firstLine, string(delimiter)+" ")
	if lines.IsItem(firstLine) || isSentence && (delimiter != '|' || evidence < columns.Likely) {
		return false
	}
	alike := !slices.ContainsFunc(rows, func(r grid.Row) bool {
		return len(r.Cells) != width(rows) && (delimiter != '\t' || r.Filled() < 2)
	})
	return evidence >= columns.Likely || alike && len(rows) > 2
}

// NewCSVReader allows rows of any length, and spaces after a delimiter.
func NewCSVReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	reader.TrimLeadingSpace = delimiter != '\t' // It would swallow empty cells.
	return reader
}

func csvRows(text string, delimiter rune) grid.Rows {
	return func(yield func(grid.Row, error) bool) {
		reader := NewCSVReader(text, delimiter)
		reader.LazyQuotes, reader.ReuseRecord = true, true
		for {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(grid.Row{}, err)
				}
				return
			}
			line, _ := reader.FieldPos(0)
			record := strings.TrimLeft(text[start:reader.InputOffset()], "\n")
			if strings.Contains(record, `"`) && !wellQuoted(record, cells, delimiter) {
				yield(grid.Row{}, fmt.Errorf(`line %d: a cell opens a quote that does not close at the cell's end; write a quote inside quotes as ""`, line))
				return
			}
			if delimiter == '|' && strings.Trim(record, "|-:+ \n") == "" { // The rule below a header in Markdown.
				continue
			}
			for i := 0; i < len(cells) && (i > 0 || strings.Contains(record, "'")); i++ {
				cells[i] = table.Unguard(cells[i])
			}
			if !yield(grid.Row{At: grid.AtLine(line), Cells: cells, Spaced: spaced(reader, record, len(cells))}, nil) {
				return
			}
		}
	}
}

// wellQuoted allows the quote in 9" pan, but not one that opens a cell and is
// never closed, which a lenient reader lets swallow the rows below.
func wellQuoted(record string, cells []string, delimiter rune) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, "\"\n") }) {
		return true
	}
	_, err := NewCSVReader(record, delimiter).Read()
	return err == nil || errors.Is(err, csv.ErrBareQuote) && !strings.Contains(strings.Join(cells, ""), "\n")
}

// spaced finds Row.Spaced among the cells on the first line of the record just read.
func spaced(reader *csv.Reader, record string, cells int) (first int) {
	if !reader.TrimLeadingSpace || !strings.Contains(record, string(reader.Comma)+" ") {
		return 0
	}
	start, _ := reader.FieldPos(0)
	tight := false
	for i := 1; i < cells; i++ {
		line, column := reader.FieldPos(i)
		if line > start || column > len(record) || record[column-1] == '\n' {
			break
		}
		before := record[:column-1]
		if !strings.HasSuffix(before, " ") {
			tight = true
		} else if first == 0 && record[column-1] != '"' && !strings.HasSuffix(strings.TrimRight(before, " "), `"`+string(reader.Comma)) {
			first = i
		}
	}
	if !tight {
		return 0
	}
	return first
}
