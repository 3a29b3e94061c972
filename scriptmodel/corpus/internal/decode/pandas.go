package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// isColumns is true for the values of {"id": [...], "text": [...]}, and of pandas'
// default, in which each column is an object with the rows' numbers for keys.
func isColumns(values []gjson.Result) bool {
	first, _ := grid.Items(values[0])
	return len(first) > 0 && (len(values) > 1 || values[0].IsObject()) && lines.All(values, func(column gjson.Result) bool {
		keys, _ := grid.Items(column)
		return slices.Equal(keys, first)
	})
}

func (j *jsonReader) transposed(names []string, values []gjson.Result) (*grid.Table, error) {
	var rows []grid.Row
	for _, column := range values {
		_, cells := grid.Items(column)
		for i, cell := range cells {
			if i == len(rows) {
				rows = append(rows, grid.Row{At: j.at(cell.Index)})
			}
			rows[i].Cells = append(rows[i].Cells, grid.Text(cell))
		}
	}
	return Named(names, rows), nil
}

// split reads pandas' orient="split". An index that does not just count the rows may hold the ids.
func (j *jsonReader) split(root gjson.Result) (*grid.Table, error) {
	names, rows := j.matrix([]gjson.Result{root.Get("columns")})[0].Cells, j.matrix(root.Get("data").Array())
	index, counts := root.Get("index").Array(), true
	for i := 1; i < len(index); i++ {
		counts = counts && index[i].Type == gjson.Number && index[i].Num > index[i-1].Num
	}
	if !counts && len(index) == len(rows) {
		names = slices.Insert(names, 0, columns.JSONKey)
		for i := range rows {
			rows[i].Cells = slices.Insert(rows[i].Cells, 0, grid.Text(index[i]))
		}
	}
	return Named(names, rows), nil
}

// Named returns a table whose columns' names are known.
func Named(names []string, rows []grid.Row) *grid.Table {
	t := &grid.Table{Columns: columns.Named(names)}
	for _, r := range rows {
		t.Start(r.At)
		for i, c := range t.Columns {
			t.Set(c, r.Cell(i))
		}
	}
	return t
}

func (j *jsonReader) matrix(lists []gjson.Result) []grid.Row {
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
	return columns.Weigh(first, want, false) >= columns.Certain ||
		slices.ContainsFunc(first, func(cell string) bool { return strings.Contains(cell, " ") }) && !slices.ContainsFunc(rows, func(r grid.Row) bool {
			_, err := strconv.Atoi(r.Cell(1))
			return len(r.Cells) != len(first) || strings.Contains(r.Cells[0], " ") || !strings.ContainsAny(r.Cells[0], "0123456789") && err != nil
		})
}
