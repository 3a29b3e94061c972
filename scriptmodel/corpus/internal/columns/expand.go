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
	isOther := t.otherQuestions(column)
	for _, r := range t.Rows {
		object := t.object(r, column)
		if isOther(r, object) {
			object.Items = nil
		}
		if t.err = parts.Add(r.At, object); t.err != nil {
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

// otherQuestions returns a test for a person's rating, age or comment that shares its
// keys with their steps: jsPsych calls the boxes of every page Q0, Q1 and so on.
func (t *Table) otherQuestions(column int) func(grid.Row, grid.Value) bool {
	id := t.ids()
	hasSteps := func(object grid.Value) bool {
		return len(slices.DeleteFunc(slices.Clone(object.Items), func(v grid.Value) bool { return !strings.Contains(v.Text, " ") })) > 1
	}
	isPage := func(object grid.Value) bool { return len(object.Items) > 0 && object.Items[0].Key == "Q0" }
	boxes := map[string]int{}
	for _, r := range t.Rows {
		if object := t.object(r, column); isPage(object) && hasSteps(object) {
			boxes[r.Cell(id)] = len(object.Items)
		}
	}
	return func(r grid.Row, object grid.Value) bool {
		n := boxes[r.Cell(id)]
		return id != Absent && n > 0 && isPage(object) && len(object.Items) != n && !hasSteps(object)
	}
}
