package algorithms

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/MaxHalford/eaopt"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
)

// EAOpt runs one of the evolution models of Max Halford's library eaopt, with its
// tournament selection, ring migration and speciation by fitness. Its defaults are
// the library's. [FromEAOpt] takes any other configuration, and says how it is run.
type EAOpt struct {
	Model      string  `param:"model" in:"generational|steady|downtosize|ring|mutation" help:"the library's evolution model"`
	Population int     `param:"population" in:"2..100000" help:"genomes on each island"`
	Tournament int     `param:"tournament" in:"1..10000" help:"genomes drawn, without replacement, to choose a parent"`
	CrossRate  float64 `param:"crossrate" in:"0..1" help:"chance that two parents are crossed"`
	MutRate    float64 `param:"mutrate" in:"0..1" help:"chance that a child takes a mutation step"`
	Islands    int     `param:"islands" in:"1..1000" help:"populations that evolve apart"`
	Migrants   int     `param:"migrants" in:"0..100000" help:"genomes that neighbouring islands exchange"`
	Interval   int     `param:"interval" in:"1..1000000" help:"generations between migrations"`
	Species    int     `param:"species" in:"1..1000" help:"equal bands of an island, by fitness, that breed apart"`
}

// NewEAOpt returns the default EAOpt.
func NewEAOpt() EAOpt {
	return EAOpt{
		Model:      "generational",
		Population: 30,
		Tournament: 3,
		CrossRate:  0.7,
		MutRate:    0.5,
		Islands:    1,
		Migrants:   2,
		Interval:   10,
		Species:    1,
	}
}

// Validate returns an error for the first parameter that is not valid.
func (e EAOpt) Validate() error {
	if err := param.Check(e); err != nil {
		return err
	}
	size := e.Population / e.Species
	switch {
	case e.Population%e.Species != 0 || size < 2:
		// The library would leave the remainder out of every species.
		return fmt.Errorf("species must divide population=%d into equal parts of 2 or more, which %d does not",
			e.Population, e.Species)
	case e.Tournament >= size && e.Model != "ring" && e.Model != "mutation":
		return fmt.Errorf("tournament must be from 1 to %d where %d genomes breed together, not %d",
			size-1, size, e.Tournament)
	case e.Migrants > e.Population:
		return fmt.Errorf("migrants must be from 0 to population=%d, not %d", e.Population, e.Migrants)
	}
	return nil
}

// Suits implements Specialist.
func (e EAOpt) Suits(space *functions.Space, _ functions.Hint) error {
	return fitsEAOpt(float64(e.Islands)*float64(e.Population), space)
}

// Search implements Algorithm.
func (e EAOpt) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	if err := e.Validate(); err != nil {
		return err
	}
	config := eaopt.GAConfig{NPops: uint(e.Islands), PopSize: uint(e.Population), HofSize: 1, Model: e.model()}
	if e.Migrants > 0 {
		config.Migrator = eaopt.MigRing{NMigrants: uint(e.Migrants)}
		config.MigFrequency = uint(e.Interval)
	}
	if e.Species > 1 {
		config.Speciator = eaopt.SpecFitnessInterval{K: uint(e.Species)}
	}
	return FromEAOpt(config).Search(ctx, objective, rng)
}

func (e EAOpt) model() eaopt.Model {
	tournament := eaopt.SelTournament{NContestants: uint(e.Tournament)}
	switch e.Model {
	case "steady":
		return eaopt.ModSteadyState{Selector: tournament, KeepBest: true, MutRate: e.MutRate, CrossRate: e.CrossRate}
	case "downtosize":
		return eaopt.ModDownToSize{
			NOffsprings: uint(e.Population / e.Species),
			SelectorA:   tournament,
			SelectorB:   eaopt.SelElitism{},
			MutRate:     e.MutRate,
			CrossRate:   e.CrossRate,
		}
	case "ring":
		return eaopt.ModRing{Selector: eaopt.SelElitism{}, MutRate: e.MutRate}
	case "mutation":
		return eaopt.ModMutationOnly{Strict: true}
	default:
		return eaopt.ModGenerational{Selector: tournament, MutRate: e.MutRate, CrossRate: e.CrossRate}
	}
}
