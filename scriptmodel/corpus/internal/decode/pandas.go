package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// isColumns is true for the values of {"id": [...], "text": [...]}, and of pandas'
// default, in which each column is an object with the rows' numbers for keys.
func isColumns(values []gjson.Result) bool {
	first, _ := grid.Items(values[0])
	return len(first) > 0 && (len(values) > 1 || values[0].IsObject()) && grid.All(values, func(column gjson.Result) bool {
		keys, _ := grid.Items(column)
		return slices.Equal(keys, first)
	})
}

func (j *jsonReader) transposed(names []string, values []gjson.Result) *grid.Table {
	t, cells := &grid.Table{Columns: columns.Named(names)}, make([][]gjson.Result, len(values))
	for i, column := range values {
		_, cells[i] = grid.Items(column)
	}
	for row, first := range cells[0] {
		t.Start(j.at(first.Index))
		for i, c := range t.Columns {
			t.Set(c, grid.Text(cells[i][row]))
		}
	}
	return t
}

// split reads pandas' orient="split". An index that does not just count the rows may hold the ids.
func (j *jsonReader) split(root gjson.Result) *grid.Table {
	t := &grid.Table{Columns: columns.Named(j.matrix(root.Get("columns"))[0].Cells)}
	index, counts := root.Get("index").Array(), true
	for i := 1; i < len(index); i++ {
		counts = counts && index[i].Type == gjson.Number && index[i].Num > index[i-1].Num
	}
	for i, r := range j.matrix(root.Get("data").Array()...) {
		if t.AddRow(r); !counts && i < len(index) {
			t.Put(columns.JSONKey, grid.Text(index[i]))
		}
	}
	return t
}

func (j *jsonReader) matrix(lists ...gjson.Result) []grid.Row {
	rows := make([]grid.Row, len(lists))
	for i, list := range lists {
		rows[i].At = j.at(list.Index)
		for _, cell := range list.Array() {
			rows[i].Cells = append(rows[i].Cells, grid.Text(cell))
		}
	}
	return rows
}

// isMatrix tells a table's rows from lists of steps: they have a header, or one
// length and a column of ids or numbers beside a column of phrases.
func isMatrix(rows []grid.Row, want columns.Want) bool {
	first := rows[0].Cells
	if len(rows) < 2 || len(first) < 2 || strings.ContainsAny(first[0], " {[") {
		return false
	}
	return columns.HeaderEvidence(first, want, false) >= columns.Certain ||
		slices.ContainsFunc(first, func(cell string) bool { return strings.Contains(cell, " ") }) && !slices.ContainsFunc(rows, func(r grid.Row) bool {
			_, err := strconv.Atoi(r.Cell(1))
			return len(r.Cells) != len(first) || strings.Contains(r.Cells[0], " ") || !strings.ContainsAny(r.Cells[0], "0123456789") && err != nil
		})
}
