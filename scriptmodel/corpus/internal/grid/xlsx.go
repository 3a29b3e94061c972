package grid

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A Sheet is one of a workbook's.
type Sheet struct {
	Name   string
	Hidden bool
	Grid
}

// Workbook hands an xlsx file's sheets to read, during which they can be used.
func Workbook(data []byte, read func([]Sheet) error) (err error) {
	if err := checkWorkbook(data); err != nil {
		return err
	}
	defer func() {
		// excelize trusts a workbook's indices, and panics on some bad ones.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the workbook is damaged: %v", cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limit.Bytes})
	if err != nil {
		return fmt.Errorf("the workbook is damaged: %w", err)
	}
	defer book.Close() //nolint:errcheck // It was only read.
	names := book.GetSheetList()
	if len(names) == 0 {
		return errors.New("the file is a zip archive without sheets, not an xlsx workbook")
	}
	if len(names) > limit.Sheets {
		return limit.TooMany(message.Place{}, "sheets", limit.Sheets)
	}
	if err := showInFull(book); err != nil {
		return fmt.Errorf("the workbook is damaged: %w", err)
	}
	sheets := make([]Sheet, len(names))
	for i, name := range names {
		visible, err := book.GetSheetVisible(name)
		sheets[i] = Sheet{name, err == nil && !visible, sheetGrid(book, name)}
	}
	return read(sheets)
}

// literal matches what a number format prints as it is, and its colours.
var literal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\\.|\[[^\]]*\]`) })

// showInFull replaces the number formats that hide part of a value, with which
// two ids or times would read alike. Dates become ISO 8601, to the millisecond.
// Percentages, and the zeros of 007, stay as the user sees them.
func showInFull(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	codes := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = strings.ToLower(literal().ReplaceAllString(format.FormatCode, ""))
		}
	}
	full, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`yyyy\-mm\-dd\ hh:mm:ss.000`)})
	if err != nil {
		return err
	}
	styles := book.Styles.CellXfs.Xf
	for i, style := range styles {
		if style.NumFmtID == nil {
			continue
		}
		// The numbers of the built-in formats are in ECMA-376, part 1, 18.8.30.
		id := *style.NumFmtID
		code, custom := codes[id]
		switch {
		case strings.ContainsAny(code, "ymdhs"), !custom && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58):
			styles[i].NumFmtID = styles[full].NumFmtID
		case id != 9 && id != 10 && !strings.Contains(code, "%") && !strings.HasPrefix(code, "00"):
			styles[i].NumFmtID = nil
		}
	}
	return nil
}

// shorten takes from a date in full the parts that say nothing. A time of day
// is a date on the workbook's day 0.
func shorten(cell string) string {
	if len(cell) != len("2006-01-02 15:04:05.000") || cell[4] != '-' || cell[13] != ':' {
		return cell
	}
	cell = strings.TrimSuffix(cell, ".000")
	if day, clock, _ := strings.Cut(cell, " "); day < "1900-01-01" || day == "1904-01-01" {
		return clock
	}
	return strings.TrimSuffix(cell, " 00:00:00")
}

func sheetGrid(book *excelize.File, sheet string) Grid {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer rows.Close() //nolint:errcheck // It was only read.
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if number > excelize.TotalRows {
				err = excelize.ErrMaxRows
			}
			for i, cell := range cells {
				cells[i] = shorten(cell)
			}
			if !yield(Row{At: message.Row(number), Cells: cells}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(Row{}, err)
		}
	}
}
