package bench

import (
	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/functions/network"
)

// An entry gives a name to a task or algorithm with its default parameters. Raise
// its revision with any change that changes its results.
type entry[T any] struct {
	name     string
	revision int
	defaults T
	summary  string
}

func builtinTasks() []entry[functions.Task] {
	return []entry[functions.Task]{
		{"needle", 1, needle.NewNeedle(), "one hidden bit string in a haystack"},
		{"island", 1, needle.NewIsland(), "a tiny flat island in a huge lake"},
		{"henon", 1, network.NewHenon(), "a network forecasts the Henon map"},
		{"pendulum", 1, network.NewPendulum(), "a network balances a pole on a cart"},
		{"memory", 1, memory.New(), "weights that recall patterns from noisy cues"},
		{"onemax", 1, calibration.NewOneMax(), "matches with a hidden string"},
		{"leadingones", 1, calibration.NewLeadingOnes(), "matches before the first mismatch"},
		{"trap", 1, calibration.NewTrap(), "deceptive blocks of bits"},
		{"nk", 1, calibration.NewNK(), "Kauffman's tunably rugged landscape"},
		{"sphere", 1, calibration.NewSphere(), "a single bowl"},
		{"rastrigin", 1, calibration.NewRastrigin(), "a bowl full of dips"},
	}
}

func builtinAlgorithms() []entry[algorithms.Algorithm] {
	return []entry[algorithms.Algorithm]{
		{"ga", 1, algorithms.NewGA(), "a generational genetic algorithm"},
		{"baldwin", 1, algorithms.NewBaldwin(), "evolution of genomes that learn"},
		{"walk", 1, algorithms.Walk{}, "mutation steps, whatever their fitness"},
		{"random", 1, algorithms.Random{}, "independent uniform genomes; the baseline of every study"},
		{"climb", 1, algorithms.Climb{}, "a (1+1) search that accepts ties"},
		{"anneal", 1, algorithms.NewAnneal(), "simulated annealing"},
		{"de", 1, algorithms.NewDE(), "differential evolution; reals only"},
		{"cmaes", 1, algorithms.NewCMAES(), "CMA-ES with restarts; reals only"},
		{"clonal", 1, algorithms.NewClonal(), "an immune system by clonal selection"},
		{"negsel", 1, algorithms.NewNegsel(), "an immune system by negative selection; hit-or-miss tasks only"},
		{"grid", 1, algorithms.Grid{}, "the coarsest grid that cannot miss; hit-or-miss tasks only"},
		{"halton", 1, algorithms.Halton{}, "the Halton sequence"},
		{"kronecker", 1, algorithms.Kronecker{}, "a Kronecker sequence on the generalised golden ratio"},
	}
}
