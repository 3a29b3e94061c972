// Package parquet lets package corpus read Parquet files. Import it for that effect:
//
//	import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/parquet"
//
// The command does so. A notebook need not, and its cells then link faster.
package parquet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func init() { decode.Register("parquet", read) }

func read(content string, _ columns.Want) (*grid.Table, error) {
	file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("not a Parquet file, or a damaged one: %w", err)
	}
	if err := checkSize(file.Metadata()); err != nil {
		return nil, err
	}
	t, reader := &grid.Table{}, parquet.NewReader(file)
	defer reader.Close() //nolint:errcheck // It was only read.
	for rows := make([]parquet.Row, 256); t.Err == nil && err == nil; {
		var n int
		n, err = reader.ReadRows(rows)
		for _, row := range rows[:n] {
			add(t, file.Root(), row)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the Parquet file is damaged: %w", err)
	}
	return t, nil
}

// checkSize applies the limits before anything is unpacked.
func checkSize(file *format.FileMetaData) error {
	if file.NumRows > grid.MaxRows {
		return grid.TooMany(grid.Place{}, "rows", grid.MaxRows)
	}
	left := int64(grid.MaxBytes)
	for _, group := range file.RowGroups {
		if left -= max(0, group.TotalByteSize); left < 0 {
			return grid.ErrBytes
		}
	}
	return nil
}

// add spells lists and structs as JSON does.
func add(t *grid.Table, root *parquet.Column, row parquet.Row) {
	t.Start(grid.AtRow(len(t.Rows) + 1))
	r := make(record, 0, len(root.Columns()))
	for _, values := range row.Range {
		r = append(r, values)
	}
	for _, c := range root.Columns() {
		if c.Leaf() && !c.Repeated() {
			// pandas saves an index without a name so.
			t.Put(strings.Replace(c.Name(), "__index_level_0__", columns.JSONKey, 1), text(r[c.Index()][0], c.Type()))
			continue
		}
		spelled, err := json.Marshal(map[string]any{c.Name(): r.field(c)})
		t.Fail(err)
		t.SetObject("", gjson.ParseBytes(spelled))
	}
}
