package corpus

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var digitRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+`) })

// A wideReader reads a table with a row per ESD.
type wideReader struct {
	*part
	header header
}

func (w wideReader) read(r row) error {
	h := w.header
	for column := slices.Max(h.steps) + 1; column < len(r.cells) && h.cell(column) == ""; column++ {
		if r.cell(column) != "" {
			return fmt.Errorf("%s: %s is right of the last step column: give its column a name", r.at, quote(r.cell(column)))
		}
	}
	d := &draft{id: r.cell(h.esd), scenario: r.cell(h.scenario)}
	for _, column := range h.steps {
		if text := r.cell(column); text != "" {
			if err := w.add(d, draftStep{Step: Step{Text: text}, at: r.at}); err != nil {
				return err
			}
		}
	}
	switch {
	case len(d.steps) == 0:
		w.note(r.at, "skipped a row without steps")
	case d.id == "" && h.esd != absent:
		return fmt.Errorf("%s: the ESD has no id in the column %s", r.at, quote(h.cell(h.esd)))
	}
	return nil
}

func (w wideReader) finish() error {
	if h := w.header; h.guessed {
		w.note(h.at, "took each row for an ESD, with its steps in the columns "+quoteAll(newColumnSet(h.cells).namesOf(h.steps)))
	}
	return nil
}

// A family is the columns whose names differ only in their last number.
type family struct {
	// key is the name without that number.
	key     string
	columns []int
}

// families returns those of two columns or more, each in its numbers' order.
func (s *columnSet) families() []family {
	var all []family
	index := map[string]int{}
	numbers := make([]int, len(s.names))
	for _, column := range s.free(func(int) bool { return true }) {
		name := s.names[column]
		runs := digitRun().FindAllStringIndex(name, -1)
		if len(runs) == 0 {
			continue
		}
		from, to := runs[len(runs)-1][0], runs[len(runs)-1][1]
		numbers[column], _ = strconv.Atoi(name[from:to]) // Too large a number sorts last.
		key := nameKey(name[:from] + name[to:])
		if _, ok := index[key]; !ok {
			index[key] = len(all)
			all = append(all, family{key: key})
		}
		all[index[key]].columns = append(all[index[key]].columns, column)
	}
	for _, each := range all {
		slices.SortStableFunc(each.columns, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	}
	return slices.DeleteFunc(all, func(each family) bool { return len(each.columns) < 2 })
}

// numberedSteps takes the family that the user named or, if they named none,
// the one whose name says that it holds steps.
func (s *columnSet) numberedSteps(name string) []int {
	keys := strings.Fields("step steps event action text sentence steptext")
	if name != "" {
		keys = []string{nameKey(name)}
	}
	return s.takeFamily(slices.DeleteFunc(s.families(), func(each family) bool { return !slices.Contains(keys, each.key) }))
}

// guessSteps takes the only family. If the layout is known to be wide and
// there is none, it takes every column that is left.
func (s *columnSet) guessSteps(wide bool) []int {
	all := s.families()
	if len(all) == 0 && wide {
		return s.free(func(int) bool { return true })
	}
	// Without a header, a row that starts 1,2 would pass for a family.
	return s.takeFamily(slices.DeleteFunc(all, func(each family) bool {
		return each.key == "" && len(each.columns) < 3 && !wide
	}))
}

func (s *columnSet) takeFamily(candidates []family) []int {
	if len(candidates) == 0 {
		return nil
	}
	if len(candidates) > 1 {
		s.fail("the steps could be in the columns from %s or from %s: give the names' common part with %s",
			quote(s.names[candidates[0].columns[0]]), quote(s.names[candidates[1].columns[0]]), textRole().option)
	}
	columns := candidates[0].columns
	for i, column := range columns {
		s.taken[column] = true
		if i > 0 && s.keys[column] == s.keys[columns[i-1]] {
			s.fail("two columns are named %s: rename one", quote(s.names[column]))
		}
	}
	return columns
}
