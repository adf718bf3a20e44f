package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// A Writer appends records to one file of a study's folder, which no other process
// can write meanwhile. It serves one goroutine.
type Writer struct {
	dir  string
	file *os.File
	lock *flock.Flock
	err  error // after a failed write the file may end in half a line, so nothing may follow
}

// Open prepares a folder for one shard of a plan, and returns the study that it holds.
//
// A folder that holds a study is taken only to resume it, when the two plans are
// joined, or for a shard of the very same plan that has not begun.
func Open(dir string, plan *record.Manifest, shard record.Shard, resume bool) (*Writer, *record.Study, error) {
	lock, err := lockRecords(dir, fileOf(shard))
	if err != nil {
		return nil, nil, err
	}
	w := &Writer{dir: dir, lock: lock}
	study, err := w.open(plan, shard, resume)
	if err != nil {
		return nil, nil, errors.Join(err, w.Close())
	}
	return w, study, nil
}

func (w *Writer) open(plan *record.Manifest, shard record.Shard, resume bool) (*record.Study, error) {
	mayJoin := func(stored *record.Manifest) bool { return resume || shard.Count > 0 && samePlan(stored, plan) }
	if err := register(w.dir, plan, mayJoin); err != nil {
		return nil, err
	}
	study, err := Read(w.dir)
	if err != nil {
		return nil, err
	}
	if !resume && len(Pending(study, shard)) < len(share(&study.Manifest, shard)) {
		return nil, usage.Errorf(
			"%s already has runs of this shard; add --resume to finish it, or choose another folder", w.dir)
	}
	return study, w.seekEnd(filepath.Join(w.dir, fileOf(shard)))
}

// seekEnd opens the file after its last finished line, and cuts off the rest.
func (w *Writer) seekEnd(path string) (err error) {
	if w.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	size, err := eachLine(path, func([]byte) error { return nil })
	if err != nil {
		return err
	}
	if _, err := w.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	return w.file.Truncate(size)
}

// AddRun stores a run.
func (w *Writer) AddRun(run record.Run) error { return w.add(line{Run: &run}) }

// AddLandscape stores a landscape.
func (w *Writer) AddLandscape(landscape record.Landscape) error {
	return w.add(line{Landscape: &landscape})
}

func (w *Writer) add(l line) error {
	if w.err != nil {
		return w.err
	}
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if len(text)+1 >= maxLineMiB<<20 {
		return fmt.Errorf("a record passes the limit of %d MiB, and could not be read again", maxLineMiB)
	}
	_, w.err = w.file.Write(append(text, '\n'))
	return w.err
}

// Withdraw removes runs that this writer has added. It keeps the study as it was in a new folder
// inside, whose path it returns. Nothing can be added afterwards.
func (w *Writer) Withdraw(keys []record.Key) (kept string, err error) {
	w.err = errors.New("runs have been withdrawn from the study")
	stored, err := ReadManifest(w.dir)
	if err != nil {
		return "", err
	}
	if kept, err = KeepCopy(w.dir); err != nil {
		return "", err
	}
	path := w.file.Name()
	err = w.file.Close()
	w.file = nil
	withdrawn := func(key record.Key) bool { return slices.Contains(keys, key) }
	return kept, errors.Join(err, dropLines(path, filepath.Join(kept, filepath.Base(path)), stored, withdrawn))
}

// Close writes the records through to the disk and frees the file for other processes.
func (w *Writer) Close() (err error) {
	if w.file != nil {
		err = errors.Join(w.file.Sync(), w.file.Close())
	}
	return errors.Join(err, w.lock.Unlock())
}

// evaluationsDir is the folder in a study that has the evaluations of outside tasks.
const evaluationsDir = "evaluations"

// EvaluationsPath returns that of the file with a run's evaluations, in a study's folder.
func EvaluationsPath(k record.Key, dir string) string {
	name := fmt.Sprintf("%.6x-%.6x-%d", sha256.Sum256([]byte(k.Task)), sha256.Sum256([]byte(k.Algorithm)), k.Number)
	return filepath.Join(dir, evaluationsDir, name)
}
