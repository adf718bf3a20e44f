package landscapes

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/resample"
)

// The names of the measures; docs/landscapes.md defines them.
const (
	Mean                 = "mean"
	Best                 = "best"
	Autocorrelation      = "autocorrelation"
	CorrelationLength    = "correlation_length"
	WalkAutocorrelation  = "walk_autocorrelation"
	PaperAutocorrelation = "paper_autocorrelation" // WalkAutocorrelation with a flat walk counted as 1
	FlatWalks            = "flat_walks"
	Neutrality           = "neutrality"
	InformationContent   = "information_content"
	DensityBasin         = "density_basin"
	PartialInformation   = "partial_information"
	ExpectedOptima       = "expected_optima"
	InformationStability = "information_stability"
)

// An Estimate is a value with its 95% interval. What is undefined is NaN.
type Estimate struct{ Value, Low, High float64 }

// A Profile has every measure of a landscape, by name.
type Profile map[string]Estimate

// Options are the choices that a measurement makes.
type Options struct {
	// Direction says which value is the Best.
	Direction functions.Direction
	// Epsilon is the largest change of fitness that counts as level.
	Epsilon float64
	// Seed decides the resamples.
	Seed uint64
}

// Finite returns the walks that have no NaN or infinite value.
func (w Walks) Finite() Walks {
	return slices.DeleteFunc(slices.Clone(w), func(walk []float64) bool {
		return slices.ContainsFunc(walk, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	})
}

func (w Walks) check() error {
	if len(w) == 0 || len(w.Finite()) < len(w) {
		return errors.New("a landscape needs at least one walk, and fitness that is finite all along it")
	}
	for i, walk := range w {
		if len(walk) < MinSteps {
			return fmt.Errorf("walk %d has %d values, but needs at least %d", i+1, len(walk), MinSteps)
		}
	}
	return nil
}

// Measure returns the profile of some walks, which may differ in length.
func (w Walks) Measure(options Options) (Profile, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if !(options.Epsilon >= 0) {
		return nil, fmt.Errorf("epsilon must be at least 0, not %v", options.Epsilon)
	}
	summary := summarise(w, options)
	resampled := map[string][]float64{}
	for counts := range resample.Counts(options.Seed, len(w)) {
		for name, value := range summary.measures(counts[0]) {
			resampled[name] = append(resampled[name], value)
		}
	}
	profile := Profile{}
	for name, value := range summary.measures(resample.Once(len(w))) {
		low, high := resample.Bounds(resampled[name])
		profile[name] = Estimate{value, low, high}
	}
	return profile, nil
}

// A summary has all that the measures need of each walk.
type summary struct {
	sign, scale float64
	pairs       []pairs
	walks       []walkSummary
}

type walkSummary struct {
	information
	mean, best, correlation float64 // mean is scaled, and best signed
}

func summarise(walks Walks, options Options) summary {
	s := summary{sign: options.Direction.Sign(), scale: scaleOf(walks)}
	for _, walk := range walks {
		w := walkSummary{informationOf(walk, options.Epsilon), mean(walk, s.scale), slices.Max(walk), 0}
		if s.sign < 0 {
			w.best = -slices.Min(walk)
		}
		if w.largestStep > 0 {
			w.correlation = walkCorrelation(walk, scaleOf(Walks{walk}))
		}
		s.walks, s.pairs = append(s.walks, w), append(s.pairs, pairsOf(walk, 1, s.scale))
	}
	return s
}

// measures returns the measures of the walks, each counted some number of times.
func (s summary) measures(counts []int) map[string]float64 {
	var n, flat, steps, levelSteps, total, correlation, content, basin, partial, optima, stability float64
	best := math.Inf(-1)
	for i, times := range counts {
		if times == 0 {
			continue
		}
		w, count := &s.walks[i], float64(times)
		if w.largestStep == 0 {
			flat += count
		}
		if w.best > best {
			best = w.best
		}
		n += count
		steps += count * float64(w.steps)
		levelSteps += count * float64(w.levelSteps)
		total += count * float64(w.steps+1) * w.mean
		correlation += count * w.correlation
		content += count * w.content
		basin += count * w.basin
		partial += count * float64(w.slopes) / float64(w.steps)
		optima += count * float64(w.slopes/2)
		stability += count * w.largestStep
	}
	pooled := pooledCorrelation(s.pairs, counts)
	return map[string]float64{
		Mean: total / (steps + n) / s.scale, Best: s.sign * best,
		Autocorrelation: pooled, CorrelationLength: correlationLength(pooled),
		WalkAutocorrelation: correlation / (n - flat), PaperAutocorrelation: (correlation + flat) / n,
		FlatWalks: flat / n, Neutrality: levelSteps / steps,
		InformationContent: content / n, DensityBasin: basin / n, PartialInformation: partial / n,
		ExpectedOptima: optima / n, InformationStability: stability / n,
	}
}
