package landscapes

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/stats"
)

// A Profile has every measure of a landscape, by name, with its 95% interval. What is
// undefined is NaN, and so are all intervals from fewer than five walks.
type Profile map[string]stats.Estimate

// Options are the choices that a measurement makes.
type Options struct {
	// Direction says which value is the Best, and on which side penalties lie.
	Direction functions.Direction
	// Epsilon is the largest change of fitness that counts as neutral.
	Epsilon float64
	// Starts is the number of a [Sampler]'s Starts, if it had any. Walks from one start are
	// alike, so together they are one observation of every interval.
	Starts int
}

// starts returns how many independent starts the walks have. Without any that they share, each has its own.
func (w Walks) starts(options Options) int {
	if options.Starts <= 0 {
		return len(w)
	}
	return min(options.Starts, len(w))
}

// screen finds the penalties among the walks' values.
func (w Walks) screen(options Options) penalty.Screen {
	independent := w
	if starts := w.starts(options); starts < len(w) {
		independent = make(Walks, starts)
		for i, walk := range w {
			start := startOf(i, len(w), starts)
			independent[start] = append(independent[start], walk...)
		}
	}
	s := penalty.NewScreen(options.Direction.Sign(), independent...)
	for _, walk := range w {
		for i := 1; i < len(walk); i++ {
			if s.HasValue(walk[i-1]) && s.HasValue(walk[i]) {
				return s
			}
		}
	}
	// Values that every step leaves are no feasible region, but the top level of a fitness such
	// as a count with a little noise. Then nothing is a penalty.
	return penalty.NewScreen(options.Direction.Sign())
}

// Measure returns the profile of some walks, which may differ in length. It uses the
// steps that have a value at both ends, and fails if there are none.
func (w Walks) Measure(options Options) (Profile, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if !(options.Epsilon >= 0) {
		return nil, fmt.Errorf("epsilon must be at least 0, not %v", options.Epsilon)
	}
	starts := w.starts(options)
	m := measurement{
		Options: options, screen: w.screen(options),
		bests: slices.Repeat([]float64{math.Inf(-1)}, starts), pairs: make([]pairs, starts),
	}
	m.units = unitsOf(m.screen, w...)
	var values []float64
	for i, walk := range w {
		start := startOf(i, len(w), starts)
		values = m.screen.AppendValues(values[:0], walk)
		m.addGenomes(start, walk, values)
		m.addFirstStep(start, values)
		m.addSteps(start, values)
	}

	profile := m.profile()
	if math.IsNaN(profile[measures.Neutrality].Value) {
		return nil, fmt.Errorf("no step of the walks has a value at both ends: %.3g%% of the evaluations failed",
			100*profile[measures.Failed].Value)
	}
	return profile, nil
}

func (w Walks) check() error {
	if len(w) == 0 {
		return errors.New("a landscape needs at least one walk")
	}
	for i, walk := range w {
		if len(walk) < measures.MinSteps {
			return fmt.Errorf("walk %d has %d values, but needs at least %d", i+1, len(walk), measures.MinSteps)
		}
	}
	return nil
}

// A measurement collects what the measures need of each walk.
type measurement struct {
	Options
	screen penalty.Screen
	units  units

	// These have an item for each start.
	bests []float64 // signed, so that higher is better
	pairs []pairs

	mean, failed, penalised           average
	walkCorrelation, paperCorrelation average
	flat, neutrality                  average
	content, basin, partial           average
	optima, stability                 average
	meanStep, improving               average
}

// addGenomes adds a walk to the measures of single genomes. Its values have NaN where
// the walk has a failed evaluation or a penalty.
func (m *measurement) addGenomes(start int, walk, values []float64) {
	sign := m.Direction.Sign()
	failed := 0.0
	for i, x := range values {
		if sign*x > m.bests[start] {
			m.bests[start] = sign * x
		}
		if !stats.IsFinite(walk[i]) {
			failed++
		}
	}
	genomes := float64(len(walk))
	valued, mean := meanOf(values, m.units)
	m.mean.add(start, mean, valued)
	m.failed.add(start, failed/genomes, genomes)
	m.penalised.add(start, (genomes-valued-failed)/genomes, genomes)
}

// addFirstStep adds a walk whose start has a value to the share of improving steps. A step to a
// genome without a value is no improvement.
func (m *measurement) addFirstStep(start int, values []float64) {
	if math.IsNaN(values[0]) {
		return
	}
	improves := 0.0
	if m.Direction.Sign()*(values[1]-values[0]) > m.Epsilon {
		improves = 1
	}
	m.improving.add(start, improves, 1)
}

// addSteps adds a walk to the measures of steps. In a mean over walks, it weighs as much
// as the share of it that has values.
func (m *measurement) addSteps(start int, values []float64) {
	info := informationOf(values, m.Epsilon, m.units.scale)
	if info.steps == 0 {
		return
	}
	steps := float64(info.steps)
	weight := steps / float64(len(values)-1)
	blockWeight := float64(info.blocks) / float64(len(values)-2)

	m.pairs[start] = m.pairs[start].merge(pairsOf(values, 1, m.units))
	if info.flat {
		m.flat.add(start, 1, weight)
		m.paperCorrelation.add(start, 1, weight)
	} else {
		r := walkCorrelation(values, unitsOf(m.screen, values))
		m.flat.add(start, 0, weight)
		m.walkCorrelation.add(start, r, weight)
		m.paperCorrelation.add(start, r, weight)
	}
	m.neutrality.add(start, float64(info.neutralSteps)/steps, steps)
	m.content.add(start, info.content, blockWeight)
	m.basin.add(start, info.basin, blockWeight)
	m.partial.add(start, float64(info.slopes)/steps, weight)
	m.optima.add(start, float64(info.slopes/2)/weight, weight) // scaled up to a whole walk
	m.stability.add(start, info.largestStep, weight)
	m.meanStep.add(start, info.distance/steps, steps)
}

func (m *measurement) profile() Profile {
	correlation := pooledCorrelation(m.pairs)
	return Profile{
		measures.Mean:                 m.units.fitness(m.mean.estimate()),
		measures.Best:                 m.best(),
		measures.Failed:               m.failed.estimateShare(),
		measures.Penalised:            m.penalised.estimateShare(),
		measures.Autocorrelation:      correlation,
		measures.CorrelationLength:    correlationLength(correlation),
		measures.WalkAutocorrelation:  m.walkCorrelation.estimateCorrelation(),
		measures.PaperAutocorrelation: m.paperCorrelation.estimateCorrelation(),
		measures.FlatWalks:            m.flat.estimateShare(),
		measures.Neutrality:           m.neutrality.estimateShare(),
		measures.InformationContent:   m.content.estimateShare(),
		measures.DensityBasin:         m.basin.estimateShare(),
		measures.PartialInformation:   m.partial.estimateShare(),
		measures.ExpectedOptima:       m.optima.estimatePositive(),
		measures.InformationStability: m.units.difference(m.stability.estimatePositive()),
		measures.MeanStep:             m.units.difference(m.meanStep.estimatePositive()),
		measures.Improving:            m.improving.estimateShare(),
	}
}

// best returns the best value. Its interval says how much worse it might have been: it
// reaches to the fifth best walk, since as many new walks all fall short of that one
// with a chance of at most 1 in 32.
func (m *measurement) best() stats.Estimate {
	m.bests = slices.DeleteFunc(m.bests, func(best float64) bool { return math.IsInf(best, -1) })
	n := len(m.bests)
	if n == 0 {
		return stats.Point(math.NaN())
	}
	slices.Sort(m.bests)
	sign := m.Direction.Sign()
	best := sign * m.bests[n-1]
	if n < minIntervalWalks {
		return stats.Point(best)
	}
	fifth := sign * m.bests[n-5]
	return stats.Estimate{Value: best, Low: min(best, fifth), High: max(best, fifth)}
}
