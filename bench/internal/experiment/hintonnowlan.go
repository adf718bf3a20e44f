// Package experiment has the experiments that both the claims and the reproductions need.
package experiment

import (
	"context"
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
)

// Alleles are the shares of a population's genes of each kind.
type Alleles struct{ Right, Wrong, Plastic float64 }

// A History is one run of Hinton and Nowlan's experiment.
type History struct {
	Generations []Alleles
	// Queries is the evaluations up to the first hit, or all of them if there was none.
	Queries int
	Hit     bool
}

// HintonNowlan evolves populations on the 20-bit needle, on past their first hit, from
// generation 0 to the last. Without learning no gene is plastic and a life is one trial.
func HintonNowlan(ctx context.Context, h bench.Harness, seed uint64, learning bool, runs, last int) ([]History, error) {
	baldwin, stage := algorithms.NewBaldwin(), "with learning"
	if !learning {
		baldwin.Plastic, baldwin.Lifetime, stage = 0, 1, "without learning"
	}
	histories, tick := make([]History, runs), progress.Stage(h.Progress, stage, runs)
	return histories, parallel.Do(ctx, h.Workers, runs, func(ctx context.Context, run int) error {
		defer tick()
		history, observed := &histories[run], baldwin
		task := knownNeedle{needle.NewNeedle(), draw.Seed(seed, "hinton-nowlan", run) >> 44}
		observed.Observe = func(g algorithms.Generation) bool {
			history.Generations = append(history.Generations, task.alleles(g))
			return g.Number < last
		}
		outcome, err := algorithms.Run(ctx, observed, task, algorithms.Settings{Budget: math.MaxInt, SearchSeed: draw.Seed(seed, stage, run)})
		history.Queries = outcome.Evaluations
		if n := len(outcome.Trace); n > 0 && outcome.Trace[n-1].Fitness > 0 {
			history.Queries, history.Hit = outcome.Trace[n-1].Evaluation, true
		}
		return err
	})
}

// A knownNeedle has no target to end a run, and a place that the observer knows.
type knownNeedle struct {
	needle.Needle
	hidden uint64
}

func (k knownNeedle) Goal() functions.Goal { return functions.Goal{Hint: k.Needle.Goal().Hint} }

func (k knownNeedle) Instance(uint64) (functions.Instance, error) { return k, nil }

func (k knownNeedle) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i, word := range genomes.Words() {
		if fitness[i] = 0; word == k.hidden {
			fitness[i] = 1
		}
	}
	return nil
}

func (k knownNeedle) alleles(g algorithms.Generation) Alleles {
	var wrong, plastic int
	for i, word := range g.Genomes.Words() {
		free := g.Plastic.Words()[i]
		wrong, plastic = wrong+bits.OnesCount64((word^k.hidden)&^free), plastic+bits.OnesCount64(free)
	}
	genes := float64(k.Bits * g.Genomes.Len())
	return Alleles{1 - float64(wrong+plastic)/genes, float64(wrong) / genes, float64(plastic) / genes}
}
