package slurm

import (
	"context"
	"errors"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results"
)

// register stores a plan's study in the harness's folder. It returns the plan as a file
// that leaves nothing to defaults, and the shards that have work left.
func register(
	ctx context.Context, h bench.Harness, plan bench.Plan, shards int,
) (planFile []byte, unfinished []int, err error) {
	h.Shard = results.Shard{Count: shards}
	manifest, err := h.Resolve(ctx, plan)
	if err != nil {
		return nil, nil, err
	}
	err = results.Register(h.Dir, manifest, h.Resume)
	if errors.As(err, new(results.Conflict)) {
		return nil, nil, usage.Wrap(err)
	}
	if err != nil {
		return nil, nil, err
	}
	study, err := results.Read(h.Dir)
	if err != nil {
		return nil, nil, err
	}
	planFile, err = bench.PlanOf(manifest).TOML()
	return planFile, study.Unfinished(shards), err
}
