package grid

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// Delimiters are what may separate a CSV file's cells, the likeliest first.
const Delimiters = ",;\t|"

// CSV reads text whose lines end in line feeds.
func CSV(text string, delimiter rune) Grid {
	return func(yield func(Row, error) bool) {
		reader := NewCSVReader(text, delimiter)
		reader.LazyQuotes = true
		for {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Row{}, err)
				}
				return
			}
			line, _ := reader.FieldPos(0)
			record := text[start:reader.InputOffset()]
			if !wellQuoted(record, cells, delimiter) {
				yield(Row{}, fmt.Errorf(`line %d: a cell opens a quote that does not close at the cell's end; write a quote inside quotes as ""`, line))
				return
			}
			if delimiter == '|' && strings.Trim(record, "|-:+ \n") == "" { // The rule below a header in Markdown.
				continue
			}
			for i, cell := range cells {
				cells[i] = table.Unguard(cell)
			}
			if !yield(Row{message.Line(line), cells, spaced(record, delimiter)}, nil) {
				return
			}
		}
	}
}

// NewCSVReader allows rows of any length, and spaces after a delimiter.
func NewCSVReader(text string, delimiter rune) *csv.Reader {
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
	_, err := NewCSVReader(record, delimiter).Read()
	return err == nil || errors.Is(err, csv.ErrBareQuote) && !strings.Contains(strings.Join(cells, ""), "\n")
}

// quoted matches a cell in quotes.
var quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"`) })

// spaced finds Row.Spaced.
func spaced(record string, delimiter rune) int {
	tight, loose := string(delimiter), string(delimiter)+" "
	if delimiter == '\t' || !strings.Contains(record, loose) {
		return 0
	}
	record = strings.TrimRight(quoted().ReplaceAllString(record, `"`), tight+" \n")
	before, after, _ := strings.Cut(record, loose)
	if after == "" || after[0] == '"' || strings.HasSuffix(before, `"`) || strings.Count(record, loose) == strings.Count(record, tight) {
		return 0
	}
	return strings.Count(before, tight) + 1
}
