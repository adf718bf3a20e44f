package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// mostRescored is the most stored runs of a task whose best genomes are scored again.
const mostRescored = 16

// checkStoredRuns looks for the changes that fingerprints miss. A change may lie nearer the
// optimum than a fingerprint's short search gets, and a study in format 1 has no fingerprints.
func (h Harness) checkStoredRuns(ctx context.Context, r *resolvedPlan, study *record.Study, changes *changeList) error {
	var contests []*analysis.Contest
	wanted := map[record.Key]bool{}
	for _, c := range analysis.New(study).Contests {
		planned := r.Task(c.Task.ID)
		if planned == nil || changes.has(record.TaskKind, planned.ID) {
			continue
		}
		if !planned.Fingerprint.Noisy && !c.Noisy {
			contests = append(contests, c)
		}
		for _, run := range runsToRescore(c) {
			wanted[run.Key] = true
		}
	}
	runs, err := record.ReadRuns(h.Dir, func(key record.Key) bool { return wanted[key] })
	if err != nil {
		return err
	}
	ofTask := map[string][]record.Run{}
	for _, run := range runs {
		ofTask[run.Task] = append(ofTask[run.Task], run)
	}
	for _, stored := range study.Tasks {
		how := r.rescore(ctx, ofTask[stored.ID])
		if how == "" {
			continue
		}
		if err := changes.add(record.Change{Kind: record.TaskKind, Stored: stored.Identity, How: how}); err != nil {
			return err
		}
	}
	changed := func(c *analysis.Contest) bool { return changes.has(record.TaskKind, c.Task.ID) }
	contests = slices.DeleteFunc(contests, changed)
	return errors.Join(r.replayStoredRuns(ctx, contests, changes), context.Cause(ctx))
}

// rescore returns how some stored runs of one task show that it has changed, or "" if they do not.
func (r *resolvedPlan) rescore(ctx context.Context, runs []record.Run) string {
	if len(runs) == 0 {
		return ""
	}
	task, scale := r.tasks[runs[0].Task], r.Task(runs[0].Task).Fingerprint
	if runs[0].Noisy {
		if task.testsAsStored(ctx, r.Seed, runs) {
			return ""
		}
		return ": the answers of stored runs now have another mean fitness"
	}
	for _, run := range runs {
		if !scale.Noisy && !task.scoresAsStored(ctx, r.Seed, run, scale) {
			return fmt.Sprintf(": the best genome of stored run %d now has another fitness", run.Number)
		}
	}
	return ""
}

// runsToRescore returns runs that are evenly spread from a task's best to its worst.
func runsToRescore(c *analysis.Contest) (chosen []*record.Run) {
	var runs []*record.Run
	for _, e := range c.Entries {
		runs = append(runs, e.Runs...)
	}
	runs = slices.DeleteFunc(runs, func(run *record.Run) bool { return run.Crashed() || len(run.Trace) == 0 })
	slices.SortStableFunc(runs, func(a, b *record.Run) int { return c.Compare(b, a) })
	n := min(len(runs), mostRescored)
	for i := range n {
		chosen = append(chosen, runs[i*len(runs)/n])
	}
	return chosen
}

// scoresAsStored is false only on evidence. A task that now crashes can add no wrong record.
func (t *ResolvedTask) scoresAsStored(
	ctx context.Context, studySeed uint64, run record.Run, scale record.TaskFingerprint,
) bool {
	genome, undecoded := t.space.Decode(run.Genome)
	if undecoded != nil {
		return true
	}
	now, err := t.fingerprint(ctx, t.InstanceSeed(studySeed, run.Number), []functions.Genome{genome.At(0)})
	if err != nil || now.Noisy {
		return true
	}
	if len(now.Values[0]) == 0 {
		return scale.Flaky
	}
	best, _ := run.Best()
	return scale.SameFitness(best, now.Values[0][0])
}

// replayStoredRuns replays one run of each of the user's algorithms that has no stored fingerprint.
func (r *resolvedPlan) replayStoredRuns(ctx context.Context, contests []*analysis.Contest, changes *changeList) error {
	replayed := map[string]bool{}
	for _, c := range contests {
		for _, e := range c.Ran() {
			stored, run := e.Algorithm, e.Runs[0]
			code := r.algorithms[stored.ID]
			if code == nil || code.builtin || stored.Fingerprint.Space != "" || run.Crashed() || replayed[stored.ID] ||
				changes.has(record.AlgorithmKind, stored.ID) {
				continue
			}
			replayed[stored.ID] = true
			if r.replaysAsStored(ctx, run) {
				continue
			}
			how := fmt.Sprintf(": its stored run %d on %s now goes another way", run.Number, c.Task.Label)
			if err := changes.add(record.Change{Kind: record.AlgorithmKind, Stored: stored.Identity, How: how}); err != nil {
				return err
			}
		}
	}
	return nil
}

// replaysAsStored is false if two replays agree with each other, but not with the record.
func (r *resolvedPlan) replaysAsStored(ctx context.Context, run *record.Run) bool {
	var stored []algorithms.Improvement
	for _, point := range run.Trace {
		if point[0] <= longestReplay {
			stored = append(stored, algorithms.Improvement{Evaluation: int(point[0]), Fitness: point[1]})
		}
	}
	first, err := r.replay(ctx, run.Key)
	if err != nil || slices.Equal(first, stored) {
		return true
	}
	second, err := r.replay(ctx, run.Key)
	return err != nil || !slices.Equal(first, second)
}

func (r *resolvedPlan) replay(ctx context.Context, key record.Key) ([]algorithms.Improvement, error) {
	start := startOf{r.algorithms[key.Algorithm].Source}
	outcome, err := algorithms.Run(ctx, start, r.tasks[key.Task], r.settings(key))
	return outcome.Trace, err
}

// startOf is an algorithm that is told its whole budget, but stopped after longestReplay evaluations.
type startOf struct{ algorithms.Algorithm }

func (s startOf) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	return s.Algorithm.Search(ctx, wholeBudget{algorithms.Limit(objective, longestReplay), objective}, rng)
}

type wholeBudget struct {
	algorithms.Objective
	whole algorithms.Objective
}

func (w wholeBudget) Remaining() int { return w.whole.Remaining() }
