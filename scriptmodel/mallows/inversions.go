package mallows

import (
	"errors"
	"fmt"
	"slices"
)

// Inversions returns the K-1 inversion counts of order, which must list each
// of the items 0 to K-1 once, first to last.
func Inversions(order []int) ([]int, error) {
	if len(order) == 0 {
		return nil, errors.New("mallows: the order is empty")
	}
	counts := make([]int, len(order))
	seen := make([]bool, len(order))
	for place, item := range order {
		if item < 0 || item >= len(order) {
			return nil, fmt.Errorf("mallows: item %d is not between 0 and %d", item, len(order)-1)
		}
		if seen[item] {
			return nil, fmt.Errorf("mallows: item %d occurs twice", item)
		}
		seen[item] = true
		for _, earlier := range order[:place] {
			if earlier > item {
				counts[item]++
			}
		}
	}
	return counts[:len(order)-1], nil
}

// Order returns the ordering that has the given inversion counts. It undoes
// [Inversions].
func Order(inversions []int) ([]int, error) {
	for item, count := range inversions {
		if higher := len(inversions) - item; count < 0 || count > higher {
			return nil, fmt.Errorf("mallows: item %d has %d inversions, not between 0 and %d", item, count, higher)
		}
	}
	return arrange(inversions), nil
}

// arrange inserts the items from the highest down, so that an item's count is
// its place among those already there.
func arrange(inversions []int) []int {
	order := append(make([]int, 0, len(inversions)+1), len(inversions))
	for item, count := range slices.Backward(inversions) {
		order = slices.Insert(order, count, item)
	}
	return order
}
