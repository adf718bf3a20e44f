package landscapes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/stats"
)

// The limits of the probes, which keep their genomes and fit a model with two terms for each real.
const (
	maxProbeBytes     = 128 << 10 // of one genome
	maxFullProbeReals = 256
	maxFullProbeBits  = 4096
)

// A Probe tests directly the properties that algorithms exploit: noise, plateaus, separability,
// conditioning, modality and linkage. The quick probe takes about 300 evaluations, so that a search
// can pay for it, and has the same bits on every processor. Complete adds the full probe.
//
// Fitness is the evaluator's, and higher is better. A genome that failed or met a penalty has no
// value, and the tests that needed it are left out.
type Probe struct {
	// Measures lacks those that were not taken, or are undefined.
	Measures map[string]float64
	// Samples are the evaluations of the quick probe, and then some of the full one's.
	Samples     []Sample
	Evaluations int
	// Region is the part of the space that was probed, if only that has values, and otherwise nil.
	Region *functions.Region

	brief        bool // whether a test ends as soon as its outcome is clear
	quickSamples int  // how many of the Samples are the quick probe's

	space *functions.Space
	score scorer
	rng   *rand.Rand
	batch functions.Batch
	// err is the evaluator's first error. Every later evaluation fails, so no test needs to check it.
	err error

	seen   Walks // the fitness of every call, as a walk of its own
	screen penalty.Screen
	// lowest and highest span the values seen, up to the last screening.
	lowest, highest float64
	best            Sample

	// free are the real genes that are not fixed. They are continuous, or else integers and choices.
	free, continuous, discrete []int

	swaps  []swap
	lines  [][]Sample
	sites  []site
	groups [][]int // of interacting bits
}

// An Evaluator gives the genomes of a probe their fitness. The objective of a search is one.
type Evaluator interface {
	// Evaluate writes the fitness of genome i to fitness[i], and returns how many
	// genomes it scored. That is all of them, unless it returns an error.
	Evaluate(genomes functions.Batch, fitness []float64) (int, error)
}

// A scorer is an Evaluator's Evaluate.
type scorer func(genomes functions.Batch, fitness []float64) (int, error)

// A Sample is an evaluated genome, and the test that asked for it.
type Sample struct {
	Test    string
	Genome  functions.Genome
	Fitness float64
}

const uniformTest = "uniform"

// ProbeCost returns about how many evaluations the quick probe takes, and how many more the full
// probe and the picture take. Each is 0 if the space is too large for it, or is not of bits and reals.
func ProbeCost(space *functions.Space) (quick, full int) {
	n := space.FreeGenes()
	switch {
	case space.Bytes() > maxProbeBytes || !space.Numeric():
		return 0, 0
	case len(space.Bounds) == 0 && n > maxFullProbeBits:
		return quickBitsCost, 0
	case len(space.Bounds) == 0:
		return quickBitsCost, fullBitsCost*n + 2*mappedBits*mappedBits
	case n > maxFullProbeReals || space.Bits > 0:
		return quickRealsCost, 0
	}
	return quickRealsCost, fullRealsCost*n + 4*smoothnessLines + sliceSide*sliceSide
}

// QuickProbe probes a space through an evaluator, on the caller's goroutine. It returns the
// evaluator's first error.
func QuickProbe(space *functions.Space, evaluator Evaluator, rng *rand.Rand) (*Probe, error) {
	return quickProbe(space, evaluator, rng, false)
}

// BriefProbe is the quick probe for a search that pays for it. It ends each test as soon as the outcome is
// clear, which mostly takes a third of the evaluations, and leaves the measures less exact.
func BriefProbe(space *functions.Space, evaluator Evaluator, rng *rand.Rand) (*Probe, error) {
	return quickProbe(space, evaluator, rng, true)
}

// newProbe returns one that has evaluated nothing yet.
func newProbe(space *functions.Space, score scorer, rng *rand.Rand) *Probe {
	return &Probe{
		Measures: map[string]float64{measures.Noise: 0}, space: space, score: score, rng: rng,
		batch: space.NewBatch(min(space.BatchSize(), linePoints)), best: Sample{Fitness: math.Inf(-1)},
	}
}

func quickProbe(space *functions.Space, evaluator Evaluator, rng *rand.Rand, brief bool) (*Probe, error) {
	if err := space.Validate(); err != nil {
		return nil, err
	}
	if !space.Numeric() {
		return nil, errors.New("only bits and reals can be probed")
	}
	if quick, _ := ProbeCost(space); quick == 0 {
		return nil, fmt.Errorf("a genome of %d genes is too large to probe", space.Genes())
	}
	p := newProbe(space, evaluator.Evaluate, rng)
	p.brief = brief
	p.focus()
	p.screenValues()
	if len(space.Bounds) == 0 {
		p.quickBits()
	} else {
		p.quickReals()
	}
	p.quickSamples = len(p.Samples)
	if space.Bits > 0 && len(space.Bounds) > 0 { // only noise and flatness are reported
		p.Measures = map[string]float64{measures.Noise: p.Measures[measures.Noise]}
	}
	return p, p.err
}

// focus narrows the probe's space to the region that has values, if that is small. A search that pays for the
// brief probe has its region found only when it needs one.
func (p *Probe) focus() {
	p.Region = p.space.Region
	if !p.brief {
		p.Region, p.Evaluations, p.err = findRegion(p.space, p.score, p.rng, toleratedStrays)
	}
	if p.Region != nil {
		p.space = p.space.Clone()
		p.space.Region, p.space.Bounds, p.space.Torus = p.Region, p.Region.Bounds, false
	}
}

// Complete adds the full probe, unless the landscape is flat or noisy, or the space does not allow
// it. On reals it needs a local search that spends the same evaluator's budget. In looking for a
// second optimum, that may take some spare evaluations beyond ProbeCost, up to 200 for each gene.
func (p *Probe) Complete(descend Descender, spare int) error {
	if _, full := ProbeCost(p.space); full == 0 || p.Has(measures.IsFlat) || p.Has(measures.IsNoisy) {
		return p.err
	}
	// Noise that strikes only now and then may have escaped the quick probe.
	const repeats = 24
	p.repeat(first(p.rankedUniform(), repeats))
	switch {
	case p.Has(measures.IsNoisy):
	case len(p.space.Bounds) == 0:
		p.fullBits()
	default:
		p.fullReals(descend, spare)
	}
	return p.err
}

// Best returns the best genome that was evaluated, or a uniform one if all failed.
func (p *Probe) Best() Sample {
	if math.IsInf(p.best.Fitness, -1) {
		return p.Samples[0]
	}
	return p.best
}

// evaluate returns the fitness of some genomes, which is -Inf where an evaluation failed.
func (p *Probe) evaluate(genomes ...functions.Genome) []float64 {
	fitness := make([]float64, len(genomes))
	done := 0
	for done < len(genomes) && p.err == nil {
		part := p.batch.Slice(0, min(p.batch.Len(), len(genomes)-done))
		for i := range part.Len() {
			part.At(i).Set(genomes[done+i])
		}
		var n int
		n, p.err = p.score(part, fitness[done:done+part.Len()])
		done += n
	}
	p.Evaluations += done
	for i, f := range fitness {
		if i >= done || !stats.IsFinite(f) {
			fitness[i] = math.Inf(-1)
		}
		p.offer(genomes[i], fitness[i])
	}
	p.seen = append(p.seen, slices.Clone(fitness))
	return fitness
}

// offer keeps a copy of a genome if it is the best so far.
func (p *Probe) offer(g functions.Genome, fitness float64) {
	if fitness > p.best.Fitness {
		p.best = Sample{Genome: g.Clone(), Fitness: fitness}
	}
}

// sample evaluates genomes and keeps them. The caller must not change them afterwards.
func (p *Probe) sample(test string, genomes ...functions.Genome) []Sample {
	samples := make([]Sample, len(genomes))
	for i, f := range p.evaluate(genomes...) {
		samples[i] = Sample{test, genomes[i], f}
	}
	p.Samples = append(p.Samples, samples...)
	return samples
}

// sampleUniform adds independent genomes, and screens all values again.
func (p *Probe) sampleUniform(count int) []Sample {
	samples := p.drawUniform(count)
	p.screenValues()
	return samples
}

// drawUniform adds independent genomes, each of which counts as a walk when values are screened.
func (p *Probe) drawUniform(count int) []Sample {
	genomes := make([]functions.Genome, count)
	for i := range genomes {
		genomes[i] = p.space.Random(p.rng)
	}
	samples := p.sample(uniformTest, genomes...)
	p.splitLastCall(1)
	return samples
}

// splitLastCall lets the values of the last call count as several walks of some length.
func (p *Probe) splitLastCall(length int) {
	last := len(p.seen) - 1
	p.seen = slices.AppendSeq(p.seen[:last], slices.Chunk(p.seen[last], length))
}

// rankedUniform returns the uniform genomes that have a value, the best first.
func (p *Probe) rankedUniform() []Sample {
	ranked := slices.DeleteFunc(slices.Clone(p.Samples), func(s Sample) bool {
		return s.Test != uniformTest || !p.haveValues(s.Fitness)
	})
	sortBestFirst(ranked)
	return ranked
}

func sortBestFirst(samples []Sample) {
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(b.Fitness, a.Fitness) })
}

// first returns the first n items, or all if there are fewer.
func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// repeat evaluates some samples again, to look for noise.
func (p *Probe) repeat(samples []Sample) {
	for _, s := range samples {
		p.compareRepeat(s, p.sample("repeat", s.Genome)[0])
	}
}

// compareRepeat notes noise. A failure is none, and nor is a sum that was added in another order.
func (p *Probe) compareRepeat(a, b Sample) {
	if p.haveValues(a.Fitness, b.Fitness) && math.Abs(a.Fitness-b.Fitness) > p.tolerance() {
		p.Measures[measures.Noise] = 1
	}
}

// screenValues tells the penalties from the values seen so far.
func (p *Probe) screenValues() {
	p.screen = penalty.NewScreen(penalty.HigherIsBetter, p.seen...)
	p.lowest, p.highest = p.screen.Span(p.seen...)
}

func (p *Probe) haveValues(fitness ...float64) bool {
	for _, f := range fitness {
		if !p.screen.HasValue(f) {
			return false
		}
	}
	return true
}

// AllHadValues reports whether no genome has failed or met a penalty.
func (p *Probe) AllHadValues() bool {
	return !slices.ContainsFunc(p.seen, func(call []float64) bool { return !p.haveValues(call...) })
}

// tolerance returns the largest difference of values that rounding may explain. Its main part goes
// by their spread, so that an offset hides no more than it must.
func (p *Probe) tolerance() float64 {
	if p.lowest > p.highest {
		return 0
	}
	const share = 1e-10
	// Each is scaled before they are subtracted, since the spread itself may overflow.
	return float64(share*p.highest) - float64(share*p.lowest) + rounding(max(-p.lowest, p.highest))
}

// rounding returns a few units in the last place of the sum of some magnitudes.
func rounding(values ...float64) (sum float64) {
	for _, f := range values {
		sum += float64(0x1p-49 * math.Abs(f))
	}
	return sum
}

// A tally counts how many trials had some outcome.
type tally struct{ hits, trials int }

func (t *tally) add(hit bool) {
	t.trials++
	if hit {
		t.hits++
	}
}

// setShare sets a measure to the share of hits, if there were enough trials.
func (p *Probe) setShare(measure string, t tally, leastTrials int) {
	delete(p.Measures, measure)
	if t.trials >= leastTrials {
		p.Measures[measure] = float64(t.hits) / float64(t.trials)
	}
}

// Measure returns a measure, or NaN if the probe lacks it.
func (p *Probe) Measure(name string) float64 {
	if value, ok := p.Measures[name]; ok {
		return value
	}
	return math.NaN()
}
