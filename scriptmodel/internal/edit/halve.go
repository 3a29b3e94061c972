package edit

import (
	"cmp"
	"slices"
)

// halve parts steps in two by spherical 2-means, from the best of a few starts.
// The smaller part comes last, and is empty if the steps are all alike.
func (s *space) halve(steps []int) (larger, smaller []int) {
	const starts, rounds = 5, 6
	larger = steps
	whole := s.sum(steps)
	best := whole.length() * (1 + 1e-9)
	for _, seed := range sample(s.byLikeness(steps), starts) {
		parts := [2][]int{steps, {seed}}
		sums := [2]profile{slices.Clone(whole), s.sum(parts[1])}
		for range rounds {
			lean := s.likenesses(sums[0].scaled(1), steps)
			s.hold(sums[1].scaled(1))
			moved := parts[1]
			parts = [2][]int{}
			for k, i := range steps {
				if s.like(s.steps[i]) > lean[k] {
					parts[1] = append(parts[1], i)
				} else {
					parts[0] = append(parts[0], i)
				}
			}
			if sums = [2]profile{s.sum(parts[0]), s.sum(parts[1])}; slices.Equal(moved, parts[1]) {
				break
			}
		}
		if fit := sums[0].length() + sums[1].length(); fit > best {
			best, larger, smaller = fit, parts[0], parts[1]
		}
	}
	if len(smaller) > len(larger) {
		return smaller, larger
	}
	return larger, smaller
}

// byLikeness sorts a copy of some steps, the most typical of them first.
func (s *space) byLikeness(steps []int) []int {
	like, order := s.likenesses(s.centre(steps), steps), make([]int, len(steps))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(like[b], like[a]) })
	for j, k := range order {
		order[j] = steps[k]
	}
	return order
}
