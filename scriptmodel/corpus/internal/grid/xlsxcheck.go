package grid

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// checkWorkbook applies the limits before excelize unpacks anything into
// memory. It also finds broken XML, at which excelize would end a sheet early
// without an error.
func checkWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errors.New("not an xlsx workbook: it is damaged, has a password, or is another format under this name")
	}
	left := uint64(limit.Bytes)
	for _, file := range archive.File {
		// archive/zip fails on a member that is longer than it declares.
		if file.UncompressedSize64 > left {
			return fmt.Errorf("the workbook unpacks to more than the limit of %d MiB", limit.Bytes>>20)
		}
		left -= file.UncompressedSize64
	}
	for _, file := range archive.File {
		if ext := strings.ToLower(path.Ext(file.Name)); ext == ".xml" || ext == ".rels" {
			if err := checkMember(file); err != nil {
				return fmt.Errorf("the workbook's part %s: %w", message.Quote(file.Name), err)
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
	// excelize streams a sheet a row at a time, and holds other parts whole.
	isSheet, maxElements := path.Base(path.Dir(file.Name)) == "worksheets", limit.PartElements
	if isSheet {
		maxElements = limit.Cells
	}
	cells := 0
	return WalkXML(bufio.NewReader(member), maxElements, func(token xml.Token, at message.Place) error {
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			cells = 0
		case "c":
			if cells++; isSheet && cells > excelize.MaxColumns {
				return limit.TooMany(at, "columns", limit.Columns)
			}
		}
		return nil
	})
}
