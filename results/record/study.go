package record

import (
	"encoding/json"
	"math"
	"slices"
	"sort"

	"github.com/peakbench/peakbench/internal/stats"
)

// A Study is a manifest and the records that it has so far.
type Study struct {
	Manifest
	Landscapes []Landscape
	Runs       []Run

	// Joined says that the records come from several folders.
	Joined bool
	// Omissions name what was read but cannot be reported. They are never stored.
	Omissions []Omission
}

// A Landscape is the record of a task's walks, the forecast made from them, and its probe.
type Landscape struct {
	Task     string                    `json:"task"`
	Walks    int                       `json:"walks"`
	Measures map[string]stats.Estimate `json:"measures,omitempty"`
	Class    string                    `json:"class,omitempty"`
	Forecast string                    `json:"forecast,omitempty"`
	// Probe is nil in a study that is older than the probes, and for walks from a file.
	Probe *Probe `json:"probe,omitempty"`
	Failure
}

// A Key identifies a run: a task and an algorithm by ID, and a number from 1.
type Key struct {
	Task      string `json:"task"`
	Algorithm string `json:"algorithm"`
	Number    int    `json:"run"`
}

// A Run is the record of one finished search.
type Run struct {
	Key
	// Instance is a suite's own number, or else counts the instances that the study drew.
	Instance    int `json:"instance"`
	Evaluations int `json:"evaluations"`
	// FailedEvaluations counts those that gave no finite fitness. It is nil if that is not known.
	FailedEvaluations *int `json:"failed_evaluations,omitempty"`
	Solved            bool `json:"solved"`
	// Trace has the evaluation and the fitness of each improvement. Only feasible genomes count.
	Trace [][2]float64 `json:"trace"`
	// Violation is above 0 if the run ended with no feasible genome. It is that of the Closest.
	Violation float64 `json:"violation,omitempty"`
	// Approach has the evaluation and the violation of each improvement before the first feasible genome.
	Approach [][2]float64 `json:"approach,omitempty"`
	// Constraints are the inequalities and then the equalities of the answer, or else of the Closest.
	// In a noisy run they are the means of fresh values.
	Constraints []float64 `json:"constraints,omitempty"`
	// Noisy says that the run went on past the target, and that Solved goes by Test.
	Noisy bool `json:"noisy,omitempty"`
	// Test is the answer's held-out score, or in a noisy run its mean fresh fitness.
	Test *float64 `json:"test,omitempty"`
	// TestRange has the lowest and the highest fresh fitness of a noisy run.
	TestRange *[2]float64 `json:"test_range,omitempty"`
	// TestFailed says that the test gave no finite score, which counts as the worst.
	TestFailed bool `json:"test_failed,omitempty"`
	// Planned says that the algorithm looked at its budget, or may have. The start of such a
	// run is not the run that a smaller budget would have given.
	Planned bool `json:"planned,omitempty"`
	// Log is set for a run from another tool's files, which may lack some improvements.
	Log *Log `json:"-"`
	// Decisions are those of an algorithm that chooses among others.
	Decisions []Decision `json:"decisions,omitempty"`
	// Continues marks the record of an optimization, which may have stopped early and be continued by another.
	Continues bool `json:"continues,omitempty"`
	// Accepted is the sum of its task's and its algorithm's Accepted when the run was made.
	Accepted int `json:"accepted,omitempty"`
	Failure

	// Genome is the best one, and Answer the one that a noisy run named in its place. A run with a
	// Violation has only the Closest. All stay on disk when a study is stored.
	Genome  json.RawMessage `json:"genome,omitempty"`
	Answer  json.RawMessage `json:"answer,omitempty"`
	Closest json.RawMessage `json:"closest,omitempty"`
}

// A Log says what another tool's files know of a run, if they lack some of its improvements.
// Elsewhere the run's trace is only a bound: its best may have been better, and it may have
// reached a target sooner.
type Log struct {
	// Known has the first and the last evaluation of each stretch in which the best fitness
	// is exact, in rising order.
	Known [][2]int
	// Targets are those whose first hit was always logged, from the easiest to the hardest.
	Targets []float64
}

// Best returns the best fitness of the run, if any was finite.
func (r *Run) Best() (fitness float64, found bool) {
	if len(r.Trace) == 0 {
		return 0, false
	}
	return r.Trace[len(r.Trace)-1][1], true
}

// BestBy returns the best fitness within some evaluations, if any was finite by then.
func (r *Run) BestBy(evaluations float64) (fitness float64, found bool) {
	return lastBy(r.Trace, evaluations)
}

// ViolationBy returns the least violation within some evaluations: 0 once a genome was feasible, and
// +Inf if none had values.
func (r *Run) ViolationBy(evaluations float64) float64 {
	if _, feasible := r.BestBy(evaluations); feasible {
		return 0
	}
	if r.Violation > 0 && evaluations >= float64(r.Evaluations) {
		return r.Violation
	}
	if violation, found := lastBy(r.Approach, evaluations); found {
		return violation
	}
	return math.Inf(1)
}

func lastBy(improvements [][2]float64, evaluations float64) (value float64, found bool) {
	n := sort.Search(len(improvements), func(i int) bool { return improvements[i][0] > evaluations })
	if n == 0 {
		return 0, false
	}
	return improvements[n-1][1], true
}

// Feasible reports whether the run has a result: it did not crash, and found a genome that has a
// fitness and meets any constraints.
func (r *Run) Feasible() bool { return len(r.Trace) > 0 && !r.Crashed() }

// HasValues reports whether the run has a best genome or a closest one.
func (r *Run) HasValues() bool { return len(r.Trace) > 0 || r.Violation > 0 }

// Untested reports whether a noisy run lacks the fresh evaluations of its answer, as an
// optimization does that was interrupted.
func (r *Run) Untested() bool { return r.Noisy && r.Test == nil && r.TestRange == nil && !r.TestFailed }

// An Omission is a task, an algorithm or a pair of them, by label, that a report leaves out.
type Omission struct{ Task, Algorithm, Reason string }

// String describes the omission in words.
func (o Omission) String() string {
	what := o.Task + o.Algorithm
	if o.Task != "" && o.Algorithm != "" {
		what = o.Algorithm + " on " + o.Task
	}
	return what + ": " + o.Reason
}

// Landscape returns the record of a task's walks, or nil.
func (s *Study) Landscape(taskID string) *Landscape {
	if i := slices.IndexFunc(s.Landscapes, func(l Landscape) bool { return l.Task == taskID }); i >= 0 {
		return &s.Landscapes[i]
	}
	return nil
}

// NoisyTasks returns the IDs of the tasks on which noise has been seen.
func (s *Study) NoisyTasks() map[string]bool {
	noisy := map[string]bool{}
	for _, task := range s.Tasks {
		if task.Fingerprint.Noisy {
			noisy[task.ID] = true
		}
	}
	for i := range s.Runs {
		if s.Runs[i].Noisy {
			noisy[s.Runs[i].Task] = true
		}
	}
	return noisy
}

// TasksWithoutFitness returns the IDs of the tasks on which runs have finished, but no
// evaluation has given a finite fitness.
func (s *Study) TasksWithoutFitness() map[string]bool {
	without := map[string]bool{}
	for i := range s.Runs {
		if !s.Runs[i].Crashed() {
			without[s.Runs[i].Task] = true
		}
	}
	for i := range s.Runs {
		if s.Runs[i].HasValues() {
			delete(without, s.Runs[i].Task)
		}
	}
	return without
}

// Failures returns the number of runs and landscapes that crashed, and of tasks that
// never gave a fitness.
func (s *Study) Failures() int {
	n := len(s.TasksWithoutFitness())
	for i := range s.Runs {
		if s.Runs[i].Crashed() {
			n++
		}
	}
	for _, landscape := range s.Landscapes {
		if landscape.Crashed() {
			n++
		}
	}
	return n
}

// A Shard is part Index, from 0, of a study cut into Count parts. The zero Shard is the whole.
type Shard struct{ Index, Count int }
