package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/record"
)

// Superseded returns the plan in which what has changed is as another plan has it, with
// the same place and at least as many runs.
func Superseded(m *record.Manifest, change Change, plan *record.Manifest) *record.Manifest {
	next := clone(m)
	if change.Kind == record.TaskKind {
		old := next.Task(change.Stored.ID)
		task := plan.Tasks[Find(plan.Tasks, change.Stored)]
		task.Runs = max(task.Runs, old.Runs)
		*old = task
	} else {
		*next.Algorithm(change.Stored.ID) = plan.Algorithms[Find(plan.Algorithms, change.Stored)]
	}
	return next
}

// Accepting returns the plan in which a task or algorithm is the version that another plan has, and keeps
// its records. The two versions must be the Same.
func Accepting(m *record.Manifest, change Change, plan *record.Manifest) *record.Manifest {
	next, id := Superseded(m, change, plan), change.Stored.ID
	next.Identity(change.Kind, id).Accepted = change.Stored.Accepted + 1
	if change.Kind == record.AlgorithmKind {
		next.Algorithm(id).MayPlan = m.Algorithm(id).MayPlan
	}
	return next
}

// Supersede lets a stored study go on with tasks or algorithms that have changed. It keeps
// the study as it was in a new folder inside, whose path it returns, and then removes their
// records, so that all their runs are missing. No other process may be writing to the study.
//
// The manifest is written last, so an interruption never leaves old records under a new
// definition.
func Supersede(dir string, changes []Change, plan *record.Manifest) (kept string, err error) {
	err = withManifestLocked(dir, func() error {
		// Every writer, even one that has stored nothing yet, has made its lock.
		locks, err := recordsFiles(filepath.Join(dir, locksDir))
		if err != nil {
			return err
		}
		for _, name := range locks {
			lock, err := lockRecords(dir, name)
			if err != nil {
				return err
			}
			// A writer that starts from now on waits for the manifest, and so sees the new one.
			if err := lock.Unlock(); err != nil {
				return err
			}
		}
		if kept, err = KeepCopy(dir); err != nil {
			return err
		}
		return supersede(dir, kept, changes, plan)
	})
	return kept, err
}

// KeepCopy copies a study to a new folder inside it, whose path it returns.
func KeepCopy(dir string) (kept string, err error) {
	names, err := recordsFiles(dir)
	if err != nil {
		return "", err
	}
	if kept, err = newSupersededFolder(dir); err != nil {
		return "", err
	}
	for _, name := range append(names, manifestFile) {
		if err := copyFile(filepath.Join(kept, name), filepath.Join(dir, name)); err != nil {
			return "", err
		}
	}
	return kept, nil
}

func newSupersededFolder(dir string) (string, error) {
	for number := 1; ; number++ {
		path := filepath.Join(dir, fmt.Sprint("superseded-", number))
		if err := os.Mkdir(path, 0o777); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

func supersede(dir, kept string, changes []Change, plan *record.Manifest) error {
	stored, err := ReadManifest(dir)
	if err != nil {
		return err
	}
	names, err := recordsFiles(dir)
	if err != nil {
		return err
	}
	changed := func(key record.Key) bool {
		return slices.ContainsFunc(changes, func(c Change) bool {
			return c.Kind == record.TaskKind && c.Stored.ID == key.Task ||
				c.Kind == record.AlgorithmKind && c.Stored.ID == key.Algorithm
		})
	}
	for _, name := range names {
		if err := dropLines(filepath.Join(dir, name), filepath.Join(kept, name), stored, changed); err != nil {
			return err
		}
	}
	for _, key := range lists.Filter(stored.Keys(), changed) {
		to, from := EvaluationsPath(key, kept), EvaluationsPath(key, dir)
		if err := errors.Join(move(to+NoiseSuffix, from+NoiseSuffix), move(to, from)); err != nil {
			return err
		}
	}
	for _, change := range changes {
		stored = Superseded(stored, change, plan)
	}
	return writeManifest(dir, stored)
}

// NoiseSuffix follows an EvaluationsPath in that of the file with the state of the run's noise.
const NoiseSuffix = ".noise"

// move does nothing if there is no file.
func move(to, from string) error {
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomicfile.WriteFunc(to, 0o666, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

// dropLines writes a file's records without some of them.
func dropLines(to, from string, stored *record.Manifest, drop func(record.Key) bool) error {
	parse := lineParser(stored)
	return atomicfile.WriteFunc(to, 0o666, func(w io.Writer) error {
		var unwritten error
		_, err := eachLine(from, func(text []byte) error {
			l, _, err := parse(text)
			if err == nil && unwritten == nil && !drop(l.key()) {
				_, unwritten = fmt.Fprintf(w, "%s\n", text)
			}
			return err
		})
		return errors.Join(err, unwritten)
	})
}
