//go:build unix

package main

import (
	"context"
	"fmt"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/bbob"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/draw"
)

// checked is the number of genomes that the peer of a search scores, to show that its function is ours.
const checked = 8

func run(algorithm algorithms.Algorithm, task functions.Task, settings algorithms.Settings) algorithms.Outcome {
	return must(algorithms.Run(context.Background(), algorithm, task, settings))
}

// evolution is a GA's run on the needle. The peers also score the needle and its neighbours.
func (t tools) evolution(population int) workload {
	task := needle.NewNeedle()
	ga := algorithms.NewGA()
	ga.Population = population
	found := run(algorithms.Random{}, task, algorithms.Settings{Budget: 1 << 30}).Best
	probes := task.Space().NewBatch(checked)
	task.Space().Walk(found.Clone(), probes, draw.New(1))

	bits, size := found.Bits.Format(task.Bits), fmt.Sprint(population)
	w := simulation("GA on the needle, population "+size, task, probes, 1,
		t.script("DEAP", "ga.py", "deap", bits, size), t.script("pygmo", "ga.py", "pygmo", bits, size),
		t.compiled("pagmo", "sga", bits, size))
	w.ours = func() int { return run(ga, task, algorithms.Settings{Budget: 200_000}).Evaluations }
	return w
}

// optimisers are runs of our algorithms on reals beside pagmo's, with the same population and budget. The function
// costs next to nothing, and no run is long enough to converge. pygmo only starts the peer, which runs in C++.
func (t tools) optimisers() (workloads []workload) {
	for _, c := range []struct {
		name, theirs          string
		ours                  algorithms.Algorithm
		n, population, budget int // the population is our default
	}{
		{"CMA-ES", "cmaes", algorithms.NewCMAES(), 10, 10, 2000},
		{"CMA-ES", "cmaes", algorithms.NewCMAES(), 40, 15, 3000},
		{"CMA-ES", "cmaes", algorithms.NewCMAES(), 100, 17, 3400},
		{"DE", "de", algorithms.NewDE(), 10, 100, 20_000},
		{"DE", "de", algorithms.NewDE(), 100, 100, 20_000},
		{"L-SHADE beside jDE", "jde", algorithms.NewLSHADE(), 100, 600, 30_000},
		{"PSO", "pso", algorithms.NewPSO(), 10, 16, 16_000},
		{"PSO", "pso", algorithms.NewPSO(), 100, 30, 15_000},
	} {
		task := functions.FromFunc(rosenbrock, functions.Box(c.n, -5, 10), functions.Goal{Direction: functions.Minimize})
		pygmo := t.script("pygmo", "optimisers.py", c.theirs, fmt.Sprint(c.population), fmt.Sprint(c.budget))
		w := simulation(fmt.Sprintf("%s, n = %d", c.name, c.n), task, randomGenomes(task.Space(), checked), 1, pygmo)
		w.ours = func() int { return run(c.ours, task, algorithms.Settings{Budget: c.budget}).Evaluations }
		workloads = append(workloads, w)
	}
	return workloads
}

// rosenbrock is the function of that name in pagmo.
func rosenbrock(x []float64) (sum float64) {
	for i := 1; i < len(x); i++ {
		valley, slope := x[i-1]*x[i-1]-x[i], x[i-1]-1
		sum += 100*valley*valley + slope*slope
	}
	return sum
}

// bbobExperiment is the runs of cmaes in docs/plans/bbob.toml, with their instances and evaluations. The peer
// has no function to evaluate. Its time is weighted by the evaluations that we make in each dimension.
func (t tools) bbobExperiment() workload {
	dimensions := []int{2, 3, 5, 10, 20, 40}
	var spent []string
	for _, n := range dimensions {
		spent = append(spent, fmt.Sprintf("%d:%d", n, searchSuite(n)))
	}
	ours := func() (total int) {
		for _, n := range dimensions {
			total += searchSuite(n)
		}
		return total
	}
	pycma := t.script("pycma", "ask_and_tell.py", spent...)
	return workload{name: "standard BBOB experiment with cmaes", ours: ours, peers: []peer{pycma}}
}

// searchSuite runs cmaes on every function and instance in one dimension, and returns the evaluations.
func searchSuite(n int) (evaluations int) {
	const functions, instances, budgetPerGene = 24, 15, 1000
	for f := 1; f <= functions; f++ {
		task := bbob.New()
		task.F = f
		task.N = n
		for number := uint64(1); number <= instances; number++ {
			settings := algorithms.Settings{Budget: budgetPerGene * n, InstanceSeed: number, SearchSeed: number}
			evaluations += run(algorithms.NewCMAES(), task, settings).Evaluations
		}
	}
	return evaluations
}
