package algorithms_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/MaxHalford/eaopt"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions/calibration"
)

// The algorithm can also be one of a bench.Harness's Algorithms.
func ExampleFromEAOpt() {
	config := eaopt.NewDefaultGAConfig()
	config.NGenerations = 0 // until the budget ends
	config.NPops = 3
	config.Migrator = eaopt.MigRing{NMigrants: 2}
	config.MigFrequency = 10
	islands := algorithms.FromEAOpt(config)

	settings := algorithms.Settings{Budget: 20_000}
	outcome, err := algorithms.Run(context.Background(), islands, calibration.NewOneMax(), settings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Solved, outcome.BestFitness)
	// Output: true 100
}

// polished gives half of its budget to a GA, and the rest to CMA-ES from one of the GA's elites.
type polished struct{}

func (polished) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	elite := objective.Space().Random(rng)
	ga := algorithms.NewGA()
	ga.Observe = func(g algorithms.Generation) bool {
		elite.Set(g.Genomes.At(0))
		return true
	}
	err := ga.Search(ctx, algorithms.Limit(objective, objective.Remaining()/2), rng)
	if !errors.Is(err, algorithms.ErrDone) || objective.Remaining() == 0 {
		return err
	}
	cmaes := algorithms.NewCMAES()
	cmaes.Sigma = 0.02
	return cmaes.SearchFrom(ctx, objective, rng, elite)
}

func ExampleLimit() {
	settings := algorithms.Settings{Budget: 2000}
	outcome, err := algorithms.Run(context.Background(), polished{}, calibration.NewSphere(), settings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Solved, outcome.Evaluations > 1000)
	// Output: true true
}
