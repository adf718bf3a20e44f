package descent

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
)

// A Watched is a descent of BFGS that keeps what it has learned of the landscape, and stops
// short of the last digits. Lengths are shares of the ranges.
type Watched struct {
	*BFGS
	costs  []float64 // at the start, and after each step
	length float64   // of the last step that moved
	// misfits says of each step whether its length was far from what the quadratic model asked for.
	misfits []bool
	// Shape is the inverse Hessian after the longest series of updates, row after row, or nil.
	Shape   []float64
	longest int
	// steepestGains says of each step what its length would have gained straight downhill.
	steepestGains []float64
	walls         int // the steps that ended at a discontinuity
}

// The thresholds of a Watched descent. All were chosen by trial on the tuning tasks.
const (
	// shortestLesson is the shortest move from which the matrix learns more than the errors of the differences.
	shortestLesson = 1e-6
	// A descent has settled when its last RecentSteps gain less than settledShare of its whole gain.
	RecentSteps  = 3
	settledShare = 1e-11
	// A jump of wallShare of the whole gain is a wall, and a descent is stuck after mostWalls of them.
	wallShare, mostWalls = 1e-3, 3
	// A step fits the quadratic model if its length is between these multiples of what that asked for. On a smooth
	// function about a fifth of the steps misfit, however ill-conditioned it is, and at a kink kinkedPercent.
	shortestFit, longestFit = 0.3, 6
	kinkedPercent           = 65
	// A descent crawls if it still gains steadyShare of what it did two windows before, which is under obliqueShare
	// of what steps of that length would have gained straight downhill.
	steadyShare, obliqueShare = 0.4, 0.005
)

// NewWatched begins a descent at a genome whose fitness is known.
func NewWatched(problem *Problem, start functions.Genome, fitness float64, lineSearch LineSearch) *Watched {
	return &Watched{BFGS: NewBFGS(problem, problem.CandidateAt(start, fitness), lineSearch), costs: []float64{-fitness}}
}

// Fitness returns the best so far.
func (d *Watched) Fitness() float64 { return -d.here.Cost }

// Genome returns the best so far.
func (d *Watched) Genome() functions.Genome {
	d.problem.write(0, d.here.X)
	return d.problem.batch.At(0).Clone()
}

// Step makes one iteration. After an error, all that the descent reports is as it was before.
func (d *Watched) Step() (settled bool, err error) {
	// The update in this step learns from the last move.
	instructive := d.length > shortestLesson
	converged := d.BFGS.Step()
	if err := d.problem.err; err != nil {
		return false, err
	}
	d.costs = append(d.costs, d.here.Cost)
	if d.jump > wallShare*d.wholeGain() {
		d.walls++
	}
	d.steepestGains = append(d.steepestGains, float64(vector.Norm(d.move)*vector.Norm(d.downhill)))
	ratio := vector.Norm(d.move) / vector.Norm(d.direction)
	d.misfits = append(d.misfits, !(ratio > shortestFit && ratio < longestFit))

	shares := slices.Clone(d.differences.units)
	move := slices.Clone(d.move)
	for i := range shares {
		shares[i] /= d.problem.width(i)
		move[i] *= shares[i]
	}
	if length := vector.Norm(move); length > 0 {
		d.length = length
	}
	if instructive && d.updates > d.longest {
		d.longest = d.updates
		d.Shape = d.Shape[:0]
		for i, row := range d.inverseHessian {
			for j, entry := range row {
				d.Shape = append(d.Shape, entry*(shares[i]*shares[j]))
			}
		}
	}
	return converged || d.RecentGain(RecentSteps) <= settledShare*d.wholeGain(), nil
}

// Steps returns how many the descent has made.
func (d *Watched) Steps() int { return len(d.costs) - 1 }

// RecentGain returns the gain of the last few steps, or +Inf before there are so many.
func (d *Watched) RecentGain(steps int) float64 {
	if len(d.costs) <= steps {
		return math.Inf(1)
	}
	return d.costs[len(d.costs)-1-steps] - d.here.Cost
}

// wholeGain leaves out the first step, which may have left a penalty behind.
func (d *Watched) wholeGain() float64 { return d.costs[min(1, len(d.costs)-1)] - d.here.Cost }

// window is a number of steps in which a sound descent gains several digits.
func (d *Watched) window() int { return 2 * (5 + len(d.here.X)/2) }

// Kinked reports whether the quadratic model has misjudged most of the recent steps.
func (d *Watched) Kinked() bool {
	steps := d.window()
	misfits := 0
	for _, misfit := range d.misfits[max(len(d.misfits)-steps, 0):] {
		if misfit {
			misfits++
		}
	}
	return 100*misfits >= kinkedPercent*steps
}

// Stuck reports whether the descent keeps running into a discontinuity, or crawls along a curved kink. There its
// gains have ceased to shrink, and its steps are nearly at right angles to the gradient. In a smooth valley, and
// on the way to an optimum at a kink, at most one of the two holds.
func (d *Watched) Stuck() bool {
	w := d.window()
	if d.walls >= mostWalls || d.Steps() <= 3*w {
		return d.walls >= mostWalls
	}
	steepest := vector.Sum(d.steepestGains[d.Steps()-w:])
	recent, earlier := d.RecentGain(w), d.RecentGain(3*w)-d.RecentGain(2*w)
	return recent > steadyShare*earlier && recent < obliqueShare*steepest
}
