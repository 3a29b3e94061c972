package job_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/internal/job"
)

func TestEachItemBelongsToOneShard(t *testing.T) {
	items := []int{0, 1, 2, 3, 4, 5, 6}
	for count := 1; count < 10; count++ {
		var all []int
		for index := 1; index <= count; index++ {
			own, _ := job.Shard(items, fmt.Sprintf("%d/%d", index, count))
			all = append(all, own...)
		}
		if slices.Sort(all); !slices.Equal(all, items) {
			t.Errorf("%d shards hold %v", count, all)
		}
	}
	for _, shard := range []string{"2", "0/2", "3/2", "1/0", "-1/2", "1/2/3", "a/b"} {
		if _, err := job.Shard(items, shard); err == nil {
			t.Errorf("%q was taken for a shard", shard)
		}
	}
}
