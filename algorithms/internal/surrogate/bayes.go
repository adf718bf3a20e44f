package surrogate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/stats"
)

const (
	// The process models the mostData nearest of the last mostRecent points, which bounds the cost of a step.
	mostData, mostRecent = 80, 2500
	// firstLessons is the number of steps that the hyperparameters take on their first data.
	firstLessons = 10
	// A step draws some candidates around the centre, and as many around the best few of those.
	candidatesInRound, parents = 16, 3
	// The radius within which candidates are drawn, as a share of the ranges. Under noise, small steps tell nothing.
	firstRadius, mostRadius, leastRadius, leastNoisyRadius = 0.3, 0.4, 0.001, 0.1
	// In evaluations for each gene: how long a search may go without a gain, and what a new one needs.
	patience, restartNeeds = 10, 5
)

// A Bayes is Bayesian optimisation by a Gaussian process of the points near the best, with candidates from a
// region that grows and shrinks with their success, as in TuRBO (Eriksson and others 2019).
type Bayes struct {
	// Noisy says that a point's cost varies. The centre is then the point with the lowest posterior mean.
	Noisy bool

	*problem
	rng     *rand.Rand
	process *process
	// first is the index of the first point since the last restart.
	first  int
	centre []float64
	// stalled counts the evaluations since the last gain, and misses those of them that tell against the radius.
	stalled, misses int
	radius          float64
}

// NewBayes returns a search that has no points yet. It goes on from any that are added.
func NewBayes(space *functions.Space, objective Objective, rng *rand.Rand) *Bayes {
	b := &Bayes{problem: newProblem(space, objective), rng: rng}
	b.reset()
	return b
}

func (b *Bayes) reset() {
	b.process, b.centre = newProcess(b.axes), nil
	b.radius, b.stalled, b.misses = firstRadius, 0, 0
}

// Design evaluates as many more points as the first model needs, given the evaluations that are left.
func (b *Bayes) Design(remaining int) error {
	const least, budgetShare = 5, 3
	known := len(b.points) - b.first
	size := max(least, min(2*len(b.axes)+1, (known+remaining)/budgetShare))
	if known >= size {
		return nil
	}
	return b.evaluateDesign(size-known, b.rng)
}

// NoisyAnswer returns the centre of the last step, if there is noise. The best evaluation is then partly luck.
func (b *Bayes) NoisyAnswer() (functions.Genome, bool) {
	if !b.Noisy || b.centre == nil {
		return functions.Genome{}, false
	}
	return b.genome(b.centre).Clone(), true
}

// Step evaluates one point, or begins again with a Design if the search has stalled.
func (b *Bayes) Step(remaining int) error {
	n := len(b.axes)
	if !b.Noisy && b.stalled >= patience*(n+1) && remaining > restartNeeds*n {
		b.first = len(b.points)
		b.reset()
		return b.Design(remaining)
	}
	points := b.points[max(b.first, len(b.points)-mostRecent):]
	best := points[latestBest(points)]
	if !b.Noisy || b.centre == nil {
		b.centre = best.x
	}
	if err := b.evaluate(b.choose(b.nearest(points))); err != nil {
		return err
	}
	b.adapt(b.points[len(b.points)-1].cost, best.cost, points)
	return nil
}

// nearest returns the points to model. Of those at the same distance, it prefers the later.
func (b *Bayes) nearest(points []point) []point {
	if len(points) <= mostData {
		return points
	}
	var near []point
	var distances []float64
	for _, p := range slices.Backward(points) {
		distance := b.process.squaredDistance(b.centre, p.x)
		if i, _ := slices.BinarySearch(distances, math.Nextafter(distance, math.Inf(1))); i < mostData {
			kept := min(len(near), mostData-1)
			near, distances = slices.Insert(near[:kept], i, p), slices.Insert(distances[:kept], i, distance)
		}
	}
	return near
}

// targets returns the values to model, or nil if all points tie. A logarithm tames the worst costs. The values
// are standardised, and then shifted so that the process expects a poor one where it knows nothing.
func targets(points []point) []float64 {
	t := excesses(points)
	positive := slices.DeleteFunc(slices.Clone(t), func(excess float64) bool { return excess == 0 })
	if len(positive) == 0 || len(positive) == len(t) {
		return nil
	}
	slices.Sort(positive)
	median := positive[len(positive)/2]
	for i, excess := range t {
		t[i] = portable.Log(min(1+excess/median, math.MaxFloat64))
	}
	mean := vector.Sum(t) / float64(len(t))
	for i := range t {
		t[i] -= mean
	}
	vector.Scale(t, math.Sqrt(float64(len(t)))/vector.Norm(t))
	shift := float64(slices.Max(t) / 2)
	for i := range t {
		t[i] -= shift
	}
	return t
}

// choose models some points, and returns the unseen candidate of which it expects most, or else nil.
func (b *Bayes) choose(data []point) []float64 {
	gp, t := b.process, targets(data)
	if t == nil {
		return nil
	}
	gp.setData(data, t)
	lessons := 1
	if gp.squares == nil {
		lessons = firstLessons
	}
	for range lessons {
		if !gp.fit() {
			return nil
		}
		gp.learn(b.extent(data))
	}
	index, lowest := gp.lowestMean()
	if b.Noisy {
		b.centre = data[index].x
	}
	for _, c := range b.candidates(lowest) {
		if !b.seen(c.x) {
			return c.x
		}
	}
	return nil
}

// extent returns the root mean square of the points' distances from the centre.
func (b *Bayes) extent(data []point) float64 {
	sum := 0.0
	for _, p := range data {
		for i, x := range p.x {
			sum += b.axes[i].squaredGap(x, b.centre[i])
		}
	}
	return max(math.Sqrt(sum/float64(len(data))), leastRadius)
}

// candidates returns some points in the order of their expected improvement on a value.
func (b *Bayes) candidates(lowest float64) []point {
	radii := b.radii()
	var all []point
	for round := range 2 {
		for k := range candidatesInRound {
			parent := b.centre
			if round > 0 {
				parent = all[k%parents].x
			}
			x := b.vary(parent, radii)
			mean, deviation := b.process.predict(x)
			all = append(all, point{x, -logExpectedImprovement(lowest-mean, deviation)})
		}
		slices.SortStableFunc(all, func(p, q point) int { return cmp.Compare(p.cost, q.cost) })
	}
	return all
}

// radii stretches the radius along the axes that have long lengths.
func (b *Bayes) radii() []float64 {
	stretch := functions.Range{Low: 0.25, High: 4}
	sum, numbers := 0.0, 0
	for i, a := range b.axes {
		if a.choices == 0 {
			sum += b.process.logs[i]
			numbers++
		}
	}
	radii := make([]float64, len(b.centre))
	for i := range radii {
		radii[i] = b.radius * stretch.Clamp(portable.Exp(b.process.logs[i]-sum/float64(max(numbers, 1))))
	}
	return radii
}

// vary returns a point near another. Each call draws how many axes move and how far, so that the candidates
// have steps of many kinds.
func (b *Bayes) vary(parent, radii []float64) []float64 {
	const (
		scaleRange    = 8   // of the longest steps to the shortest
		reach         = 2   // from the centre, in radii
		integerSpread = 0.4 // the least deviation, in steps of an integer
		mostRedraws   = 0.3 // the greatest chance that a choice is drawn again
	)
	scale := portable.PowReal(scaleRange, -b.rng.Float64())
	chance := max(b.rng.Float64(), 1/float64(len(parent)))
	choices := 0 // the axes that are choices
	for i := range b.axes {
		choices += min(b.axes[i].choices, 1)
	}
	x := slices.Clone(parent)
	for i := range x {
		switch a, u := &b.axes[i], b.rng.Float64(); {
		case a.choices > 0 && u < min(mostRedraws, 1/float64(choices)):
			x[i] = float64(b.rng.IntN(a.choices))
		case a.choices == 0 && u < chance:
			unit := a.unitStep(b.centre[i])
			deviation, farthest := max(scale*radii[i], integerSpread*unit), max(reach*radii[i], unit)
			region := functions.Range{Low: b.centre[i] - farthest, High: b.centre[i] + farthest}
			moved := a.limits.Clamp(region.Clamp(math.FMA(deviation, draw.Normal(b.rng), x[i])))
			x[i] = a.coordinate(a.geneAt(moved))
		}
	}
	return x
}

// adapt widens the radius after a gain on the lowest of the earlier points, or after a tie with any of them, which
// is the sign of a plateau. It narrows it after several other outcomes.
func (b *Bayes) adapt(cost, lowest float64, earlier []point) {
	const growth, leastMisses = 1.5, 4
	gained := cost < lowest
	b.stalled++
	if gained {
		b.stalled, b.misses = 0, 0
	}
	if gained || stats.IsFinite(cost) && slices.ContainsFunc(earlier, func(p point) bool { return p.cost == cost }) {
		b.radius = min(growth*b.radius, mostRadius)
		return
	}
	b.misses++
	if b.misses%max(leastMisses, len(b.centre)) == 0 {
		b.radius /= 2
	}
	if b.radius < leastRadius || b.Noisy && b.radius < leastNoisyRadius {
		b.radius = firstRadius
	}
}
