package sweep

import (
	"fmt"
	"strconv"
	"strings"
)

// A shard is part index, from 1, of the count parts into which a plan's fits are dealt in turn.
type shard struct{ index, count int }

func parseShard(text string) (shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	switch {
	case indexErr != nil || countErr != nil:
		return shard{}, fmt.Errorf("the shard %q is not written as I/N, such as 2/8", text)
	case index < 1 || index > count:
		return shard{}, fmt.Errorf("there is no shard %d/%d: I/N counts I from 1 to N", index, count)
	}
	return shard{index, count}, nil
}

func (s shard) holds(fit int) bool { return fit%s.count == s.index-1 }
