package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

func (in Input) readWorkbook(p *part, data []byte) (err error) {
	if err := checkWorkbook(data); err != nil {
		return err
	}
	defer func() {
		// excelize trusts a workbook's indices, and panics on some bad ones.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the workbook is damaged: %v", cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxBytes})
	if err != nil {
		return fmt.Errorf("the workbook is damaged: %w", err)
	}
	defer book.Close() //nolint:errcheck // It was only read.
	sheet, err := in.chooseSheet(book, p.oneOfMany)
	if err != nil {
		return err
	}
	if err := in.readGrid(p, sheetGrid(book, sheet)); err != nil {
		return fmt.Errorf("sheet %s: %w", quote(sheet), err)
	}
	return nil
}

// chooseSheet returns the sheet that was named, or else the one whose header
// is the most convincing.
func (in Input) chooseSheet(book *excelize.File, oneOfMany bool) (string, error) {
	sheets := book.GetSheetList()
	if len(sheets) == 0 {
		return "", errors.New("the file is a zip archive without sheets, not an xlsx workbook")
	}
	if len(sheets) > maxSheets {
		return "", fmt.Errorf("there are more sheets than the limit of %d", maxSheets)
	}
	if in.Sheet != "" {
		i := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(name, in.Sheet) })
		if i < 0 {
			return "", fmt.Errorf("there is no sheet %s, only %s", quote(in.Sheet), quoteAll(sheets))
		}
		return sheets[i], nil
	}
	if len(sheets) == 1 {
		return sheets[0], nil
	}
	var tables []string
	best, evidence := sheets[0], 0
	for _, sheet := range sheets {
		h, err := in.headerOf(sheetGrid(book, sheet), oneOfMany)
		if err == nil && !h.guessed || h.evidence() >= certain {
			tables = append(tables, sheet)
		}
		if h.evidence() > evidence {
			best, evidence = sheet, h.evidence()
		}
	}
	switch len(tables) {
	case 0:
		return best, nil
	case 1:
		return tables[0], nil
	}
	return "", fmt.Errorf("the sheets %s all hold steps: choose one with --sheet (Input.Sheet)", quoteAll(tables))
}

func sheetGrid(book *excelize.File, sheet string) grid {
	return func(yield func(row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(row{}, err)
			return
		}
		defer rows.Close() //nolint:errcheck // It was only read.
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if number > excelize.TotalRows {
				err = excelize.ErrMaxRows
			}
			if !yield(row{place{"row", number}, cells}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(row{}, err)
		}
	}
}
