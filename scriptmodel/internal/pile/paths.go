package pile

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Path is some events in order, with the number of write-ups that take it.
type Path struct {
	Events []int
	ESDs   int
}

// Paths returns the ways through the main events, the commonest first. A main event is one
// that half of some variant's write-ups have. A path has each where it first occurs.
func (v *Variants) Paths() []Path {
	main := make([]bool, len(v.script.Events)+1)
	for e := range main {
		main[e] = slices.ContainsFunc(v.All, func(own Variant) bool { return own.Shares[e] >= script.OptionalBelow })
	}
	var row vector
	return v.countPaths(func(path, sequence []int) []int {
		row = eventsOf(row, sequence)
		for _, c := range row {
			if main[c.Index] {
				path = append(path, c.Index)
			}
		}
		return path
	})
}

// Endings returns each last event as a path of its own, the commonest first.
func (v *Variants) Endings() []Path {
	return v.countPaths(func(path, sequence []int) []int {
		for _, e := range slices.Backward(sequence) {
			if e != script.None {
				return append(path, e)
			}
		}
		return path
	})
}

// countPaths counts what appendPath makes of each write-up's events.
func (v *Variants) countPaths(appendPath func(path, sequence []int) []int) (paths []Path) {
	var keys numeric.Numbering[string]
	var path []int
	var key []byte
	for _, sequence := range v.script.Sequences() {
		path = appendPath(path[:0], sequence)
		key = numeric.AppendKey(key[:0], path)
		i := keys.Add(string(key))
		if i == len(paths) {
			paths = append(paths, Path{Events: slices.Clone(path)})
		}
		paths[i].ESDs++
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return b.ESDs - a.ESDs })
	return paths
}
