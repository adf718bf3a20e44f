package change

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/fingerprint"
)

// The genomes of a fingerprint.
const (
	ownGenomes     = 3
	builtinGenomes = 8
)

// otherInstances are compared with the first. A task that picks one of two by its seed passes
// for a single one in 1 study of 32, and its tests are then merely less powerful.
const otherInstances = 5

// fixedGenomes are those of every stored fingerprint, and so never change.
func fixedGenomes(space *functions.Space, n int) []functions.Genome {
	if space.Operators != nil {
		return repeatableOffspring(space, n)
	}
	rng := draw.New(draw.Seed(0, "fingerprint"))
	genomes := make([]functions.Genome, n)
	for i := range genomes {
		genomes[i] = space.Random(rng)
	}
	return genomes
}

// repeatableOffspring returns up to n genomes whose fitness shows an edit of any of a space's operators. It stops
// at the first that its seed does not repeat, since an operator may draw from a global generator or iterate over a
// map, and would then pass for edited.
func repeatableOffspring(space *functions.Space, n int) []functions.Genome {
	const repeats = 5
	genomes := offspring(space.Operators)
	genomes = genomes[:min(n, len(genomes))]
	for range repeats {
		again, same := offspring(space.Operators), 0
		for same < len(genomes) && reflect.DeepEqual(genomes[same], again[same]) {
			same++
		}
		genomes = genomes[:same]
	}
	return genomes
}

// offspring returns a random genome, one that several steps lead to, and one that several crossovers do.
func offspring(operators functions.Operators) (genomes []functions.Genome) {
	const rounds = 8
	rng := draw.New(draw.Seed(0, "fingerprint"))
	drawn := operators.Random(rng)
	stepped, crossed := drawn, drawn
	for range rounds {
		stepped = operators.Step(stepped, rng)
	}
	for range rounds {
		child, sibling := operators.Cross(crossed, operators.Random(rng), rng)
		_, crossed = operators.Cross(child, sibling, rng)
	}
	for _, value := range []any{drawn, stepped, crossed} {
		g := (&functions.Space{Operators: operators}).NewBatch(1).At(0)
		g.SetOpaque(value)
		genomes = append(genomes, g)
	}
	return genomes
}

// TakeFingerprint fills in the task's Fingerprint and Pace, and finds out whether it is noisy and
// whether its instances are all one.
func (t *Task) TakeFingerprint() error {
	genomes := fixedGenomes(t.Space(), builtinGenomes)
	if t.Own {
		genomes = genomes[:min(ownGenomes, len(genomes))]
	}
	t.allowance.charge(2 * len(genomes))
	f := fingerprint.Behaviour{Values: make([][]float64, len(genomes)), Noisy: t.Fingerprint.Noisy}
	for range t.Space().RowLength() {
		f.Constraints = append(f.Constraints, make([][]float64, len(genomes)))
	}
	columns := 1 + len(f.Constraints)
	// Two instances and two orders show noise that is seeded, or that a cache keeps for each genome.
	for _, order := range []iter.Seq2[int, functions.Genome]{slices.All(genomes), slices.Backward(genomes)} {
		if err := t.addValues(&f, order, 1); err != nil {
			return err
		}
	}
	for j := range columns {
		f.Noisy = f.Noisy || slices.ContainsFunc(f.Column(j).Values, func(v []float64) bool {
			return len(v) == 2 && f.Column(j).ShowsNoise(v[0], v[1])
		})
	}
	const moreRepeats = fingerprint.NoisyRepeats - 2
	if f.Noisy {
		ranged := t.take(len(genomes)*moreRepeats, 2) / moreRepeats
		if err := t.addValues(&f, slices.All(genomes[:ranged]), moreRepeats); err != nil {
			return err
		}
	}
	for j := range columns {
		column := f.Column(j).Values
		for i, values := range column {
			if !f.Noisy {
				values = values[:min(len(values), 1)]
			}
			slices.Sort(values)
			column[i] = slices.Compact(values) // a cached value says no more the second time
		}
	}
	t.Fingerprint = f
	t.AlikeInstances = t.AlikeInstances || t.hasOneInstance(genomes)
	return nil
}

// addValues evaluates some genomes on a new first instance, and times that.
func (t *Task) addValues(f *fingerprint.Behaviour, genomes iter.Seq2[int, functions.Genome], repeats int) error {
	began := time.Now()
	return t.On(1, func(in trial.Instance) error {
		t.Pace.Start, t.HasTest = time.Since(began), in.HasTest()
		var times []time.Duration
		for i, g := range genomes {
			for range repeats {
				began := time.Now()
				score, err := in.Score(g)
				if err := errors.Join(err, context.Cause(t.ctx)); err != nil {
					return err
				}
				times = append(times, time.Since(began))
				if score.Failed() {
					continue
				}
				for j, value := range score {
					column := f.Column(j).Values
					column[i] = append(column[i], value)
				}
			}
		}
		if slices.Sort(times); len(times) > 0 {
			t.Pace.Evaluation = times[len(times)/2] // which a slow first call does not move
		}
		return nil
	})
}

// hasOneInstance reports whether a user's task ignores its seed.
func (t *Task) hasOneInstance(genomes []functions.Genome) bool {
	f := t.Fingerprint
	if !t.Own || t.Function != nil || t.Runs == 1 {
		return false
	}
	if f.Noisy {
		unseeded, ok := t.Source.(interface{ IgnoresSeed() bool })
		return ok && unseeded.IgnoresSeed()
	}
	// A value that several genomes have may be a plateau or a penalty, which instances share.
	values := slices.Concat(f.Values...)
	slices.SortFunc(values, func(a, b float64) int { return cmp.Compare(t.Sign()*b, t.Sign()*a) })
	if len(values) < 2 || values[0] == values[1] {
		return false
	}
	best := slices.IndexFunc(f.Values, func(v []float64) bool { return slices.Contains(v, values[0]) })
	for run := 2; run <= 1+otherInstances; run++ {
		t.allowance.charge(1)
		scores := t.scores([]witness{{run: run, genome: genomes[best]}}, 0)
		if len(scores) == 0 || !slices.Equal(scores[0], firstScore(f, best)) {
			return false
		}
	}
	return true
}

// firstScore returns the first value that a fingerprint has of a genome's fitness and of each constraint,
// or nil if it lacks any.
func firstScore(f fingerprint.Behaviour, genome int) (score trial.Score) {
	for j := range 1 + len(f.Constraints) {
		column := f.Column(j).Values
		if genome >= len(column) || len(column[genome]) == 0 {
			return nil
		}
		score = append(score, column[genome][0])
	}
	return score
}
