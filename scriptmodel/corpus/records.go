package corpus

import (
	"fmt"
	"strings"
)

// readRecords reads objects as the rows of a table whose columns are their keys.
func (in Input) readRecords(p *part, records []node) error {
	var names []string
	columns := map[string]int{}
	for _, record := range records {
		if !record.isObject() {
			return fmt.Errorf("%s: expected an object or a list of steps, but found %s", record.at(), quote(record.text))
		}
		for _, field := range record.children {
			if _, ok := columns[field.key]; !ok {
				columns[field.key], names = len(names), append(names, field.key)
			}
		}
	}
	return in.readNamedRows(p, row{records[0].at(), names}, func(yield func(row, error) bool) {
		for _, record := range records {
			r := row{record.at(), make([]string, len(names))}
			var err error
			for _, field := range record.children {
				if r.cells[columns[field.key]] != "" {
					err = fmt.Errorf("%s: the key %s is given twice", field.at(), quote(field.key))
				}
				r.cells[columns[field.key]] = field.cell()
			}
			if !yield(r, err) {
				return
			}
		}
	})
}

// cell spells a value as a table would: a list with semicolons, and a Mention
// as head=type. Any other object is empty.
func (n node) cell() string {
	parts := map[string]string{}
	items := make([]string, len(n.children))
	for i, child := range n.children {
		items[i] = child.cell()
		parts[child.key] = items[i]
	}
	switch {
	case n.isList() && nameKey(n.key) == "participants":
		return strings.Join(append(items, ""), ";") // Without one, "tea bag" would be two.
	case n.isList():
		return strings.Join(items, "; ")
	case parts["head"] != "":
		return parts["head"] + "=" + parts["type"]
	}
	return n.text
}
