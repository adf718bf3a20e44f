package algorithms

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
)

const (
	// A ledger forgets its points when it has mostPoints, which take about 9 MiB. Only a cheap task gets so far.
	mostPoints = 1 << 18
	// A search may have firstCredit answers for nothing, and creditPerEvaluation more for each that it pays for.
	firstCredit, creditPerEvaluation = 1000, 20
)

// errExhausted ends a search that has nothing left to learn.
var errExhausted = errors.New("it found no point left to evaluate")

// A ledger is an objective that pays for no point twice, unless it has found noise. Genomes are the same point if
// they have the same bits and values of variables. It cannot tell opaque values apart, and is for one goroutine.
type ledger struct {
	Objective
	space *functions.Space
	rng   *rand.Rand
	// known has the fitness of each point, by its key. It is NaN while the point waits in a batch.
	known map[uint64]float64

	// repeated says that a point with a value has been evaluated twice, and noisy that the values differed.
	repeated, noisy bool
	// A search that has used up its credit is going round in circles. The ledger then evaluates new points of
	// its own, so that the run ends.
	credit int

	// Scratch: the keys of a batch, and those of its genomes that are not known.
	keys, missingKeys []uint64
	missing           functions.Batch
}

func newLedger(objective Objective, rng *rand.Rand) *ledger {
	return &ledger{
		Objective: objective, space: objective.Space(), rng: rng, known: map[uint64]float64{}, credit: firstCredit,
	}
}

// key hashes a point, so that a long genome takes no more room than a short one. Two points all but never share
// a key, and if they did, only the search would be misled: a run records nothing but real evaluations.
func (l *ledger) key(g functions.Genome) uint64 { return hashGenome(g, l.space.Variables) }

// hashGenome hashes the bits and reals of a genome. Given variables, it takes their values for the reals.
func hashGenome(g functions.Genome, variables []functions.Variable) (hash uint64) {
	const golden, offset = 0x9e3779b97f4a7c15, 0xd1b54a32d192ed03
	mix := func(word uint64) {
		high, low := bits.Mul64(hash^word^offset, golden)
		hash = (high ^ low) * golden
	}
	for _, word := range g.Bits {
		mix(word)
	}
	for i, x := range g.Reals {
		if variables != nil {
			x = variables[i].Number(x)
		}
		mix(math.Float64bits(x + 0)) // the sum turns -0 into 0
	}
	return hash
}

// Seen implements surrogate.Objective.
func (l *ledger) Seen(g functions.Genome) bool {
	_, seen := l.known[l.key(g)]
	return seen && !l.noisy
}

// DrawUnseen implements surrogate.Objective. Its draws are so many that they all but surely meet the last point
// of a space whose points are equally likely.
func (l *ledger) DrawUnseen() (functions.Genome, error) {
	const leastDraws, drawsPerPoint = 1000, 20
	one := l.space.NewBatch(1)
	for range max(leastDraws, drawsPerPoint*len(l.known)) {
		l.space.Randomize(one, l.rng)
		if !l.Seen(one.At(0)) {
			return one.At(0), nil
		}
	}
	return functions.Genome{}, errExhausted
}

// Evaluate passes on, as one batch, the points that it does not know. With an error it reports none as scored.
func (l *ledger) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	if l.noisy {
		return l.Objective.Evaluate(genomes, fitness)
	}
	missing := l.findMissing(genomes)
	n, err := l.Objective.Evaluate(missing, fitness)
	for k, f := range fitness[:n] {
		l.known[l.missingKeys[k]] = f
	}
	for _, key := range l.missingKeys[n:] {
		delete(l.known, key)
	}
	if err != nil {
		return 0, err
	}
	spared := genomes.Len() - n
	if spared > 0 {
		for i, key := range l.keys {
			fitness[i] = l.known[key]
		}
	}
	l.credit += creditPerEvaluation*n - spared
	if err := l.payDebt(); err != nil {
		return 0, err
	}
	return genomes.Len(), nil
}

// findMissing returns one genome for each point of a batch that is not known.
func (l *ledger) findMissing(genomes functions.Batch) functions.Batch {
	if len(l.known) >= mostPoints {
		clear(l.known)
	}
	if l.missing.Len() <= genomes.Len() {
		l.missing = l.space.NewBatch(genomes.Len() + 1)
	}
	l.keys, l.missingKeys = l.keys[:0], l.missingKeys[:0]
	for i := range genomes.Len() {
		key := l.key(genomes.At(i))
		l.keys = append(l.keys, key)
		if _, seen := l.known[key]; !seen {
			l.known[key] = math.NaN()
			l.missing.At(len(l.missingKeys)).Set(genomes.At(i))
			l.missingKeys = append(l.missingKeys, key)
		}
	}
	return l.missing.Slice(0, len(l.missingKeys))
}

func (l *ledger) payDebt() error {
	for l.credit < 0 {
		g, err := l.DrawUnseen()
		if err != nil {
			return err
		}
		if err := l.payFor(g); err != nil {
			return err
		}
	}
	return nil
}

// paying is a ledger that takes note of every evaluation, but spares none. That is how it learns of noise.
type paying struct{ *ledger }

func (p paying) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	n, err := p.Objective.Evaluate(genomes, fitness)
	for i, f := range fitness[:n] {
		key := p.key(genomes.At(i))
		before, seen := p.known[key]
		if !seen || math.IsInf(before, -1) {
			p.known[key] = f
			continue
		}
		p.repeated = true
		p.noisy = p.noisy || stats.IsFinite(f) && descent.Differ(before, f)
	}
	p.credit += creditPerEvaluation * n
	return n, err
}

// payFor evaluates a genome, whether or not it is known.
func (l *ledger) payFor(g functions.Genome) error { return evaluateOne(paying{l}, g) }
