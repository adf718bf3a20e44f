package exchange

import (
	"cmp"
	"fmt"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// A problem is one function in one dimension. Outside the suites that we have, a number
// says little, so the name and the direction count too.
type problem struct {
	suite               string
	function, dimension int
	name                string
	direction           direction
}

func (p problem) inCatalogue() bool { return p.function > 0 && (p.suite == bbob || p.suite == pbo) }

func compareProblems(a, b problem) int {
	return cmp.Or(cmp.Compare(a.suite, b.suite), cmp.Compare(a.function, b.function), cmp.Compare(a.name, b.name),
		cmp.Compare(a.dimension, b.dimension), cmp.Compare(a.direction, b.direction))
}

// family names the problem without its dimension, and without its number if it has a name.
func (p problem) family() string { return asLabel(cmp.Or(p.name, p.suite, "unnamed")) }

func (p problem) String() string { return describeProblems(p) }

// findHardest notes, for each problem, the heading with the hardest target among the entrants.
func (im *importer) findHardest() {
	for _, e := range im.entrants {
		for p, sets := range e.sets {
			for _, set := range sets {
				if other := im.hardest[p]; other == nil || set.targetMerit() > other.targetMerit() {
					im.hardest[p] = &set.heading
				}
			}
		}
	}
}

func (h *heading) targetMerit() float64 {
	return trace.TargetMerit(&record.Task{Minimize: h.direction == minimized, Target: h.target})
}

// problemOf finds a suite where the data name none, as IOHexperimenter's do for problems
// that were made one by one. The number, the name and the direction must all be the suite's.
func (im *importer) problemOf(h *heading) problem {
	p := problem{suite: h.suite, function: h.function, dimension: h.dimension}
	if p.inCatalogue() {
		return p
	}
	if h.suite == "" && h.direction != 0 {
		guess := p
		guess.suite = bbob
		if h.direction == maximized {
			guess.suite = pbo
		}
		task, err := im.catalogue(guess.String())
		if err == nil && task.Function != nil && task.Function.Name == h.name {
			return guess
		}
	}
	p.name, p.direction = h.name, h.direction
	return p
}

// tasksFor returns the indices of a problem's tasks, or the reason why it has none.
func (im *importer) tasksFor(p problem) (indices []int, reason string) {
	h := im.hardest[p]
	switch {
	case im.tasks[p] != nil:
		return im.tasks[p], ""
	case !im.alone && p.inCatalogue():
		return nil, "the study does not have these functions in these dimensions"
	case !im.alone:
		return nil, "only functions of bbob and pbo are known to be the same as the study's; report these data alone"
	case h.direction == 0:
		return nil, "the data do not say whether they were minimised or maximised"
	case len(im.study.Tasks) == store.MaxTasks:
		return nil, fmt.Sprintf("a report is limited to %d tasks", store.MaxTasks)
	}
	task := foreignTask(p, h)
	if p.inCatalogue() {
		var err error
		if task, err = im.catalogue(p.String()); err != nil {
			return nil, "our suite does not have these functions in these dimensions"
		}
		// Data that all stopped short of the usual target are reported at their own.
		if h.direction == direction(task.Sign()) && h.targetMerit() < trace.TargetMerit(&task) {
			if easier, err := im.catalogue(fmt.Sprintf("%s,%s=%v", p, record.TargetKey, *h.target)); err == nil {
				task = easier
			}
		}
	}
	task.Label = im.taskLabels.claim("%s #%d", task.Label)
	im.tasks[p] = []int{len(im.study.Tasks)}
	im.study.Tasks = append(im.study.Tasks, task)
	return im.tasks[p], ""
}

// foreignTask describes a function that is not ours from what its data say.
func foreignTask(p problem, h *heading) record.Task {
	task := record.Task{Foreign: true, Reals: p.dimension, Minimize: h.direction == minimized, Target: h.target}
	task.AlikeInstances = h.alikeInstances
	task.Label, task.Name = p.String(), p.family()
	task.Summary = "a function in the imported data"
	task.ID = fmt.Sprintf("imported:suite=%s,f=%d,name=%s,n=%d,minimize=%v",
		p.suite, p.function, p.name, p.dimension, task.Minimize)
	if p.name == "" {
		task.Parameters = []record.Parameter{{Key: "f", Value: float64(p.function)}}
	}
	task.Parameters = append(task.Parameters, record.Parameter{Key: "n", Value: float64(p.dimension)})
	if h.format == coco {
		task.Unit, task.Optimum = "precision", new(0.0)
		task.Function = &record.Function{Number: p.function, Name: fmt.Sprint("f", p.function), Group: p.family()}
	}
	return task
}
