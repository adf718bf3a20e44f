package experiment

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/textfile"
)

// Alleles are the shares of a population's genes of each kind.
type Alleles struct{ Right, Wrong, Plastic float64 }

// A History is one run of Hinton and Nowlan's experiment (1987).
type History struct {
	Generations []Alleles
	// Queries is the evaluations up to the first hit, or all of them if there was none.
	Queries int
	Hit     bool
}

// A Method is the runs of one way to search for the needle.
type Method struct {
	Name      string
	Histories []History
}

// Each returns a value of every run for which it is not NaN.
func (m Method) Each(value func(History) float64) (values []float64) {
	for _, history := range m.Histories {
		if x := value(history); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

// HintonNowlan evolves populations on the 20-bit needle, on past their first hit, from
// generation 0 to the last. In the control no gene is plastic and a life is one trial.
func (l Lab) HintonNowlan(ctx context.Context, runs, last int) (learning, control Method, err error) {
	repeat := func(name string, baldwin algorithms.Baldwin) (Method, error) {
		m := Method{name, make([]History, runs)}
		return m, l.Repeat(ctx, name, runs, func(ctx context.Context, run int) (err error) {
			task := knownNeedle{Needle: needle.NewNeedle()}
			task.hidden = draw.Seed(l.Seed, "hinton-nowlan", run) >> (64 - task.Bits)
			file := fmt.Sprintf("%s-seed-%d-generations-%d-run-%d", textfile.Slug(name), l.Seed, last, run+1)
			m.Histories[run], err = checkpointed(l.Harness, file, func() (History, error) {
				return evolve(ctx, baldwin, task, draw.Seed(l.Seed, name, run), last)
			})
			return err
		})
	}
	baldwin := algorithms.NewBaldwin()
	if learning, err = repeat("with learning", baldwin); err == nil {
		baldwin.Plastic, baldwin.Lifetime = 0, 1
		control, err = repeat("without learning", baldwin)
	}
	return learning, control, err
}

func evolve(ctx context.Context, baldwin algorithms.Baldwin, task knownNeedle, seed uint64, last int) (History, error) {
	var history History
	baldwin.Observe = func(g algorithms.Generation) bool {
		history.Generations = append(history.Generations, task.alleles(g))
		return g.Number < last
	}
	outcome, err := algorithms.Run(ctx, baldwin, task, algorithms.Settings{Budget: math.MaxInt, SearchSeed: seed})
	history.Queries = outcome.Evaluations
	if outcome.BestFitness > 0 {
		history.Queries = outcome.Trace[len(outcome.Trace)-1].Evaluation
		history.Hit = true
	}
	return history, err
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
		fitness[i] = 0
		if word == k.hidden {
			fitness[i] = 1
		}
	}
	return nil
}

func (k knownNeedle) alleles(g algorithms.Generation) Alleles {
	var wrong, plastic int
	for i, word := range g.Genomes.Words() {
		free := g.Plastic.Words()[i]
		wrong += bits.OnesCount64((word ^ k.hidden) &^ free)
		plastic += bits.OnesCount64(free)
	}
	genes := float64(k.Bits * g.Genomes.Len())
	return Alleles{1 - float64(wrong+plastic)/genes, float64(wrong) / genes, float64(plastic) / genes}
}
