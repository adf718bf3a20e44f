package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// A Scale is the range of fitness over which progress is measured, for the many targets of
// the runtime ECDF and for AOCC. It runs from Easiest to Hardest, two distances from Best.
type Scale struct {
	Kind                   ScaleKind
	Best, Easiest, Hardest float64
	// PerInstance says that each instance of the task has a Scale of its own.
	PerInstance bool
}

// A ScaleKind says where a Scale comes from, and how it is spaced.
type ScaleKind int

// The kinds of Scale. A task that cannot have one, being noisy or showing no progress, has
// NoScale. A Scale never goes past the task's target, where the runs stopped.
const (
	NoScale ScaleKind = iota
	// PrecisionScale is COCO's, for minimising reals: from 100 to 1e-8 above the optimum,
	// in logarithms.
	PrecisionScale
	// LinearScale is for other tasks with a known optimum: from the baseline's median first
	// guess to the optimum.
	LinearScale
	// StudyScale is for tasks with no known optimum: from the median first guess towards the
	// best fitness that any run found, in logarithms, over 8 digits on reals and 3 on bits.
	StudyScale
)

// COCO's targets are five to each power of ten.
const (
	targetCount      = 51
	easiestPrecision = 100
	hardestPrecision = 1e-8
)

// anyInstance stands for all instances together, whose own numbers start at 1.
const anyInstance = 0

// Scale returns the task's. Where each instance has its own, it is that of the first to have one.
func (c *Contest) Scale() Scale {
	for _, e := range c.Entries {
		for _, instance := range e.instances {
			if s := c.scaleOf(instance); s.Kind != NoScale {
				return s
			}
		}
	}
	return Scale{}
}

func (c *Contest) scaleOf(instance int) Scale {
	perInstance := c.Task.Optimum == nil && !c.alike && c.Task.Unit == ""
	if !perInstance {
		instance = anyInstance
	}
	s, known := c.scales[instance]
	if !known {
		s = c.newScale(instance)
		if c.Noisy || !(s.Easiest > s.Hardest) || math.IsInf(s.Easiest, 1) {
			s = Scale{}
		}
		s.PerInstance = perInstance
		c.scales[instance] = s
	}
	return s
}

func (c *Contest) newScale(instance int) Scale {
	task, sign := c.Task, c.Task.Sign()
	if task.Optimum != nil && task.Minimize && task.Reals > 0 {
		hardest := max(hardestPrecision, -trace.TargetMerit(task)-*task.Optimum)
		return Scale{Kind: PrecisionScale, Best: *task.Optimum, Easiest: easiestPrecision, Hardest: hardest}
	}
	if task.Optimum != nil {
		entries := c.Entries
		if baseline := c.WithRole(record.Baseline); baseline != nil && (baseline.Feasible > 0 || !task.Constrained()) {
			entries = []*Entry{baseline} // so that adding an algorithm changes no other's figures
		}
		first, _ := c.firstAndBest(entries, instance)
		best := min(sign**task.Optimum, trace.TargetMerit(task))
		return Scale{Kind: LinearScale, Best: sign * best, Easiest: best - first}
	}
	first, best := c.firstAndBest(c.Entries, instance)
	best = min(best, trace.TargetMerit(task))
	share := 1e-3
	if task.Reals > 0 {
		share = 1e-8
	}
	return Scale{Kind: StudyScale, Best: sign * best, Easiest: best - first, Hardest: share * (best - first)}
}

// firstAndBest returns the median of the runs' first feasible merits, and the best of all.
func (c *Contest) firstAndBest(entries []*Entry, instance int) (first, best float64) {
	var firsts []float64
	best = math.Inf(-1)
	for _, e := range entries {
		runs := e.sample
		if instance != anyInstance {
			runs = pick(runs, e.onInstance[instance])
		}
		for _, run := range lists.Filter(runs, (*record.Run).Feasible) {
			firsts = append(firsts, c.Task.Sign()*run.Trace[0][1])
			best = max(best, meritBy(c.Task, run, math.Inf(1)))
		}
	}
	return stats.Median(firsts).Value, best
}

// distances returns those of the scale's targets from Best, the easiest first. They are
// evenly spaced. Precisions stay those of COCO, so a nearer target leaves fewer of them.
func (s Scale) distances() (distances []float64) {
	const last = targetCount - 1
	for k := range targetCount {
		switch s.Kind {
		case PrecisionScale:
			if d := precision(k); d >= s.Hardest {
				distances = append(distances, d)
			}
		case LinearScale:
			distances = append(distances, s.Easiest*float64(last-k)/last)
		case StudyScale:
			distances = append(distances, s.Easiest*math.Pow(s.Hardest/s.Easiest, float64(k)/last))
		}
	}
	return distances
}

// precision returns COCO's target k, from 100 down in fifths of a power of ten.
func precision(k int) float64 {
	if k%5 == 0 {
		return math.Pow10(2 - k/5) // exactly, since a run may end just there
	}
	return math.Pow(10, float64(10-k)/5)
}

// share returns how much of the scale lies behind a distance from Best, from 0 to 1.
func (s Scale) share(distance float64) float64 {
	distance = min(max(distance, s.Hardest), s.Easiest)
	if s.Kind == LinearScale {
		return 1 - distance/s.Easiest
	}
	return math.Log(s.Easiest/distance) / math.Log(s.Easiest/s.Hardest)
}

// AOCC estimates the area over the convergence curve (López-Ibáñez et al. 2025): the share
// of the Scale that a run has covered, averaged over the task's budget and then over the
// runs. A run that has ended keeps its share, and one that crashed has none.
func (c *Contest) AOCC(e *Entry) Estimate {
	var areas []float64
	for _, run := range e.sample {
		if s := c.scaleOf(run.Instance); s.Kind != NoScale {
			areas = append(areas, c.area(s, run))
		}
	}
	return stats.Mean(areas).Within(0, 1)
}

func (c *Contest) area(s Scale, r *record.Run) float64 {
	if r.Crashed() {
		return 0
	}
	budget := float64(c.Task.Budget)
	var area, covered float64
	for _, point := range r.Trace {
		if point[0] > budget {
			break
		}
		share := s.share(c.Task.Sign() * (s.Best - point[1]))
		area += (share - covered) * (budget - point[0] + 1)
		covered = share
	}
	return area / budget
}
