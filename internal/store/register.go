package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// Register writes a plan to a folder without running it. A study that is there already
// is refused, or with resume joined.
func Register(dir string, plan *record.Manifest, resume bool) error {
	return register(dir, plan, func(*record.Manifest) bool { return resume })
}

func register(dir string, plan *record.Manifest, mayJoin func(stored *record.Manifest) bool) error {
	return withManifestLocked(dir, func() error {
		stored, err := ReadManifest(dir)
		if errors.Is(err, ErrNoStudy) {
			evaluations, _ := os.ReadDir(filepath.Join(dir, evaluationsDir))
			if names, _ := recordsFiles(dir); len(names)+len(evaluations) > 0 {
				return usage.Errorf("%s has records but no %s; choose another folder", dir, manifestFile)
			}
			return writeManifest(dir, plan)
		}
		if err != nil {
			return err
		}
		if !mayJoin(stored) {
			return AlreadyThere(dir)
		}

		joined, err := Join(stored, plan)
		if err == nil {
			err = Validate(joined)
		}
		if err != nil {
			return CannotResume(dir, err)
		}
		// No run depends on these, so the plan may correct them.
		for _, task := range plan.Tasks {
			known := &joined.Tasks[Find(joined.Tasks, task.Identity)]
			known.Optimum, known.Unit = task.Optimum, task.Unit
			known.Yardsticks, known.TestYardsticks = task.Yardsticks, task.TestYardsticks
		}
		if sameJSON(stored, joined) {
			return nil
		}
		return writeManifest(dir, joined)
	})
}

// Amend changes the plan of a stored study, which other processes may be working on.
func Amend(dir string, change func(*record.Manifest)) error {
	return withManifestLocked(dir, func() error {
		stored, err := ReadManifest(dir)
		if err != nil {
			return err
		}
		change(stored)
		return writeManifest(dir, stored)
	})
}

// AlreadyThere returns the usage error for a new study in the folder of another.
func AlreadyThere(dir string) error {
	return usage.Errorf("%s already holds a study; add --resume to go on with it, or choose another folder", dir)
}

// CannotResume returns the usage error for a plan that does not fit a stored study.
func CannotResume(dir string, cause error) error {
	remedy := "undo that, or choose another folder"
	if _, changed := errors.AsType[Change](cause); changed {
		remedy = "undo that, or use --retry to set its runs aside and make them all again, " +
			"or --accept-change if it is harmless"
	}
	return usage.Errorf("cannot resume %s: %w; %s", dir, cause, remedy)
}

// samePlan reports whether two manifests ask for the same runs.
func samePlan(a, b *record.Manifest) bool {
	sameTask := func(x, y record.Task) bool {
		return x.ID == y.ID && x.Label == y.Label && x.Budget == y.Budget && x.Runs == y.Runs &&
			sameJSON(x.Sampling, y.Sampling)
	}
	sameAlgorithm := func(x, y record.Algorithm) bool { return x.ID == y.ID && x.Label == y.Label }
	return a.Seed == b.Seed && a.Sampling == b.Sampling &&
		slices.EqualFunc(a.Tasks, b.Tasks, sameTask) && slices.EqualFunc(a.Algorithms, b.Algorithms, sameAlgorithm)
}

func sameJSON(a, b any) bool {
	textA, errA := json.Marshal(a)
	textB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}

func writeManifest(dir string, m *record.Manifest) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	if len(text) >= maxManifestMiB<<20 {
		return fmt.Errorf("the study's manifest would pass the limit of %d MiB; split the study", maxManifestMiB)
	}
	return atomicfile.Write(filepath.Join(dir, manifestFile), append(text, '\n'), 0o666)
}
