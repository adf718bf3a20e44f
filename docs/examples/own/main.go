// Own puts an algorithm and a task of your own beside the built-in ones.
package main

import (
	"context"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/table"
)

type guesser struct{}

func (guesser) Search(_ context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	space := objective.Space()
	genomes, fitness := space.NewBatch(50), make([]float64, 50)
	for {
		space.Randomize(genomes, rng)
		if _, err := objective.Evaluate(genomes, fitness); err != nil {
			return err // also when the run has reached its budget or target
		}
	}
}

func main() {
	cone := functions.FromFunc(func(x []float64) float64 { return math.Hypot(x[0]-1, x[1]+2) },
		functions.Box(2, -5, 5), functions.Goal{Direction: functions.Minimize, Target: new(0.001)})
	harness := bench.Harness{
		Tasks:      map[string]functions.Task{"cone": cone},
		Algorithms: map[string]algorithms.Algorithm{"guesser": guesser{}},
		Dir:        "my-study",
	}
	study, err := harness.Run(context.Background(), bench.Plan{
		Tasks: []string{"cone", "sphere"}, Algorithms: []string{"guesser", "ga", "cmaes"},
	})
	if err == nil {
		err = table.Printer{}.Print(os.Stdout, study.Tables()...)
	}
	if err != nil || study.Failures() > 0 {
		log.Fatal("the study failed: ", err)
	}
}
