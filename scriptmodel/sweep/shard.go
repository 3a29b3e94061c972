package sweep

import (
	"fmt"
	"strconv"
	"strings"
)

// A Shard is part Index, from 1, of the Count parts into which a plan's fits
// are dealt in turn. The zero Shard is the whole plan.
type Shard struct{ Index, Count int }

// ParseShard reads a shard written as "2/8".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil {
		return Shard{}, fmt.Errorf("the shard %q is not written as I/N, such as 2/8", text)
	}
	shard := Shard{index, count}
	return shard, shard.validate()
}

func (s Shard) validate() error {
	if s.Index < 1 || s.Index > s.Count {
		return fmt.Errorf("there is no shard %d/%d: I/N counts I from 1 to N", s.Index, s.Count)
	}
	return nil
}

func (s Shard) holds(fit int) bool { return fit%s.Count == s.Index-1 }
