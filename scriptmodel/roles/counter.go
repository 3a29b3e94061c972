package roles

import (
	"cmp"
	"maps"
	"slices"
)

// A counter counts strings.
type counter map[string]int

// commonest returns up to n of the strings, by falling count and then by name.
func (c counter) commonest(n int) []string {
	names := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
	return names[:min(n, len(names))]
}
