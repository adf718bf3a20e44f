//go:build unix

package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/network"
	"github.com/peakbench/peakbench/internal/draw"
)

const batch = 256

// tools are the Python to run, and the folder with the compiled peers.
type tools struct{ python, built string }

func (t tools) script(name, file string, arguments ...string) peer {
	return peer{name, append([]string{t.python, "bench/peers/python/" + file}, arguments...)}
}

func (t tools) compiled(name, file string, arguments ...string) peer {
	return peer{name, append([]string{filepath.Join(t.built, file)}, arguments...)}
}

// workloads returns at least those that the chosen peers do.
func (t tools) workloads(chosen []string) []workload {
	all := slices.Concat(t.networks(), []workload{t.evolution(100), t.evolution(1000)}, t.optimisers())
	if slices.Contains(chosen, "pycma") { // preparing it takes as long as a round
		all = append(all, t.bbobExperiment())
	}
	return all
}

func (t tools) networks() []workload {
	gcc := func(task string) peer { return t.compiled("gcc", "ctrnn", task, "400") }
	henon := network.NewHenon()
	random := randomGenomes(henon.Space(), batch)
	jax := t.script("JAX", "henon_jax.py")

	// In a longer episode the peer's sine would lead to other decisions.
	pendulum := network.NewPendulum()
	pendulum.Seconds = 4
	balancing := readGenomes(pendulum.Space(), "functions/network/testdata/balancing-ctrnn.jsonl")

	return []workload{
		simulation("Henon CTRNN, batches of 256", henon, random, batch, gcc("henon"), jax),
		simulation("Henon CTRNN, ours one at a time", henon, random, 1, gcc("henon"), jax),
		simulation("pendulum CTRNN, 400 steps", pendulum, balancing, batch, gcc("pendulum")),
	}
}

func randomGenomes(space *functions.Space, count int) functions.Batch {
	genomes := space.NewBatch(count)
	space.Randomize(genomes, draw.New(1))
	return genomes
}

// readGenomes fills a batch with the genomes of a file, repeating them as needed.
func readGenomes(space *functions.Space, path string) functions.Batch {
	genomes := space.NewBatch(batch)
	lines := slices.Collect(bytes.Lines(must(os.ReadFile(path))))
	for i := range batch {
		genome := must(space.Decode(lines[i%len(lines)]))
		genomes.At(i).Set(genome.At(0))
	}
	return genomes
}

// simulation is the evaluation of some genomes, of which we take atOnce at a time.
func simulation(name string, task functions.Task, genomes functions.Batch, atOnce int, peers ...peer) workload {
	w := workload{name: name, space: task.Space(), genomes: genomes, peers: peers}
	w.fitness = make([]float64, genomes.Len())
	instance := must(task.Instance(0))
	w.ours = func() (done int) {
		for ; done < genomes.Len(); done += atOnce {
			if err := instance.Evaluate(genomes.Slice(done, done+atOnce), w.fitness[done:]); err != nil {
				log.Fatal(err)
			}
		}
		return done
	}
	w.ours() // for the fitness that the peers must match
	return w
}
