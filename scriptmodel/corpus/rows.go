package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/scriptmodel/toolkit/internal/textfile"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
)

// ReadRows reads a table that is not one of write-ups, such as labels that go
// with them. The file is UTF-8 CSV or a workbook, and its delimiter and header
// are found as a corpus's are. The named columns, two or more, may come in any
// order and among others. Each row's cells go to each, in the order of the
// names, and an error of its is given the file and the line.
func ReadRows(path string, names []string, each func(cells []string) error) error {
	err := readRows(path, names, each)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if fault, ok := errors.AsType[textfile.EncodingError](err); ok {
		err = fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", fault.Line)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func readRows(path string, names []string, each func(cells []string) error) error {
	if len(names) < 2 {
		return errors.New("a header is told by two names or more")
	}
	t, err := tableAt(path, columns.Want{ESD: names[0], Text: names[1], Long: true})
	if err != nil {
		return err
	}
	at := make([]int, len(names))
	for i, name := range names {
		at[i] = t.Named(name)
	}
	if err := t.Err(); err != nil {
		return err
	}
	if len(t.Rows) == 0 {
		return errors.New("there are no rows below the header")
	}
	for _, row := range t.Rows {
		cells := make([]string, len(at))
		for i, column := range at {
			cells[i] = row.Cell(column)
		}
		if err := each(cells); err != nil {
			return row.At.Errorf("%w", err)
		}
	}
	return nil
}

func tableAt(path string, want columns.Want) (*columns.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	content, _, err := Input{}.open(path, file)
	if err != nil {
		return nil, err
	}
	data, err := textfile.ReadAll(content, limit.Bytes)
	if err != nil {
		return nil, err
	}
	if isWorkbook(path, data) {
		t, _, err := Input{}.sheetTable(data, want)
		return t, err
	}
	text, err := decode(data, "")
	if err != nil {
		return nil, err
	}
	return csvTable(text, want)
}
