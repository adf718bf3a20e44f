package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/results/record"
)

// The search in a task's fingerprint ends at some number of genomes, or on a slow task sooner.
// Two descents compare as far as the shorter goes, and one that would be too short is not begun.
const (
	shortestDescent = 50
	longestDescent  = 200
	slowestDescent  = time.Second
)

// descend returns the fitness along a short search, which sees changes near an optimum, where no
// random genome falls. It is a (1+1) strategy with Rechenberg's one-fifth rule, and stored studies
// rely on its every step. Each genome is evaluated twice, and a task that shows noise has no descent.
func (t *ResolvedTask) descend(
	ctx context.Context, instanceSeed uint64, steps int, scale record.TaskFingerprint,
) (descent []*float64) {
	if 2*shortestDescent*t.pace.evaluation.seconds() > slowestDescent.Seconds() {
		return nil
	}
	const growth, decay = 1.5, 0.9
	rng := draw.New(draw.Seed(0, "descent"))
	sign := t.goal.Direction.Sign()
	err := t.withInstance(instanceSeed, func(instance functions.Instance) error {
		var best *float64
		here := t.space.Random(rng)
		reach := 1.0
		for began := time.Now(); len(descent) < steps && time.Since(began) < slowestDescent; {
			next := neighbour(t.space, here, reach, rng)
			values, err := repeatedly(instance, t.space, next, 2)
			if err := errors.Join(err, context.Cause(ctx)); err != nil {
				return err
			}
			if len(values) == 2 && !scale.SameFitness(values[0], values[1]) {
				return errNoisy
			}
			var fitness *float64
			if len(values) > 0 {
				fitness = &values[0]
			}
			descent = append(descent, fitness)

			if best == nil || fitness != nil && (sign**fitness > sign**best || scale.SameFitness(*fitness, *best)) {
				here, best = next, fitness
				reach = min(reach*growth, 1)
			} else {
				reach *= decay
			}
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return descent
}

// neighbour flips one bit, and moves the reals a share of the way to a random genome.
func neighbour(space *functions.Space, g functions.Genome, share float64, rng *rand.Rand) functions.Genome {
	next := g.Clone()
	for i, far := range space.Random(rng).Reals {
		next.Reals[i] = space.Confine(i, float64((1-share)*g.Reals[i])+float64(share*far))
	}
	if space.Bits > 0 {
		next.Bits.Flip(rng.IntN(space.Bits))
	}
	return next
}
