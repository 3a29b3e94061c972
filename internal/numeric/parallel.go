package numeric

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InParallel calls job for 0 to n-1, on at most so many workers; 0 means all cores.
func InParallel(workers, n int, job func(i int)) {
	var group errgroup.Group
	group.SetLimit(cmp.Or(workers, runtime.GOMAXPROCS(0)))
	for i := range n {
		group.Go(func() error {
			job(i)
			return nil
		})
	}
	_ = group.Wait() // no job fails
}
