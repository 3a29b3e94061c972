package columns

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
)

// expand replaces each column of objects by a column for each of their keys, so
// that nested answers are found as any others are.
func (t *Table) expand() {
	for column := 0; column < len(t.Columns) && t.err == nil; column++ {
		if t.holdsObjects(column) {
			t.expandColumn(column)
		}
	}
}

func (t *Table) object(r grid.Row, column int) grid.Value {
	cell := r.Cell(column)
	if t.Columns[column].key == "answertaskanswers" { // Mechanical Turk puts a list around its one object.
		cell = strings.TrimSuffix(strings.TrimPrefix(cell, "["), "]")
	}
	if strings.HasPrefix(cell, "{") {
		if v := grid.Literal(cell); v.Kind == grid.Object {
			return v
		}
	}
	return grid.Value{}
}

// holdsObjects allows for the keys and buttons that jsPsych records in the same
// column, but not for steps.
func (t *Table) holdsObjects(column int) bool {
	objects, phrases := 0, 0
	for _, r := range t.Rows {
		if len(t.object(r, column).Items) > 0 {
			objects++
		} else if strings.Contains(r.Cell(column), " ") {
			phrases++
		}
		if objects+phrases == sampled {
			break
		}
	}
	return objects > phrases && !t.Columns[column].taken && (objects > 1 || len(t.Rows) == 1 || !t.Is(column, "text"))
}

func (t *Table) expandColumn(column int) {
	var parts grid.Records
	for _, r := range t.Rows {
		if t.err = parts.Add(r.At, t.object(r, column)); t.err != nil {
			return
		}
	}
	width, parent := len(t.Columns), t.Columns[column].Name
	t.take(column)
	for _, key := range parts.Names {
		t.Columns = append(t.Columns, newColumn(parent+"."+key, key, parent))
	}
	if t.checkSize(); t.err == nil && strings.Count(parent, ".") > limit.Depth {
		t.err = limit.TooDeep(t.At)
	}
	if t.err != nil {
		return
	}
	for i, r := range parts.Rows {
		if cells := t.Rows[i].Cells; len(r.Cells) > 0 {
			t.Rows[i].Cells = slices.Concat(cells[:min(width, len(cells))], make([]string, max(0, width-len(cells))), r.Cells)
		}
	}
}
