package roles

import (
	"slices"
	"strings"
)

// A counter counts strings.
type counter map[string]int

// commonest returns up to n of the strings, by falling count and then by name.
func (c counter) commonest(n int) []string {
	names := make([]string, 0, len(c))
	for name := range c {
		names = append(names, name)
	}
	slices.SortFunc(names, func(a, b string) int {
		if c[a] != c[b] {
			return c[b] - c[a]
		}
		return strings.Compare(a, b)
	})
	return names[:min(n, len(names))]
}
