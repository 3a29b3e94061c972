package corpus

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var digitRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+`) })

// remark matches what follows the number in "1st", "Step 1 (optional)" and
// "Step 1: what comes first?".
var remark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([0-9])(?:(?:st|nd|rd|th)\b|\s*\([^)]*\)|: .*)`) })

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
		name := remark().ReplaceAllString(s.names[column], "$1")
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
	keys := strings.Fields("step steps event action text sentence steptext answerstep answerevent")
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
	// Microsoft Forms and pandas leave the first of like names without a number.
	columns := append(s.free(func(i int) bool { return s.keys[i] == candidates[0].key }), candidates[0].columns...)
	for i, column := range columns {
		s.taken[column] = true
		if i > 0 && s.keys[column] == s.keys[columns[i-1]] {
			s.fail("two columns are named %s: rename one", quote(s.names[column]))
		}
	}
	return columns
}
