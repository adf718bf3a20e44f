package external

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions/calibration"
)

func TestFitnessAsProgramsWriteIt(t *testing.T) {
	fitness := make([]float64, 6)
	if err := parseFitness([]byte("[1, -2.5e3,null, NaN, -Infinity, 1e999]"), fitness); err != nil || fmt.Sprint(fitness) != "[1 -2500 NaN NaN -Inf +Inf]" {
		t.Errorf("got %v, %v", fitness, err)
	}
	for _, line := range []string{"[1]", "[1,2,3]", "1,2", `[1,"2"]`, "[1,]", "[[1],[2]]"} {
		if parseFitness([]byte(line), fitness[:2]) == nil {
			t.Errorf("%s passes", line)
		}
	}
}

// A oneLiner is an algorithm that sends one line.
type oneLiner []byte

func (line oneLiner) Search(_ context.Context, objective algorithms.Objective, _ *rand.Rand) error {
	_, err := answer(objective, line)
	return err
}

func FuzzReplies(f *testing.F) {
	f.Add([]byte(`{"protocol":1,"bits":2,"bounds":[[-5,5]],"direction":"minimize","target":0.001}`))
	f.Add([]byte(`[{"reals":[1,2]},{"reals":[0,0]}]`))
	f.Add([]byte(`[1,null]`))
	f.Fuzz(func(t *testing.T, line []byte) {
		if space, _, err := parseGreeting(line); err == nil && space.Validate() != nil {
			t.Error("a wrong space was accepted")
		}
		_ = parseFitness(line, make([]float64, 2))
		task := calibration.Sphere{Separable: calibration.Separable{N: 2}}
		outcome, err := algorithms.Run(t.Context(), oneLiner(line), task, algorithms.Settings{Budget: 3})
		if outcome.Evaluations > 3 || err != nil && strings.HasPrefix(err.Error(), "panic") {
			t.Errorf("%d evaluations, %v", outcome.Evaluations, err)
		}
	})
}
