package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/functions/network"
	"github.com/peakbench/peakbench/internal/draw"
)

const batch = 256

func lineUp(ctx context.Context, python, built string) ([]race, error) {
	gcc := func(task string) peer { return peer{"gcc", []string{filepath.Join(built, "ctrnn"), task, "400"}} }
	henon := network.NewHenon()
	random := henon.Space().NewBatch(batch)
	henon.Space().Randomize(random, draw.New(1))
	jax := peer{"JAX", []string{python, "bench/peers/python/henon_jax.py"}}

	// In a longer episode the peer's sine would lead to other decisions.
	pendulum := network.NewPendulum()
	pendulum.Seconds = 4
	balancing, err := repeated(pendulum.Space(), "functions/network/testdata/balancing-ctrnn.jsonl")
	if err != nil {
		return nil, err
	}

	races := make([]race, 5)
	errs := make([]error, 5)
	races[0], errs[0] = simulation("Henon CTRNN, batches of 256", henon, random, batch, gcc("henon"), jax)
	races[1], errs[1] = simulation("Henon CTRNN, ours one at a time", henon, random, 1, gcc("henon"), jax)
	races[2], errs[2] = simulation("pendulum CTRNN, 400 steps", pendulum, balancing, batch, gcc("pendulum"))
	races[3], errs[3] = evolution(ctx, 100, python, built)
	races[4], errs[4] = evolution(ctx, 1000, python, built)
	return races, errors.Join(errs...)
}

// repeated fills a batch with the genomes of a file.
func repeated(space *functions.Space, path string) (functions.Batch, error) {
	genomes := space.NewBatch(batch)
	text, err := os.ReadFile(path)
	if err != nil {
		return genomes, err
	}
	lines := slices.Collect(bytes.Lines(text))
	for i := range batch {
		genome, err := space.Decode(lines[i%len(lines)])
		if err != nil {
			return genomes, err
		}
		genomes.At(i).Set(genome.At(0))
	}
	return genomes, nil
}

func simulation(work string, task functions.Task, genomes functions.Batch, atOnce int, peers ...peer) (race, error) {
	r := race{work: work, space: task.Space(), genomes: genomes, fitness: make([]float64, genomes.Len()), peers: peers}
	instance, err := task.Instance(0)
	if err != nil {
		return r, err
	}
	r.ours = func() (done int, err error) {
		for ; done < genomes.Len() && err == nil; done += atOnce {
			err = instance.Evaluate(genomes.Slice(done, done+atOnce), r.fitness[done:])
		}
		return done, err
	}
	_, err = r.ours()
	return r, err
}

// evolution has the peers score the needle and its neighbours, to show that it is ours.
func evolution(ctx context.Context, population int, python, built string) (race, error) {
	task, ga := needle.NewNeedle(), algorithms.NewGA()
	ga.Population = population
	found, err := algorithms.Run(ctx, algorithms.Random{}, task, algorithms.Settings{Budget: 1 << 30})
	if err != nil {
		return race{}, err
	}
	probes := task.Space().NewBatch(8)
	task.Space().Walk(found.Best.Clone(), probes, draw.New(1))

	arguments := []string{found.Best.Bits.Format(task.Bits), fmt.Sprint(population)}
	script := func(library string) []string {
		return slices.Concat([]string{python, "bench/peers/python/ga.py", library}, arguments)
	}
	r, err := simulation(fmt.Sprint("GA on the needle, population ", population), task, probes, 1,
		peer{"DEAP", script("deap")}, peer{"pygmo", script("pygmo")},
		peer{"pagmo, C++ objective", slices.Concat([]string{filepath.Join(built, "sga")}, arguments)})
	r.ours = func() (int, error) {
		outcome, err := algorithms.Run(ctx, ga, task, algorithms.Settings{Budget: 200_000})
		return outcome.Evaluations, err
	}
	return r, err
}
