package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/exchange"
	"github.com/peakbench/peakbench/results/record"
)

// readStudy joins our own studies, and adds the data of other tools. It warns of missing and
// crashed runs, which a single table or an export would not show.
func readStudy(cmd *cobra.Command, paths []string) (study *record.Study, err error) {
	var ours, others []string
	for _, path := range paths {
		if isStudy(path) {
			ours = append(ours, path)
		} else {
			others = append(others, path)
		}
	}
	if len(ours) > 0 {
		if study, err = store.Read(ours...); err != nil {
			return nil, err
		}
		warnOfGaps(cmd, study, ours)
	}
	if len(others) == 0 {
		return study, nil
	}
	catalogue := func(name string) (record.Task, error) {
		task, err := bench.Harness{}.Task(cmd.Context(), name)
		if err != nil {
			return record.Task{}, err
		}
		return task.Describe(), nil
	}
	// The data may decide the tasks' budgets and targets, so those of an algorithm that the
	// selection leaves out must not be imported.
	algorithms, err := cmd.Flags().GetStringArray(algorithmFlag)
	if err != nil {
		return nil, err
	}
	choose := func(all *record.Study) (*record.Study, error) { return bench.Select(all, nil, algorithms) }
	return exchange.Import(cmd.Context(), study, catalogue, choose, others...)
}

const algorithmFlag = "algorithm"

// A selection is the flags that choose, order and rename a stored study's tasks and algorithms.
type selection struct{ tasks, algorithms []string }

func addSelection(cmd *cobra.Command) *selection {
	s := new(selection)
	cmd.Flags().StringArrayVarP(&s.tasks, "task", "t", nil,
		"only the tasks with this `NAME`, such as bbob:n=5; repeatable")
	cmd.Flags().StringArrayVarP(&s.algorithms, algorithmFlag, "a", nil,
		"only the algorithms with this `NAME`, in this order; NEW=NAME renames one")
	return s
}

// isStudy is also true of a study that is damaged.
func isStudy(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return false
	}
	_, err := store.ReadManifest(path)
	return !errors.Is(err, store.ErrNoStudy)
}

func warnOfGaps(cmd *cobra.Command, study *record.Study, dirs []string) {
	if missing := len(store.Pending(study, record.Shard{})); missing > 0 {
		cmd.PrintErrf("%d of the %d planned runs are missing; see: %s\n",
			missing, len(study.Keys()), reportCommand(dirs, "--table", "missing"))
	}
	if study.Failures() > 0 {
		cmd.PrintErrln(failureSummary(study, dirs...))
	}
}
