package roles

import (
	"cmp"
	"maps"
	"slices"
)

// A counter counts strings.
type counter map[string]int

// ranked returns the strings by falling count, and then by name.
func (c counter) ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
}

func (c counter) commonest(n int) []string { return c.ranked()[:min(n, len(c))] }
