package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// An AnswerQuery picks runs of the study in a harness's Dir.
type AnswerQuery struct {
	// Task names the task on which to score the answers: one of the study's, or a variant.
	Task string
	// From is the label of the study's task whose runs are wanted. If it is empty, that is
	// the one with the Task's name and the nearest parameters.
	From string
	// Algorithm is a label or a name, and Run a number. Left out, they stand for any.
	Algorithm string
	Run       int
	// All asks for every run that fits, in the order of the plan, and not only for the best.
	All bool
}

// A StoredAnswer is the answer of a stored run, and the instance on which it was found.
type StoredAnswer struct {
	// Task and Algorithm are labels.
	Task, Algorithm string
	Run             int
	Genome          functions.Batch
	InstanceSeed    uint64
	// Outdated says that the run was on this very task, which now gives another fitness.
	Outdated bool
	// Infeasible says that the run has no answer, and the Genome is only its closest.
	Infeasible bool
}

// StoredAnswers returns the task that a query names, and the answers that it picks.
func StoredAnswers(ctx context.Context, h bench.Harness, q AnswerQuery) (*bench.ResolvedTask, []StoredAnswer, error) {
	study, err := store.Read(h.Dir)
	if err != nil {
		return nil, nil, err
	}
	task, err := namedTask(ctx, h, &study.Manifest, q.Task)
	if err != nil {
		return nil, nil, err
	}
	contest, err := sourceContest(analysis.New(study).Contests, task, q.From)
	if err != nil {
		return nil, nil, usage.Wrap(err)
	}
	if contest.Task.Name == task.Name && contest.Task.Own != task.Own {
		return nil, nil, usage.Errorf("the study's task %s is not the one here: one is built in, and the other your own",
			contest.Task.Label)
	}
	same := contest.Task.Same(task.Identity)
	if same && contest.Task.Digest != task.Digest {
		return nil, nil, usage.Errorf("the definition of task %s has changed since the study: "+
			"its script, bounds or goal differ", task.Label)
	}
	keys, err := pickRuns(h, contest, q)
	if err != nil {
		return nil, nil, usage.Wrap(err)
	}
	runs, err := store.ReadRuns(h.Dir, func(key record.Key) bool { return slices.Contains(keys, key) })
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(runs, func(a, b record.Run) int { return slices.Index(keys, a.Key) - slices.Index(keys, b.Key) })

	task.SeedKey = contest.Task.SeedKey // a variant meets the instances that the runs met
	var answers []StoredAnswer
	for _, run := range runs {
		genome, err := decodeAnswer(task, run)
		if err != nil {
			return nil, nil, usage.Wrap(err)
		}
		answer := StoredAnswer{
			Task: contest.Task.Label, Algorithm: study.Algorithm(run.Algorithm).Label, Run: run.Number,
			Genome: genome, InstanceSeed: instanceSeed(task, study.Seed, &run), Infeasible: run.Violation > 0,
		}
		answer.Outdated = same && !contest.Noisy && isOutdated(task, answer, run)
		answers = append(answers, answer)
	}
	return task, answers, nil
}

// instanceSeed returns that of the instance which a stored run met. A variant of a suite's task that names its own
// instances has the one that the run would have met there.
func instanceSeed(task *bench.ResolvedTask, studySeed uint64, run *record.Run) uint64 {
	namesInstances := slices.ContainsFunc(task.Parameters, func(p record.Parameter) bool {
		return (p.Key == record.InstanceKey || p.Key == record.InstancesKey) && !p.AtDefault()
	})
	if _, isSuite := task.Source.(functions.Suite); isSuite && !namesInstances {
		return uint64(run.Instance)
	}
	return task.InstanceSeed(studySeed, run.Number)
}

// namedTask lets a label of the study stand for its task, if the harness knows that by name.
func namedTask(ctx context.Context, h bench.Harness, m *record.Manifest, text string) (*bench.ResolvedTask, error) {
	for _, task := range m.Tasks {
		if task.Label == text && h.Lookup(task.AsTyped()) != nil {
			return h.Task(ctx, task.AsTyped())
		}
	}
	return h.Task(ctx, text)
}

// isOutdated reports whether a run's answer now has another fitness. It needs evidence: a task that
// fails now, or that does not repeat itself, may be as it was.
func isOutdated(task *bench.ResolvedTask, answer StoredAnswer, run record.Run) bool {
	// Another processor or library may round differently.
	const tolerance = 1e-12
	fitness, feasible := run.Best()
	stored := append([]float64{fitness}, run.Constraints...)
	outdated := false
	err := trial.On(task, answer.InstanceSeed, func(instance trial.Instance) error {
		now, err := instance.Score(answer.Genome.At(0))
		if !feasible {
			stored[0] = now[0] // the fitness of a closest genome is not kept
		}
		agree := func(a, b float64) bool { return scalar.EqualWithinRel(a, b, tolerance) }
		if err != nil || slices.EqualFunc(now, stored, agree) {
			return err
		}
		again, err := instance.Score(answer.Genome.At(0))
		outdated = slices.Equal(again, now)
		return err
	})
	return outdated && err == nil
}

// sourceContest returns the contest with a label, or else the one nearest to a task.
func sourceContest(contests []*analysis.Contest, task *bench.ResolvedTask, label string) (*analysis.Contest, error) {
	var all, nearest []string
	var found *analysis.Contest
	least := 0
	for _, c := range contests {
		all = append(all, c.Task.Label)
		if c.Task.Label == label {
			return c, nil
		}
		related := c.Task.Name == task.Name && c.Task.Command == task.Command
		if label != "" || !related || c.Task.Bits != task.Space().Bits || c.Task.Genes() != task.Space().Genes() {
			continue
		}
		switch differences := task.Differences(c.Task.Identity); {
		case found == nil || differences < least:
			found, least, nearest = c, differences, []string{c.Task.Label}
		case differences == least:
			nearest = append(nearest, c.Task.Label)
		}
	}
	switch {
	case found == nil:
		return nil, fmt.Errorf("the study has no task %s, nor a variant with its genes; choose %s",
			cmp.Or(label, task.Label), words.Or(words.Shortened(all)))
	case len(nearest) > 1:
		return nil, fmt.Errorf("%s may be a variant of %s; choose one with --from", task.Label, words.Or(nearest))
	}
	return found, nil
}

func pickRuns(h bench.Harness, c *analysis.Contest, q AnswerQuery) (keys []record.Key, err error) {
	named, _ := h.Algorithm(q.Algorithm) // it may be a label
	labelled := slices.ContainsFunc(c.Entries, func(e *analysis.Entry) bool { return e.Algorithm.Label == q.Algorithm })
	var runs []*record.Run
	var labels []string
	for _, e := range c.Ran() {
		a := e.Algorithm
		labels = append(labels, a.Label)
		if q.Algorithm == "" || a.Label == q.Algorithm ||
			!labelled && (a.ID == q.Algorithm || named != nil && a.Same(named.Identity)) {
			runs = append(runs, e.Runs...)
		}
	}
	runs = slices.DeleteFunc(runs, func(run *record.Run) bool {
		return q.Run != 0 && run.Number != q.Run || q.All && !run.HasValues()
	})
	if len(runs) == 0 {
		return nil, fmt.Errorf("%s has no such run on %s; choose a run from 1 to %d of %s",
			h.Dir, c.Task.Label, c.Task.Runs, words.Or(words.Shortened(labels)))
	}
	if !q.All {
		runs = []*record.Run{slices.MaxFunc(runs, c.Compare)}
	}
	for _, run := range runs {
		keys = append(keys, run.Key)
	}
	return keys, nil
}

func decodeAnswer(task *bench.ResolvedTask, run record.Run) (functions.Batch, error) {
	text := store.AnswerText(&run)
	if text == nil {
		return functions.Batch{}, fmt.Errorf("run %d has no genome: it crashed, or found no finite fitness", run.Number)
	}
	return task.Space().Decode(text)
}
