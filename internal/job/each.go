package job

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Each calls work for 0 to n-1 on so many cores, or at 0 on all, until one call
// fails or ctx ends. Each call is told its share of the cores, or 0 if there is
// no limit, so that the last few leave none idle. Progress, if not nil, is told
// how many have finished, never twice at a time.
func Each(ctx context.Context, n, cores int, work func(ctx context.Context, i, cores int) error, progress func(done, total int)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(cores, runtime.GOMAXPROCS(0)))
	var mu sync.Mutex
	finished := 0
	for i := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := work(ctx, i, min(cores, max(1, cores/n))); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if finished++; progress != nil {
				progress(finished, n)
			}
			return nil
		})
	}
	return group.Wait()
}
