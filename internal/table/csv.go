package table

import (
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// CSV renders df with a header. Numbers keep every digit, a missing value is
// empty, and no cell starts a spreadsheet formula.
func CSV(df dataframe.DataFrame) ([]byte, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	var out bytes.Buffer
	err := lazyOf(df).WriteCSV(&out)
	return out.Bytes(), err
}

// SaveCSV writes df to path atomically.
func SaveCSV(path string, df dataframe.DataFrame) error {
	if df.Err != nil {
		return df.Err
	}
	return disk.Stream(path, lazyOf(df).WriteCSV)
}

func lazyOf(df dataframe.DataFrame) Lazy {
	l, kinds := Lazy{Rows: df.Nrow()}, df.Types()
	for i, name := range df.Names() {
		l.Columns = append(l.Columns, Cells{Column: Column{name, kinds[i]}, text: func(row int) string {
			switch cell := df.Elem(row, i); {
			case cell.IsNA():
				return ""
			case cell.Type() == series.Float:
				return strconv.FormatFloat(cell.Float(), 'g', -1, 64)
			default:
				return cell.String()
			}
		}})
	}
	return l
}

// WriteCSV writes the header and the rows, as [CSV] does.
func (l Lazy) WriteCSV(w io.Writer) error {
	header := Lazy{Rows: 1}
	for _, c := range l.Columns {
		header.Columns = append(header.Columns, Texts("", func(int) string { return c.name }))
	}
	if err := header.WriteRows(w); err != nil {
		return err
	}
	return l.WriteRows(w)
}

// WriteRows writes the rows without a header. The bytes are those of package
// csv, which would need a string for every number and take three times as long.
func (l Lazy) WriteRows(w io.Writer) error {
	var line []byte
	for row := range l.Rows {
		line = line[:0]
		for i := range l.Columns {
			if i > 0 {
				line = append(line, ',')
			}
			line = l.Columns[i].appendCSV(line, row)
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cells) appendCSV(line []byte, row int) []byte {
	switch {
	case c.integer != nil:
		return strconv.AppendInt(line, int64(c.integer(row)), 10)
	case c.number != nil:
		if x := c.number(row); !math.IsNaN(x) {
			return strconv.AppendFloat(line, x, 'g', -1, 64)
		}
		return line
	case c.kind != series.String:
		return append(line, c.text(row)...)
	}
	cell := c.text(row)
	if isPlain(cell) {
		return append(line, cell...)
	}
	cell = Guard(cell)
	if first, _ := utf8.DecodeRuneInString(cell); strings.ContainsAny(cell, ",\"\r\n") || unicode.IsSpace(first) || cell == `\.` {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return append(line, cell...)
}

// isPlain is a quick test for the usual text, which needs no guard and no quotes.
func isPlain(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c <= ';' && (c < ' ' || c == '"' || c == ',' || c == ';') {
			return false
		}
	}
	return cell == "" || unicode.IsLetter(rune(cell[0])) && cell[0] < utf8.RuneSelf || unicode.IsDigit(rune(cell[0]))
}
