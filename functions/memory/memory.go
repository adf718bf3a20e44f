// Package memory has the associative memories of Imada's slides. A genome is a
// weight matrix, with gene i·N + j the weight from cell j to cell i, and its fitness
// is how well the network recalls stored patterns from noisy cues.
package memory

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

// Memory is the task. Unless it is given Patterns, each instance draws its own, again
// and again until their Hebbian weights score 1, so that the optimum is known.
type Memory struct {
	Model    string   `param:"model" in:"ca3|hopfield" help:"spike-rate cells with binary weights, or signs with real ones"`
	Size     string   `param:"size" in:"small|full" help:"24 or 256 cells for ca3, 16 or 49 for hopfield"`
	Patterns Patterns `param:"patterns" help:"a JSON file of patterns and cues to use instead of drawn ones"`
}

// New returns the small CA3 memory.
func New() Memory { return Memory{Model: "ca3", Size: "small"} }

// A model is one kind of network at one size.
type model interface {
	cells() int
	interneurons() int
	space(cells int) *functions.Space
	check(p Patterns) error
	draw(rng *rand.Rand) Patterns
	hebbian(p Patterns, g functions.Genome)
	// load puts a genome's weights into a network.
	load(net *network, g functions.Genome)
	// settle runs the network from up to kernel.Cues cues, and sums their scores.
	settle(net *network, stored, cues [][]bool) float64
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
	if !m.given() {
		goal.Optimum = new(1.0)
	}
	if m.Model == "hopfield" || m.Validate() != nil {
		return goal
	}
	// The yardstick depends on the patterns, so it is a mean over instances.
	const instances = 128
	sum := 0.0
	for seed := range uint64(instances) {
		patterns, err := m.Draw(seed)
		if err != nil {
			return goal
		}
		sum += unionScore(patterns)
	}
	goal.Yardsticks = []functions.Yardstick{{Name: "lighting all patterns whatever the cue", Fitness: sum / instances}}
	return goal
}

// Instance implements functions.Task.
func (m Memory) Instance(seed uint64) (functions.Instance, error) {
	patterns, err := m.Draw(seed)
	if err != nil {
		return nil, err
	}
	return newNetwork(m.model(), patterns)
}

// Draw returns the patterns of an instance.
func (m Memory) Draw(seed uint64) (Patterns, error) {
	if err := m.Validate(); err != nil || m.given() {
		return m.Patterns, err
	}
	model, rng, weights := m.model(), draw.New(seed), m.Space().NewBatch(1).At(0)
	for {
		patterns := model.draw(rng)
		net, err := newNetwork(model, patterns)
		if err != nil {
			return Patterns{}, err
		}
		if model.hebbian(patterns, weights); net.score(weights) == 1 {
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

// Recall returns, for each cue of an instance, the cells that are on when a network
// with the given weights has run.
func (m Memory) Recall(seed uint64, weights functions.Genome) ([][]bool, error) {
	patterns, err := m.Draw(seed)
	if err != nil {
		return nil, err
	}
	if err := m.Space().CheckGenome(weights); err != nil {
		return nil, err
	}
	net, err := newNetwork(m.model(), patterns)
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
