package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// ReadPairs reads labelled pairs from a table, as [corpus.ReadRows] does:
//
//	task,first,second,label
//	paraphrase,pay,pay the bill,yes
//	ordering,eat,order the meal,no
//
// A label is yes, true or 1, or no, false or 0.
func ReadPairs(path string) ([]Pair, error) {
	columns := []string{"task", "first", "second", "label"}
	var pairs []Pair
	err := corpus.ReadRows(path, columns, func(cells []string) error {
		if empty := slices.Index(cells, ""); empty >= 0 {
			return fmt.Errorf("the column %s is empty", columns[empty])
		}
		p, err := parsePair(cells[0], cells[1], cells[2], cells[3])
		pairs = append(pairs, p)
		return err
	})
	if err != nil {
		return nil, err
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
