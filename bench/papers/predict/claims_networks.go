package predict

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/measures"
)

// This file tests the claims of Ventresca and Ombuki (2006).

func ctrnnSmoother(s *studies) (cases []evidence, err error) {
	if err := s.surveyNetworks(); err != nil {
		return nil, err
	}
	conventions := []struct{ measure, name string }{
		{measures.PaperAutocorrelation, "flat walks as 1"},
		{measures.WalkAutocorrelation, "no flat walks"},
		{measures.Autocorrelation, "pooled"},
	}
	for _, task := range []string{"henon", "pendulum"} {
		for _, arch := range []string{"fixed", "adaptive"} {
			ctrnn := s.network(task, "ctrnn", arch)
			snn := s.network(task, "snn", arch)
			for _, c := range conventions {
				name := fmt.Sprintf("%s %s, %s", task, arch, c.name)
				cases = append(cases, fromInterval(name, difference(ctrnn[c.measure], snn[c.measure]), above, 0))
			}
		}
	}
	return cases, nil
}

func adaptiveFlatter(s *studies) (cases []evidence, err error) {
	if err := s.surveyNetworks(); err != nil {
		return nil, err
	}
	for _, net := range []string{"ctrnn", "snn"} {
		adaptive := s.network("henon", net, "adaptive")[measures.InformationContent]
		fixed := s.network("henon", net, "fixed")[measures.InformationContent]
		cases = append(cases, fromInterval(net, ratio(adaptive, fixed), below, 0.5))
	}
	return cases, nil
}

// rivals are two tasks, of which a claim holds one to be the easier. The suffix ends the names of their cases.
type rivals struct{ suffix, easy, hard string }

// easier tests, for each of several searches, that it does better on one task than on its rival.
func easier(study string, all ...rivals) func(*studies) ([]evidence, error) {
	var tasks []string
	for _, r := range all {
		if !slices.Contains(tasks, r.easy) {
			tasks = append(tasks, r.easy)
		}
		tasks = append(tasks, r.hard)
	}
	return func(s *studies) (cases []evidence, err error) {
		contests, err := s.contests(study, bench.Plan{
			Tasks: tasks, Algorithms: []string{"ga", "baldwin", "climb", "cmaes", "random"}, Walks: new(0),
		})
		if err != nil {
			return nil, err
		}
		for _, r := range all {
			easy, hard := contests[slices.Index(tasks, r.easy)], contests[slices.Index(tasks, r.hard)]
			for i, e := range easy.Entries {
				cases = append(cases, superior(e.Algorithm.Label+r.suffix, easy.Compare, e.Runs, hard.Entries[i].Runs))
			}
		}
		return cases, nil
	}
}

// predicts tests that the GA's speed-up rises with a measure, across the panel.
func predicts(measure string) func(*studies) ([]evidence, error) {
	return func(s *studies) ([]evidence, error) {
		contests, err := s.contests("panel", s.panelPlan)
		if err != nil {
			return nil, err
		}
		s.panel = newPanel(contests, s.Seed)
		return s.panel.predicts(measure), nil
	}
}
