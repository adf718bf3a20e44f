// Package parallel shares numbered jobs among workers.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Do runs jobs 0 to n-1, starting them in order, until one fails or the context ends.
// Zero workers means one for each core.
func Do(ctx context.Context, workers, n int, job func(ctx context.Context, i int) error) error {
	return Workers(ctx, workers, n, func(ctx context.Context, jobs iter.Seq[int]) error {
		for i := range jobs {
			if err := job(ctx, i); err != nil {
				return err
			}
		}
		return nil
	})
}

// Workers is Do for workers that have state of their own. It calls work once on each
// worker's goroutine, with the jobs that fall to that worker.
func Workers(ctx context.Context, workers, n int, work func(ctx context.Context, jobs iter.Seq[int]) error) error {
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(Count(workers), n) {
		group.Go(func() error {
			var interrupted error
			jobs := func(yield func(int) bool) {
				for {
					i := int(taken.Add(1)) - 1
					if i >= n {
						return
					}
					interrupted = context.Cause(ctx)
					if interrupted != nil || !yield(i) {
						return
					}
				}
			}
			if err := work(ctx, jobs); err != nil {
				return err
			}
			return interrupted
		})
	}
	return group.Wait()
}

// Count returns the workers that a setting stands for.
func Count(workers int) int {
	if workers < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return workers
}
