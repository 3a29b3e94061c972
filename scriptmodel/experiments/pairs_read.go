package experiments

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// ReadPairs reads labelled pairs from a table, as [corpus.Input.Columns] does:
//
//	task,first,second,label
//	paraphrase,pay,pay the bill,yes
//	ordering,eat,order the meal,no
//
// A label is yes, true or 1, or no, false or 0.
func ReadPairs(path string) ([]Pair, error) {
	columns := []string{"task", "first", "second", "label"}
	rows, err := corpus.Files(path).Columns(columns...)
	if fault, ok := errors.AsType[disk.EncodingError](err); ok { // No encoding can be named here.
		return nil, fmt.Errorf("%s: line %d is not UTF-8 text: save the file as UTF-8", path, fault.Line)
	}
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(rows))
	for i, row := range rows {
		if empty := slices.Index(row.Cells, ""); empty >= 0 {
			return nil, fmt.Errorf("%s: the column %s is empty", row.Place, columns[empty])
		}
		if pairs[i], err = parsePair(row.Cells[0], row.Cells[1], row.Cells[2], row.Cells[3]); err != nil {
			return nil, fmt.Errorf("%s: %w", row.Place, err)
		}
	}
	return pairs, nil
}

func parsePair(task, first, second, label string) (Pair, error) {
	p := Pair{Task: Task(strings.ToLower(task)), First: first, Second: second}
	if p.Task != Paraphrase && p.Task != Ordering {
		return Pair{}, fmt.Errorf("the task is %.40q: write %s or %s", task, Paraphrase, Ordering)
	}
	switch strings.ToLower(label) {
	case "yes", "y", "true", "1":
		p.Label = true
	case "no", "n", "false", "0":
	default:
		return Pair{}, fmt.Errorf("the label is %.40q: write yes or no", label)
	}
	return p, nil
}
