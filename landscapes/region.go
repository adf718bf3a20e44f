package landscapes

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/stats"
)

// The design of the search for a region.
const (
	// regionSurvey is how many uniform genomes show that the region is small. Walks and probes need
	// more than a few with values, so they take a region though toleratedStrays of them have one.
	regionSurvey    = 32
	toleratedStrays = 4
	// ladderRungs is how many ever closer genomes may show that the survey met only penalties.
	ladderRungs = 24
	// mostHalvings of a range leave less than the spacing of floats, but near 0.
	mostHalvings = 63
	// A box is small enough when half of boxTrials in it have values. If mostBoxes ever smaller ones
	// are not, the values are scattered, or lie on a curve.
	boxTrials, mostBoxes = 8, 16
)

// FindRegion returns the region around a space's Start in which the evaluator has values, if uniform
// genomes have none: they fail, meet penalties, or lie on one plateau below the start. Otherwise
// it returns nil, after at most 57 evaluations. A region takes about 12 more for each real gene.
func FindRegion(space *functions.Space, evaluator Evaluator, rng *rand.Rand) (*functions.Region, error) {
	region, _, err := findRegion(space, evaluator.Evaluate, rng, 0)
	return region, err
}

func findRegion(
	space *functions.Space, score scorer, rng *rand.Rand, strays int,
) (region *functions.Region, evaluations int, err error) {
	if space.Start == nil || space.Region != nil || !space.Numeric() {
		return space.Region, 0, nil
	}
	f := regionFinder{Probe: newProbe(space.Clone(), score, rng), start: *space.Start}
	if f.survey(strays) {
		region = f.shrink()
	}
	return region, f.Evaluations, f.err
}

// A regionFinder is one search for a region. It evaluates through a probe of its own, whose space
// has the region on trial.
type regionFinder struct {
	*Probe
	start functions.Genome
	// hasValue tells the fitness inside the region from that outside.
	hasValue func(fitness float64) bool
}

// shrink halves the genes' extents until the box mostly has values. It returns nil if none has.
func (f *regionFinder) shrink() *functions.Region {
	extents := f.extents()
	for halvings := range mostBoxes {
		f.narrow(extents, halvings)
		if f.mostlyHasValues() {
			return f.space.Region
		}
	}
	return nil
}

func (f *regionFinder) uniformFitness() float64 { return f.evaluate(f.space.Random(f.rng))[0] }

// survey reports whether the start has a value, and all uniform genomes but some strays have none.
func (f *regionFinder) survey(strays int) bool {
	start := f.evaluate(f.start)[0]
	var outside []float64
	for i := range regionSurvey {
		if i-len(outside) > strays || !stats.IsFinite(start) {
			return false
		}
		if fitness := f.uniformFitness(); fitness < start {
			outside = append(outside, fitness)
		}
	}
	if len(outside) < regionSurvey-strays {
		return false
	}
	slices.Sort(outside)
	outside = outside[:regionSurvey-strays]
	bestOutside := outside[len(outside)-1]
	if penalty.Isolates(start, outside) {
		halfway := float64(start/2) + float64(bestOutside/2)
		f.hasValue = func(fitness float64) bool { return fitness > halfway }
		return true
	}

	// Penalties that vary show only beside several ordinary values.
	seen := append([]float64{start}, outside...)
	for rung := range ladderRungs {
		f.narrow(f.space.Bounds, 1+rung)
		seen = append(seen, f.uniformFitness())
	}
	f.hasValue = penalty.NewScreen(penalty.HigherIsBetter, seen).HasValue
	return !f.hasValue(bestOutside)
}

// extents returns how far each real gene can move alone, within a factor of two. Genes have scales of their
// own, and the start may lie on the region's edge.
func (f *regionFinder) extents() []functions.Range {
	extents := slices.Clone(f.space.Bounds)
	for gene, r := range extents {
		extents[gene] = functions.Range{Low: f.furthest(gene, r.Low), High: f.furthest(gene, r.High)}
	}
	return extents
}

// furthest finds by bisection how often the way from the start to a gene's bound must be halved to have a value.
func (f *regionFinder) furthest(gene int, bound float64) float64 {
	from := f.start.Reals[gene]
	moved := f.start.Clone()
	hasValue := func(halvings int) bool {
		moved.Reals[gene] = halved(from, bound, halvings)
		return moved.Reals[gene] == from || f.hasValue(f.evaluate(moved)[0])
	}
	return halved(from, bound, sort.Search(mostHalvings, hasValue))
}

// halved returns the point at which the way from one number to another ends, when it has been halved some times.
func halved(from, to float64, halvings int) float64 {
	way := functions.Range{Low: min(from, to), High: max(from, to)}
	return way.Clamp(from + math.Ldexp(to-from, -halvings))
}

// narrow makes the region some ranges around the start, and all strings of bits, halved some times.
func (f *regionFinder) narrow(ranges []functions.Range, halvings int) {
	region := &functions.Region{Centre: f.start.Bits, FlipChance: math.Ldexp(0.5, -halvings)}
	for gene, x := range f.start.Reals {
		r := functions.Range{Low: halved(x, ranges[gene].Low, halvings), High: halved(x, ranges[gene].High, halvings)}
		if r.Fixed() {
			// A free gene must keep a scale for its steps.
			whole := f.space.Bounds[gene]
			r = functions.Range{Low: math.Nextafter(x, whole.Low), High: math.Nextafter(x, whole.High)}
		}
		region.Bounds = append(region.Bounds, r)
	}
	f.space.Region = region
}

// mostlyHasValues reports whether half of some genomes of the region on trial have values. Copies of the
// start do not count.
func (f *regionFinder) mostlyHasValues() bool {
	found := 0
	for range boxTrials {
		g := f.space.Random(f.rng)
		if !g.Equal(f.start) && f.hasValue(f.evaluate(g)[0]) {
			found++
		}
	}
	return 2*found >= boxTrials
}

// Space returns the space in which the walks are taken: the task's, with the region around its start
// to which its values are confined, if there is one.
func (s Sampler) Space(task functions.Task) (space *functions.Space, err error) {
	defer guard.Recover(&err)
	space = task.Space().Clone()
	if err := space.Validate(); err != nil || space.Start == nil {
		return space, err
	}
	instance, err := task.Instance(s.InstanceSeed)
	if err != nil {
		return nil, err
	}
	defer guard.Close(instance, &err)
	score := func(one functions.Batch, fitness []float64) (int, error) {
		err := instance.Evaluate(one, fitness)
		fitness[0] *= task.Goal().Direction.Sign()
		return 1, err
	}
	space.Region, _, err = findRegion(space, score, draw.New(draw.Seed(s.Seed, "region")), toleratedStrays)
	return space, err
}
