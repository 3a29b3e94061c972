package corpus

import (
	"errors"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// readJSON brings each shape of JSON into a table, so that keys are found and
// checked just as columns are.
func (in Input) readJSON(p *part, text string) error {
	values, err := grid.JSON(text)
	if err != nil {
		return err
	}
	root := grid.Value{Kind: grid.List, Items: values, Line: 1}
	if len(values) == 1 {
		root = values[0]
	}
	if found := recipes(root); len(found) > 0 {
		root, p.fromWeb = grid.Value{Kind: grid.List, Items: found}, true
	}
	t, err := jsonTable(root, in.want(p))
	if err != nil {
		return err
	}
	return in.readTable(p, t)
}

func jsonTable(root grid.Value, want columns.Want) (*columns.Table, error) {
	switch inner := wrapped(root, want); {
	case root.Kind >= grid.List && len(root.Items) == 0:
		return nil, errors.New("there are no steps in it")
	case root.Kind == grid.List && isMatrix(root, want):
		t, err := columns.FromRows(matrix(root), want)
		if err == nil && columns.Weigh(matrix(root)[0].Cells, want, false) < columns.Certain {
			err = errors.New(`the lists look like a table's rows, without the columns' names: save them with the names, as pandas does with orient="records"`)
		}
		return t, err
	case root.Kind == grid.List && slices.ContainsFunc(root.Items, func(v grid.Value) bool { return v.Kind >= grid.List }),
		root.Kind == grid.List && !want.OneOfMany && lines.Most(root.Items, isWriteUp):
		return records(root.Items, false)
	case root.Kind != grid.Object:
	case field(root, "columns").Kind == grid.List && field(root, "data").Kind == grid.List: // pandas' orient="split"
		return columns.New(root.At(), texts(field(root, "columns")), matrix(field(root, "data"))), nil
	case isColumns(root, want):
		return records(transposed(root), false)
	case inner.Kind >= grid.List:
		return jsonTable(inner, want)
	case columns.Weigh(root.Keys(), want, false) < columns.Likely && stepsIn(root).Kind != grid.List &&
		(root.All(grid.List) || root.All(grid.Object) || lines.Most(root.Items, isWriteUp)):
		return records(root.Items, true)
	}
	return records([]grid.Value{root}, false)
}

// records makes a row of each value, with its key if keyed is set.
func records(values []grid.Value, keyed bool) (*columns.Table, error) {
	var t grid.Records
	for _, v := range values {
		if v.Kind == grid.Number || v.Kind == grid.String && len(values) == 1 {
			return nil, v.At().Errorf("expected an object or a list of steps, but found %s", quote(v.Text))
		}
		object := v
		if v.Kind != grid.Object {
			object.Items = []grid.Value{{Key: columns.ListColumn, Text: v.Text}}
		}
		if keyed {
			object.Items = append(slices.Clip(object.Items), grid.Value{Key: columns.KeyColumn, Text: v.Key})
		}
		if err := t.Add(v.At(), object); err != nil {
			return nil, err
		}
	}
	return columns.New(values[0].At(), t.Names, t.Rows), nil
}

func isWriteUp(v grid.Value) bool {
	return v.Kind == grid.String && (lines.IsProse(v.Text) || len(lines.Cell(v.Text, false).Steps) > 2)
}

// field returns an object's value for a key, or the zero Value.
func field(object grid.Value, key string) grid.Value {
	for _, item := range object.Items {
		if item.Key == key {
			return item
		}
	}
	return grid.Value{}
}

// stepsIn returns an object's list of steps, or the zero Value.
func stepsIn(object grid.Value) grid.Value {
	for _, item := range object.Items {
		if item.Kind == grid.List && object.Kind == grid.Object && columns.NamesSteps(item.Key) {
			return item
		}
	}
	return grid.Value{}
}

// wrapped returns the write-ups of {"data": [...]}, or the zero Value.
func wrapped(root grid.Value, want columns.Want) grid.Value {
	holdsWriteUps := func(list grid.Value) bool {
		return slices.ContainsFunc(list.Items, func(v grid.Value) bool {
			return v.Kind == grid.List || stepsIn(v).Kind == grid.List && list.Key == "items"
		})
	}
	isNamed := slices.ContainsFunc(root.Items, func(v grid.Value) bool { return want.Text != "" && nameKey(v.Key) == nameKey(want.Text) })
	if own := stepsIn(root); root.Kind != grid.Object || isNamed || own.Kind == grid.List && !holdsWriteUps(own) {
		return grid.Value{}
	}
	if esds := field(root, "esds"); esds.Kind == grid.List { // As a Corpus is marshalled.
		return esds
	}
	tables := slices.DeleteFunc(slices.Clone(root.Items), func(v grid.Value) bool {
		return v.Kind != grid.List || !v.All(grid.Object) && !v.All(grid.List) && (len(root.Items) > 1 || !lines.Most(v.Items, isWriteUp))
	})
	if len(tables) > 1 { // The others may describe the study.
		tables = slices.DeleteFunc(tables, func(v grid.Value) bool {
			return v.All(grid.Object) && stepsIn(v.Items[0]).Kind != grid.List && columns.Weigh(v.Items[0].Keys(), want, false) < columns.Likely
		})
	}
	switch {
	case len(tables) == 1:
		return tables[0]
	case len(root.Items) == 1 && root.Items[0].Kind == grid.Object && slices.ContainsFunc(root.Items[0].Items, func(v grid.Value) bool { return v.Kind >= grid.List }):
		return root.Items[0]
	}
	return grid.Value{}
}

// isColumns is true for {"id": [...], "text": [...]}, and for pandas' default,
// in which each column is an object with the rows' numbers for keys.
func isColumns(root grid.Value, want columns.Want) bool {
	first := root.Items[0]
	if !root.All(grid.List) && !root.All(grid.Object) || len(first.Items) == 0 ||
		slices.ContainsFunc(root.Items, func(column grid.Value) bool { return !slices.Equal(column.Keys(), first.Keys()) }) {
		return false
	}
	if first.Kind == grid.List && len(root.Items) == 1 {
		return false
	}
	evidence := columns.Weigh(root.Keys(), want, false)
	hasIndex := first.Kind == grid.Object && first.Items[0].Key == "0" && columns.Weigh(root.Keys(), columns.Want{}, true) > 0
	return evidence >= columns.Likely || hasIndex || stepsIn(root).All(grid.List) ||
		evidence > 0 && len(root.Items) > 1
}

func transposed(root grid.Value) []grid.Value {
	rows := make([]grid.Value, len(root.Items[0].Items))
	for i := range rows {
		rows[i] = grid.Value{Kind: grid.Object, Line: root.Items[0].Items[i].Line}
		for _, column := range root.Items {
			rows[i].Items = append(rows[i].Items, grid.Value{Key: column.Key, Text: column.Items[i].Text})
		}
	}
	return rows
}

// isMatrix tells a table's rows from lists of steps: they have a header, or one
// length and a column of ids or numbers beside a column of phrases.
func isMatrix(root grid.Value, want columns.Want) bool {
	if !root.All(grid.List) || len(root.Items) < 2 || len(root.Items[0].Items) < 2 {
		return false
	}
	first := root.Items[0]
	if first.All(grid.String) && columns.Weigh(texts(first), want, false) >= columns.Certain && !strings.Contains(first.Items[0].Text, " ") {
		return true
	}
	return !slices.ContainsFunc(root.Items, func(r grid.Value) bool {
		return len(r.Items) != len(first.Items) || strings.Contains(r.Items[0].Text, " ") ||
			!strings.ContainsAny(r.Items[0].Text, "0123456789") && r.Items[1].Kind != grid.Number
	}) && slices.ContainsFunc(first.Items, func(v grid.Value) bool { return v.Kind == grid.String && strings.Contains(v.Text, " ") })
}

func matrix(list grid.Value) []grid.Row {
	rows := make([]grid.Row, len(list.Items))
	for i, item := range list.Items {
		rows[i] = grid.Row{At: item.At(), Cells: texts(item)}
	}
	return rows
}

func texts(list grid.Value) []string {
	all := make([]string, len(list.Items))
	for i, item := range list.Items {
		all[i] = clean(item.Text)
	}
	return all
}
