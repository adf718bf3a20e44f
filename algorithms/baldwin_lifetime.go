package algorithms

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// evaluate gives every learner its lifetime, and sets the weights.
func (p *learners) evaluate() error {
	if !p.objective.Hint().HitOrMiss() {
		return p.liveGraded()
	}
	for learner := range p.weights {
		trial, err := p.firstHit(learner)
		if err != nil {
			return err
		}
		p.weights[learner] = 1 + float64(learningBonus*(p.Lifetime-trial))/float64(p.Lifetime)
	}
	return nil
}

// firstHit returns the trial, from 1, that ends a lifetime: its first hit or its last.
func (p *learners) firstHit(learner int) (trial int, err error) {
	// Batches grow, because late in evolution most lifetimes are short.
	for size := 16; trial < p.Lifetime; size = min(4*size, p.trials.Len()) {
		trials := p.trials.Slice(0, min(size, p.trials.Len(), p.Lifetime-trial))
		p.guess(trials, learner)
		n, err := evaluateUntil(p.objective, 1, trials, p.fitness)
		if trial += n; err != nil || p.fitness[n-1] > 0 {
			return trial, err
		}
	}
	return trial, nil
}

// liveGraded weighs each lifetime by the mean of its best fitness so far. The
// lifetimes are short, so a batch of trials spans many.
func (p *learners) liveGraded() error {
	quality, best := p.weights, 0.0
	for first, total := 0, p.Population*p.Lifetime; first < total; first += p.trials.Len() {
		trials := p.trials.Slice(0, min(p.trials.Len(), total-first))
		for i := range trials.Len() {
			p.guess(trials.Slice(i, i+1), (first+i)/p.Lifetime)
		}
		if _, err := p.objective.Evaluate(trials, p.fitness); err != nil {
			return err
		}
		for i, f := range p.fitness[:trials.Len()] {
			learner := (first + i) / p.Lifetime
			if (first+i)%p.Lifetime == 0 {
				quality[learner], best = 0, f
			}
			best = max(best, f)
			quality[learner] += best / float64(p.Lifetime)
		}
	}

	sorted := p.scratch
	copy(sorted, quality)
	slices.Sort(sorted)
	n := len(sorted)
	median, top := float64(sorted[(n-1)/2]/2)+float64(sorted[n/2]/2), sorted[n-1]
	for i, q := range quality {
		share := (q - median) / (top - median)
		if q == top {
			share = 1
		}
		if !(share > 0) { // also NaN, where the median is the top or is -Inf
			share = 0
		}
		p.weights[i] = math.FMA(learningBonus, share, 1)
	}
	return nil
}

// guess fills trials with a learner's fixed genes and fresh values of its plastic ones.
func (p *learners) guess(trials functions.Batch, learner int) {
	genome, plastic, rng := p.genomes.At(learner), p.plastic.At(learner), p.rng
	words := trials.Words()
	for w, free := range plastic.Bits {
		fixed := genome.Bits[w] &^ free
		for i := w; i < len(words); i += len(plastic.Bits) {
			words[i] = fixed | rng.Uint64()&free
		}
	}
	for reals := trials.Reals(); len(reals) > 0; reals = reals[len(genome.Reals):] {
		for i, x := range genome.Reals {
			if plastic.Reals[i] != 0 {
				x = draw.Uniform(rng, p.space.Bounds[i].Low, p.space.Bounds[i].High)
			}
			reals[i] = x
		}
	}
}
