package bench

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
)

// A Find is the best genome of a stored run, and the instance on which it was found.
type Find struct {
	Algorithm    string
	Run          int
	Genome       functions.Batch
	InstanceSeed uint64
}

// Found returns the find of a run on a task in the study in a folder. The algorithm
// is named by its label or ID. Where it is "" or the run is 0, the best of them is taken.
func Found(dir string, task *Task, algorithm string, run int) (_ Find, err error) {
	defer refuse(&err)
	study, err := results.Read(dir)
	if err != nil {
		return Find{}, err
	}
	contest, err := contestOf(study, task)
	if err != nil {
		return Find{}, err
	}

	if known, err := (Harness{}).Algorithm(algorithm); err == nil {
		algorithm = known.ID
	}
	var best *results.Run
	var label string
	var labels []string
	for _, e := range contest.Ran() {
		labels = append(labels, e.Algorithm.Label)
		if !slices.Contains([]string{"", e.Algorithm.Label, e.Algorithm.ID}, algorithm) {
			continue
		}
		for _, r := range e.Runs {
			if r.Number == cmp.Or(run, r.Number) && (best == nil || contest.Task.Compare(r, best) > 0) {
				best, label = r, e.Algorithm.Label
			}
		}
	}
	if best == nil {
		return Find{}, fmt.Errorf("%s has no such run on %s; choose a run from 1 to %d of %s", dir, task.Label, contest.Task.Runs, words.Or(labels))
	}
	text, err := results.BestGenome(dir, best.Key)
	if err != nil {
		return Find{}, err
	}
	genome, err := task.Space().Decode(text)
	return Find{label, best.Number, genome, task.InstanceSeed(study.Seed, best.Number)}, err
}

func contestOf(study *results.Study, task *Task) (*results.Contest, error) {
	var labels []string
	for _, c := range study.Contests() {
		if labels = append(labels, c.Task.Label); c.Task.ID != task.ID {
			continue
		}
		if c.Task.Revision != task.Revision || c.Task.Digest != task.Digest {
			return nil, fmt.Errorf("the definition of task %s has changed since the study; use %s, which ran it", task.Label, study.Program)
		}
		return c, nil
	}
	return nil, fmt.Errorf("the study has no task %s; choose %s", task.ID, words.Or(labels))
}
