package parallel

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
)

func TestWorkersDoEachJobOnce(t *testing.T) {
	done := make([]int, 100)
	var started atomic.Int64
	err := Workers(t.Context(), 3, len(done), func(_ context.Context, jobs iter.Seq[int]) error {
		started.Add(1)
		for i := range jobs {
			done[i]++
		}
		return nil
	})
	if err != nil || started.Load() != 3 || slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Errorf("%d workers did %v: %v", started.Load(), done, err)
	}
}

func TestAFailureOrAnEndedContextStopsTheJobs(t *testing.T) {
	cause := errors.New("stop")
	for _, fail := range []bool{false, true} {
		ctx, cancel := context.WithCancelCause(t.Context())
		last := 0
		err := Do(ctx, 1, 10, func(_ context.Context, i int) error {
			last = i
			if i == 4 && fail {
				return cause
			}
			if i == 4 {
				cancel(cause)
			}
			return nil
		})
		cancel(nil)
		if !errors.Is(err, cause) || last != 4 {
			t.Errorf("stopped after job %d with %v", last, err)
		}
	}
}
