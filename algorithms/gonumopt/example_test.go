package gonumopt_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"gonum.org/v1/gonum/optimize"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/algorithms/gonumopt"
	"github.com/peakbench/peakbench/functions/calibration"
)

// The algorithm can also be one of a bench.Harness's Algorithms.
func ExampleNew() {
	lbfgs := gonumopt.New(func(*rand.Rand) optimize.Method { return &optimize.LBFGS{} })

	settings := algorithms.Settings{Budget: 500}
	outcome, err := algorithms.Run(context.Background(), lbfgs, calibration.NewSphere(), settings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Solved)
	// Output: true
}
