package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/results"
)

// A session is one call of Run.
type session struct {
	Harness
	resolved *resolved

	mu    sync.Mutex
	study *results.Study
	store *results.Store // nil if nothing is stored
}

// forgetCrashes makes them missing. A record that then succeeds takes their place.
func (s *session) forgetCrashes() {
	s.study.Runs = slices.DeleteFunc(s.study.Runs, func(run results.Run) bool { return run.Error != "" && s.canRun(run.Key) })
	s.study.Landscapes = slices.DeleteFunc(s.study.Landscapes, func(l results.Landscape) bool {
		return l.Error != "" && s.resolved.tasks[l.Task] != nil
	})
}

// canRun is false for a program that only the stored plan names.
func (s *session) canRun(key results.Key) bool {
	return s.resolved.tasks[key.Task] != nil && s.resolved.algorithms[key.Algorithm] != nil
}

func (s *session) survey(ctx context.Context) error {
	var tasks []*Task
	for _, planned := range s.study.Tasks {
		if task := s.resolved.tasks[planned.ID]; task != nil && s.study.Landscape(task.ID) == nil {
			tasks = append(tasks, task)
		}
	}
	if s.resolved.Walks == 0 || s.Shard.Index > 0 {
		return nil
	}
	tick := progress.Stage(s.Progress, "walks", len(tasks)*s.study.Walks)
	for _, task := range tasks {
		landscape, _ := s.landscape(ctx, task, &s.study.Manifest, tick)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if s.store != nil {
			if err := s.store.AddLandscape(landscape); err != nil {
				return err
			}
		}
		s.study.Landscapes = append(s.study.Landscapes, landscape)
	}
	return nil
}

func (s *session) search(ctx context.Context) error {
	planned := map[string]results.Task{}
	for _, task := range s.study.Tasks {
		planned[task.ID] = task
	}
	keys := slices.DeleteFunc(s.study.Pending(s.Shard), func(key results.Key) bool { return !s.canRun(key) })
	// All tasks advance together, so that the time left can be judged from the time
	// spent, and an interrupted study has something to say of each.
	slices.SortStableFunc(keys, func(a, b results.Key) int {
		return cmp.Compare((a.Number-1)*planned[b.Task].Runs, (b.Number-1)*planned[a.Task].Runs)
	})

	tick := progress.Stage(s.Progress, "runs", len(keys))
	return parallel.Do(ctx, s.Workers, len(keys), func(ctx context.Context, i int) error {
		run := s.resolved.run(ctx, keys[i], planned[keys[i].Task].Budget)
		if run.Error != "" && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		defer tick()
		return s.keep(run)
	})
}

func (r *resolved) run(ctx context.Context, key results.Key, budget int) results.Run {
	task, seed := r.tasks[key.Task], r.Seed
	outcome, err := algorithms.Run(ctx, r.algorithms[key.Algorithm].Source, task, algorithms.Settings{
		Budget:       budget,
		InstanceSeed: task.InstanceSeed(seed, key.Number),
		SearchSeed:   draw.Seed(seed, "search", key.Task, key.Algorithm, key.Number),
	})
	run := results.Run{Key: key, Evaluations: outcome.Evaluations, Solved: outcome.Solved, Trace: make([][2]float64, len(outcome.Trace))}
	for i, improvement := range outcome.Trace {
		run.Trace[i] = [2]float64{float64(improvement.Evaluation), improvement.Fitness}
	}
	if len(outcome.Trace) > 0 {
		var unwritable error
		run.Genome, unwritable = task.Space().Encode(outcome.Best)
		err = errors.Join(err, unwritable)
	}
	if err != nil {
		run.Solved, run.Error = false, cmp.Or(err.Error(), "an error with no message")
	}
	return run
}

func (s *session) keep(run results.Run) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.store != nil {
		if err := s.store.AddRun(run); err != nil {
			return err
		}
		run.Genome = nil
	}
	s.study.Runs = append(s.study.Runs, run)
	return nil
}
