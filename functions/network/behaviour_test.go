package network

import (
	"math"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
)

// rescore works out a genome's fitness from what it is shown to do.
func rescore(task functions.Task, g functions.Genome) (fitness float64, err error) {
	if henon, ok := task.(Henon); ok {
		forecast, err := henon.Forecast(g)
		for i, truth := range henon.Orbit()[:len(forecast)] {
			fitness += squaredError(forecast[i], truth)
		}
		return fitness, err
	}
	moments, err := task.(Pendulum).Episode(g)
	for _, m := range moments {
		tilt, drift := math.Abs(m.Angle)/12, math.Abs(m.Position)/2.4
		if m.Time > 0 && max(tilt, drift) <= 1 {
			fitness += 0.005 * (2 - tilt - drift)
		}
	}
	return fitness, err
}

func TestBehaviourIsWhatWasScored(t *testing.T) {
	for name, task := range variants() {
		t.Run(name, func(t *testing.T) {
			genomes, want := tasktest.Vectors(t, task.Space(), "testdata/"+name+".jsonl")
			got := make([]float64, 4)
			for i := range got {
				var err error
				got[i], err = rescore(task, genomes.At(i))
				if err != nil {
					t.Fatal(err)
				}
			}
			tasktest.Close(t, got, want[:4])
		})
	}
}
