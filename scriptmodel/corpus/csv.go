package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
)

const delimiters = ",;\t|"

func (in Input) readCSV(p *part, text string) error {
	if err := checkLines(text); err != nil {
		return err
	}
	delimiter, _ := in.findDelimiter(text)
	g := csvGrid(text, delimiter)
	h, err := in.headerOf(g, p.oneOfMany)
	if err != nil {
		return err
	}
	return in.readBody(p, refuseOverflow(g, h, delimiter), h)
}

// isTable reports whether text has a header that prose would not have.
func (in Input) isTable(text string) bool {
	if checkLines(text) != nil {
		return false
	}
	_, h := in.findDelimiter(text)
	return h.evidence() >= certain
}

// findDelimiter returns the delimiter that gives the most convincing header.
func (in Input) findDelimiter(text string) (rune, header) {
	var best header
	var delimiter rune
	for _, candidate := range delimiters {
		h, _ := in.headerOf(csvGrid(text, candidate), true) // The winner's faults are reported later.
		if delimiter == 0 || h.evidence() > best.evidence() ||
			h.evidence() == best.evidence() && len(h.cells) > max(1, len(best.cells)) {
			delimiter, best = candidate, h
		}
	}
	return delimiter, best
}

func csvGrid(text string, delimiter rune) grid {
	return func(yield func(row, error) bool) {
		reader := newCSVReader(text, delimiter)
		reader.LazyQuotes = true
		for {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(row{}, err)
				}
				return
			}
			line, _ := reader.FieldPos(0)
			if !wellQuoted(text[start:reader.InputOffset()], cells, delimiter) {
				yield(row{}, fmt.Errorf(`line %d: a cell opens a quote that does not close at the cell's end; write a quote inside quotes as ""`, line))
				return
			}
			for i, cell := range cells {
				cells[i] = table.Unguard(cell)
			}
			if !yield(row{atLine(line), cells}, nil) {
				return
			}
		}
	}
}

func newCSVReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	reader.TrimLeadingSpace = delimiter != '\t' // It would swallow empty cells.
	return reader
}

// wellQuoted allows the quote in 9" pan, but not one that opens a cell and is
// never closed, which a lenient reader lets swallow the rows below.
func wellQuoted(record string, cells []string, delimiter rune) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, "\"\n") }) {
		return true
	}
	_, err := newCSVReader(record, delimiter).Read()
	return err == nil || errors.Is(err, csv.ErrBareQuote) && !strings.Contains(strings.Join(cells, ""), "\n")
}

// refuseOverflow stops at a row with more cells than the header, where an
// unquoted delimiter has cut a step short. Some programs end every data row
// with a delimiter, so empty cells count only beyond the first row's.
func refuseOverflow(g grid, h header, delimiter rune) grid {
	named := len(h.cells)
	for named > 0 && h.cells[named-1] == "" {
		named--
	}
	return func(yield func(row, error) bool) {
		width := 0
		for r, err := range g {
			if err == nil && r.at.number > h.at.number && hasText(r.cells) {
				if width == 0 {
					width = max(len(h.cells), len(r.cells))
				}
				if len(r.cells) > width || hasText(r.cells[min(named, len(r.cells)):]) {
					err = fmt.Errorf("%s has %d cells but the header names %d: put text that holds %q in quotes, or name every column",
						r.at, len(r.cells), named, string(delimiter))
				}
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func hasText(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
