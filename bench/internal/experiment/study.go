package experiment

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
)

// Study runs one of an experiment's studies, in a folder of its own under the harness's.
func Study(ctx context.Context, h bench.Harness, name string, plan bench.Plan) (*results.Study, error) {
	if h.Dir != "" {
		h.Dir = filepath.Join(h.Dir, name)
	}
	if report := h.Progress; report != nil {
		h.Progress = func(stage string, done, total int) { report(name+": "+stage, done, total) }
	}
	study, err := h.Run(ctx, plan)
	if err == nil && study.Failures() > 0 {
		err = fmt.Errorf(`%d runs or landscapes crashed; "peakbench report %s --table failures" has the causes`, study.Failures(), h.Dir)
	}
	return study, err
}

// A Network is one of the eight tasks of Ventresca and Ombuki.
type Network struct{ Task, Net, Arch string }

func (n Network) String() string { return fmt.Sprintf("%s:net=%s,arch=%s", n.Task, n.Net, n.Arch) }

// Networks returns the names of the eight, in the order of the paper's tables.
func Networks() (names []string) {
	for _, task := range []string{"henon", "pendulum"} {
		for _, net := range []string{"ctrnn", "snn"} {
			names = append(names, Network{task, net, "fixed"}.String(), Network{task, net, "adaptive"}.String())
		}
	}
	return names
}
