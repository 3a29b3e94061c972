package corpus

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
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
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzippedBytes})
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

// checkWorkbook applies the limits before excelize unpacks anything into
// memory. It also finds broken XML, at which excelize would end a sheet early
// without an error.
func checkWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errors.New("not an xlsx workbook: it is damaged, has a password, or is another format under this name")
	}
	left := uint64(maxUnzippedBytes)
	for _, file := range archive.File {
		// archive/zip fails on a member that is longer than it declares.
		if file.UncompressedSize64 > left {
			return fmt.Errorf("the workbook unpacks to more than the limit of %d MiB", maxUnzippedBytes>>20)
		}
		left -= file.UncompressedSize64
	}
	for _, file := range archive.File {
		if ext := extension(file.Name); ext == ".xml" || ext == ".rels" {
			if err := checkMember(file); err != nil {
				return fmt.Errorf("the workbook's part %s: %w", quote(file.Name), err)
			}
		}
	}
	return nil
}

func checkMember(file *zip.File) error {
	member, err := file.Open()
	if err != nil {
		return err
	}
	defer member.Close() //nolint:errcheck // It was only read.
	streamed := path.Base(path.Dir(file.Name)) == "worksheets"
	elements := 0
	return walkXML(bufio.NewReader(member), func(token xml.Token, _ place) error {
		if _, ok := token.(xml.StartElement); ok && !streamed {
			if elements++; elements > maxValues {
				return fmt.Errorf("it has more elements than the limit of %d", maxValues)
			}
		}
		return nil
	})
}
