package survey

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/record"
)

// runsForProbes is how many runs' evaluations the probes of a task may take, where its walks are limited too.
const runsForProbes = 3

// A probeDepth says how far a task is probed.
type probeDepth struct {
	full  bool // whether the full probe follows the quick one
	spare int  // the evaluations that it may take beyond its usual cost
	most  int  // the evaluations in all, up to which its sample is filled
}

// probeCost returns about how many evaluations a study spends on a task's probes, and how far they go.
func (t Task) probeCost() (evaluations int, depth probeDepth) {
	quick, more := landscapes.ProbeCost(t.Space())
	switch allowed := runsForProbes * t.Budget; {
	case t.Sampling == nil:
		return quick + more, probeDepth{full: true, spare: math.MaxInt, most: math.MaxInt}
	case quick+more <= allowed:
		return quick + more, probeDepth{full: true, spare: allowed - quick - more, most: allowed}
	case quick <= allowed:
		return quick, probeDepth{most: allowed}
	}
	return 0, probeDepth{}
}

// A prober probes a landscape in the guise of an algorithm. It thus sees what a search sees, raw
// fitness, and gives the advice that a search would get.
type prober struct {
	probeDepth
	probe   *landscapes.Probe
	picture landscapes.Picture
}

// Search implements algorithms.Algorithm.
func (p *prober) Search(_ context.Context, objective algorithms.Objective, rng *rand.Rand) (err error) {
	if p.full {
		p.probe, err = algorithms.FullProbe(objective, rng, p.spare)
	} else {
		p.probe, err = landscapes.QuickProbe(objective.Space(), objective, rng)
	}
	if err == nil {
		p.picture, err = p.probe.Draw(p.full)
	}
	if err != nil {
		return err
	}
	return p.probe.FillSample(p.most - p.probe.Evaluations)
}

// Probe probes the instance that a run, from 1, meets in a study. It runs the quick probe alone unless
// full is set.
func Probe(ctx context.Context, task trial.Task, run int, full bool) (*record.Probe, error) {
	return Task{Task: task}.probe(ctx, run, probeDepth{full: full, spare: math.MaxInt}, "", ignore)
}

// probe also writes the samples to files whose names begin with path, unless that is empty.
func (t Task) probe(
	ctx context.Context, run int, depth probeDepth, path string, observe Observer,
) (stored *record.Probe, err error) {
	settings := algorithms.Settings{Budget: math.MaxInt, SearchSeed: draw.Seed(t.StudySeed, "probe", t.SeedKey, run)}
	p := &prober{probeDepth: depth}
	err = t.On(run, func(instance trial.Instance) error {
		e := t.evaluator(run, instance)
		e.Observe = observe
		_, err := algorithms.RunInstance(ctx, p, trial.Endless{Task: t.Searched}, e, settings)
		if err := errors.Join(err, e.Close()); err != nil {
			return err
		}
		report := t.reportedFitness(instance)
		stored = t.recordProbe(p, report)
		if path == "" {
			return nil
		}
		return costly.OnDisk(saveSamples(path, p.probe, report))
	})
	return stored, err
}

// reportedFitness returns what turns the fitness that a search sees into the task's direction and unit.
func (t Task) reportedFitness(instance trial.Instance) func(float64) float64 {
	return func(fitness float64) float64 {
		fitness *= t.Sign()
		if stats.IsFinite(fitness) {
			return instance.Recorded(fitness)
		}
		return fitness
	}
}

func (t Task) recordProbe(p *prober, report func(float64) float64) *record.Probe {
	space := t.Space()
	stored := &record.Probe{Evaluations: p.probe.Evaluations, Measures: p.probe.Measures}
	if best := report(p.probe.Best().Fitness); stats.IsFinite(best) {
		stored.Best = &best
	}
	for _, property := range p.probe.Properties() {
		stored.Properties = append(stored.Properties, record.Property(property))
	}
	for _, budget := range algorithms.AdviceBudgets(space) {
		a := algorithms.Advise(p.probe, space, t.Searched.Goal().Hint, budget)
		stored.Advice = append(stored.Advice, record.Advice{
			FromBudget: budget, Algorithm: a.Name, Reason: a.Reason, Untried: a.Untried,
		})
	}
	stored.Advice = slices.CompactFunc(stored.Advice, func(a, b record.Advice) bool {
		a.FromBudget = b.FromBudget
		return a == b
	})

	reportAll := func(fitness []float64) (values stats.Values) {
		for _, f := range fitness {
			values = append(values, report(f))
		}
		return values
	}
	stored.Picture = record.Picture{Slice: reportAll(p.picture.Slice), Interactions: p.picture.Interactions}
	for _, line := range p.picture.Lines {
		stored.Picture.Lines = append(stored.Picture.Lines, reportAll(line))
	}
	for _, gene := range p.picture.Genes {
		name := fmt.Sprint("gene ", gene)
		if space.Variables != nil {
			name = space.Variables[gene].Name
		}
		stored.Picture.Genes = append(stored.Picture.Genes, name)
	}
	return stored
}

func saveSamples(path string, probe *landscapes.Probe, report func(float64) float64) error {
	err := atomicfile.WriteFunc(path+"-sample.csv", 0o666, func(w io.Writer) error {
		return probe.WriteSample(w, report)
	})
	if err != nil {
		return err
	}
	return atomicfile.WriteFunc(path+"-probe.csv", 0o666, func(w io.Writer) error {
		return probe.WriteSamples(w, report)
	})
}

// AddProbe adds the probe of the study's first instance to the record of the walks, or else the task's failure.
// The samples go to the folder "probes" in dir, unless that is empty. The only error is that they cannot.
func (t Task) AddProbe(ctx context.Context, landscape *record.Landscape, dir string) error {
	if landscape.Crashed() || t.Space().Constrained() { // under constraints the record has its advice
		return nil
	}
	cost, depth := t.probeCost()
	if cost == 0 {
		advice := record.Advice{Reason: "there is no forecast: the genome is too large to probe"}
		if !t.Space().Numeric() {
			advice.Reason = "only bits and reals can be probed"
		}
		if quick, _ := landscapes.ProbeCost(t.Space()); quick > 0 {
			advice.Algorithm = "auto"
			advice.Reason = fmt.Sprintf("a probe takes %d evaluations, more than %d runs do; "+
				"give a number of walks to have it anyway", quick, runsForProbes)
		}
		landscape.Probe = &record.Probe{Advice: []record.Advice{advice}}
		return nil
	}

	var path string
	if dir != "" {
		path = filepath.Join(dir, "probes", FileName(1+store.Find(t.study.Tasks, t.Identity), t.Label))
	}
	err := t.Repeatably(func(observe Observer) (err error) {
		landscape.Probe, err = t.probe(ctx, 1, depth, path, observe)
		return err
	})
	if errors.As(err, new(costly.DiskError)) {
		return err
	}
	if err != nil {
		*landscape = record.Landscape{Task: t.ID, Failure: trial.Failure(err)}
	}
	return nil
}
