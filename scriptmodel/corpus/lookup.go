package corpus

import (
	"errors"
	"fmt"
	"io"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
)

// A Row is some cells of a table's row.
type Row struct {
	// Place is its file and line, for messages.
	Place string
	Cells []string
}

// Columns reads the named columns of one table that holds something other than
// write-ups, as CSV, TSV or xlsx. Of the Input's fields it uses Paths, Sheet and
// Encoding. A name that ends in "?" may be missing, and then gives empty cells.
func (in Input) Columns(names ...string) ([]Row, error) {
	if len(in.Paths) != 1 || len(names) == 0 {
		return nil, errors.New("one table must be given, and at least one of its columns")
	}
	var rows []Row
	err := withFile(in.Paths[0], func(file io.Reader) error {
		t, err := in.anyTable(file, columns.Want{Text: names[0], ESD: names[min(1, len(names)-1)], Long: true})
		if err == nil {
			rows, err = in.lookUp(t, names)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Paths[0], err)
	}
	return rows, nil
}

func (in Input) lookUp(t *columns.Table, names []string) ([]Row, error) {
	found := make([]int, len(names))
	for i, name := range names {
		if found[i] = columns.Absent; t.Has(name) || name == "" || name[len(name)-1] != '?' {
			found[i] = t.Named(name)
		}
	}
	rows := make([]Row, len(t.Rows))
	for i, r := range t.Rows {
		rows[i].Place = in.Paths[0] + ": " + r.At.String()
		for _, column := range found {
			rows[i].Cells = append(rows[i].Cells, r.Cell(column))
		}
	}
	if t.Err() == nil && len(rows) == 0 {
		return nil, errors.New("there are no rows below the header")
	}
	return rows, t.Err()
}

func (in Input) anyTable(file io.Reader, want columns.Want) (*columns.Table, error) {
	content, _, err := in.open(in.Paths[0], file)
	if err != nil {
		return nil, err
	}
	data, err := disk.ReadAll(content, limit.Bytes)
	if err != nil {
		return nil, err
	}
	if isWorkbook(in.Paths[0], data) {
		t, _, err := in.sheetTable(data, want)
		return t, err
	}
	text, err := decode(data, in.Encoding)
	if err != nil {
		return nil, err
	}
	return csvTable(text, want)
}
