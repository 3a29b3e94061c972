package job

import (
	"fmt"
	"strconv"
	"strings"
)

// Shard returns one machine's part of the work. For "2/8" that is every 8th item
// from the 2nd on, and for "" all of them.
func Shard[T any](items []T, shard string) (own []T, err error) {
	if shard == "" {
		return items, nil
	}
	before, after, _ := strings.Cut(shard, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	switch {
	case indexErr != nil || countErr != nil:
		return nil, fmt.Errorf("the shard %q is not written as I/N, such as 2/8", shard)
	case index < 1 || index > count:
		return nil, fmt.Errorf("there is no shard %d/%d: I/N counts I from 1 to N", index, count)
	}
	for i, item := range items {
		if i%count == index-1 {
			own = append(own, item)
		}
	}
	return own, nil
}
