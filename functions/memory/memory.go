// Package memory has the associative memories of Imada's slides. A genome is a
// weight matrix, with gene i·N + j the weight from cell j to cell i, and its fitness
// is how well the network recalls stored patterns from noisy cues.
package memory

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

// Memory is the task. Unless it is given Patterns, each instance draws its own, again
// and again until their Hebbian weights score 1 on the first cue of each.
//
// Its instances are Testers: the test is the mean fitness over 20 fresh cues for each
// pattern, as noisy as its first.
type Memory struct {
	Model    string   `param:"model" in:"ca3|hopfield" help:"spike-rate cells with binary weights, or signs with real ones"`
	Size     string   `param:"size" in:"small|full" help:"24 or 256 cells for ca3, 16 or 49 for hopfield"`
	Patterns Patterns `param:"patterns" help:"a JSON file of patterns and cues to use instead of drawn ones"`
	// Cues of 0 stands for 1.
	Cues int `param:"cues" in:"1..100" help:"cues for each pattern in an evaluation, all as noisy as the first"`
}

// New returns the small CA3 memory.
func New() Memory { return Memory{Model: "ca3", Size: "small", Cues: 1} }

// A model is one kind of network at one size.
type model interface {
	cells() int
	interneurons() int
	space(cells int) *functions.Space
	// check returns an error unless the model can store a user's patterns.
	check(p Patterns) error
	// draw returns random patterns, with one cue for each.
	draw(rng *rand.Rand) Patterns
	// noiseGroups divides the cells into groups. Two cues for a pattern are equally
	// noisy if they have equally many wrong cells in each group.
	noiseGroups(pattern []bool) [][]int
	// hebbian writes the weights of Hebb's rule to a genome.
	hebbian(p Patterns, g functions.Genome)
	// yardsticks scores answers that need no memory of which cue goes with which pattern.
	yardsticks(p Patterns) []functions.Yardstick
	// load puts a genome's weights into a network.
	load(net *network, g functions.Genome)
	// settle runs the network from up to kernel.Cues cues, and sums their scores.
	settle(net *network, stored, cues [][]bool) float64
	// on reports whether a cell in the given state counts as active.
	on(state float64) bool
}

func (m Memory) model() model {
	full := m.Size == "full"
	switch {
	case m.Model == "hopfield" && full:
		return hopfield{size: 49, patterns: 4, flipped: 5}
	case m.Model == "hopfield":
		return hopfield{size: 16, patterns: 2, flipped: 2}
	case full:
		return ca3{size: 256, active: 32, patterns: 4, inside: 11, outside: 20}
	}
	return ca3{size: 24, active: 4, patterns: 3, inside: 3, outside: 1}
}

func (m Memory) given() bool { return len(m.Patterns.Stored)+len(m.Patterns.Cues) > 0 }

// Validate returns an error for the first parameter that is not valid.
func (m Memory) Validate() error {
	m.Cues = cmp.Or(m.Cues, 1)
	if err := param.Check(m); err != nil || !m.given() {
		return err
	}
	if err := m.Patterns.check(); err != nil {
		return err
	}
	return m.model().check(m.Patterns)
}

// Space implements functions.Task.
func (m Memory) Space() *functions.Space {
	if m.given() {
		return m.model().space(m.Patterns.cells())
	}
	return m.model().space(m.model().cells())
}

// Goal implements functions.Task.
func (m Memory) Goal() functions.Goal {
	goal := functions.Goal{Target: new(1.0), AlikeInstances: m.given()}
	if !m.given() && m.Cues <= 1 {
		goal.Optimum = new(1.0)
	}
	// Trivial answers score the same on all cues that are equally noisy.
	goal.Yardsticks = m.meanYardsticks()
	goal.TestYardsticks = slices.Clone(goal.Yardsticks)
	return goal
}

// meanYardsticks returns the mean of the yardsticks over instances, since they depend on
// the patterns. A task that is not valid has none.
func (m Memory) meanYardsticks() []functions.Yardstick {
	instances := 128
	if m.given() {
		instances = 1
	}
	var means []functions.Yardstick
	for seed := range uint64(instances) {
		patterns, err := m.Draw(seed)
		if err != nil {
			return nil
		}
		for i, y := range m.model().yardsticks(patterns) {
			if seed == 0 {
				means = append(means, functions.Yardstick{Name: y.Name})
			}
			means[i].Fitness += y.Fitness
		}
	}
	for i := range means {
		means[i].Fitness /= float64(instances)
	}
	return means
}

// Instance implements functions.Task.
func (m Memory) Instance(seed uint64) (functions.Instance, error) {
	if m.given() {
		seed = 0 // all instances of given patterns are the same, drawn cues included
	}
	first, err := m.Draw(seed)
	if err != nil {
		return nil, err
	}
	net, err := newNetwork(m.model(), first.cells())
	if err != nil {
		return nil, err
	}
	return &instance{net: net, seed: seed, first: first, training: trainingCues(m.model(), first, m.Cues, seed)}, nil
}

// An instance is the task with its patterns and cues drawn.
type instance struct {
	net      *network
	seed     uint64
	first    Patterns // with one cue each
	training Patterns
}

func (in *instance) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i := range genomes.Len() {
		fitness[i] = in.net.score(genomes.At(i), in.training)
	}
	return nil
}

func (in *instance) Test(g functions.Genome) (float64, error) {
	if err := in.net.model.space(in.net.cells).CheckGenome(g); err != nil {
		return 0, err
	}
	return in.net.score(g, testCues(in.net.model, in.first, in.seed)), nil
}

// Draw returns the patterns of an instance, each with its first cue.
func (m Memory) Draw(seed uint64) (Patterns, error) {
	if err := m.Validate(); err != nil || m.given() {
		return m.Patterns, err
	}
	model := m.model()
	net, err := newNetwork(model, model.cells())
	if err != nil {
		return Patterns{}, err
	}
	rng := draw.New(seed)
	weights := m.Space().NewBatch(1).At(0)
	for {
		patterns := model.draw(rng)
		model.hebbian(patterns, weights)
		if net.score(weights, patterns) == 1 {
			return patterns, nil
		}
	}
}

// Hebbian returns the weights that Hebb's rule gives an instance, as a batch of one.
func (m Memory) Hebbian(seed uint64) (functions.Batch, error) {
	patterns, err := m.Draw(seed)
	if err != nil {
		return functions.Batch{}, err
	}
	weights := m.Space().NewBatch(1)
	m.model().hebbian(patterns, weights.At(0))
	return weights, nil
}

// Recall returns, for the first cue of each pattern of an instance, the cells that are on
// when a network with the given weights has run.
func (m Memory) Recall(seed uint64, weights functions.Genome) ([][]bool, error) {
	patterns, err := m.Draw(seed)
	if err != nil {
		return nil, err
	}
	if err := m.Space().CheckGenome(weights); err != nil {
		return nil, err
	}
	net, err := newNetwork(m.model(), patterns.cells())
	if err != nil {
		return nil, err
	}
	net.model.load(net, weights)
	recalled := make([][]bool, len(patterns.Cues))
	for c := range recalled {
		net.model.settle(net, patterns.Stored[c:c+1], patterns.Cues[c:c+1])
		for _, state := range net.states[:net.cells] {
			recalled[c] = append(recalled[c], net.model.on(state))
		}
	}
	return recalled, nil
}
