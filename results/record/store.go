package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/peakbench/peakbench/internal/usage"
)

// A Store appends records to one file of a study's folder, which no other process
// can write meanwhile. It serves one goroutine.
type Store struct {
	dir  string
	file *os.File
	lock *flock.Flock
	err  error // after a failed write the file may end in half a line, so nothing may follow
}

// Open prepares a folder for one shard of a plan, and returns the study that it holds.
//
// A folder that holds a study is taken only to resume it, when the two plans are
// joined, or for a shard of the very same plan that has not begun.
func Open(dir string, plan *Manifest, shard Shard, resume bool) (*Store, *Study, error) {
	lock, err := lockRecords(dir, shard.file())
	if err != nil {
		return nil, nil, err
	}
	store := &Store{dir: dir, lock: lock}
	study, err := store.open(plan, shard, resume)
	if err != nil {
		return nil, nil, errors.Join(err, store.Close())
	}
	return store, study, nil
}

func (s *Store) open(plan *Manifest, shard Shard, resume bool) (*Study, error) {
	mayJoin := func(stored *Manifest) bool { return resume || shard.Count > 0 && samePlan(stored, plan) }
	if err := register(s.dir, plan, mayJoin); err != nil {
		return nil, err
	}
	study, err := Read(s.dir)
	if err != nil {
		return nil, err
	}
	if !resume && len(study.Pending(shard)) < len(shard.share(study.Keys())) {
		return nil, usage.Errorf(
			"%s already has runs of this shard; add --resume to finish it, or choose another folder", s.dir)
	}
	return study, s.seekEnd(filepath.Join(s.dir, shard.file()))
}

// seekEnd opens the file after its last finished line, and cuts off the rest.
func (s *Store) seekEnd(path string) (err error) {
	if s.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	size, err := eachLine(path, func([]byte) error { return nil })
	if err != nil {
		return err
	}
	if _, err := s.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	return s.file.Truncate(size)
}

// AddRun stores a run.
func (s *Store) AddRun(run Run) error { return s.add(line{Run: &run}) }

// AddLandscape stores a landscape.
func (s *Store) AddLandscape(landscape Landscape) error { return s.add(line{Landscape: &landscape}) }

func (s *Store) add(l line) error {
	if s.err != nil {
		return s.err
	}
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if len(text)+1 >= maxLineMiB<<20 {
		return fmt.Errorf("a record passes the limit of %d MiB, and could not be read again", maxLineMiB)
	}
	_, s.err = s.file.Write(append(text, '\n'))
	return s.err
}

// Withdraw removes runs that this store has added. It keeps the study as it was in a new folder
// inside, whose path it returns. Nothing can be added afterwards.
func (s *Store) Withdraw(keys []Key) (kept string, err error) {
	s.err = errors.New("runs have been withdrawn from the study")
	stored, err := ReadManifest(s.dir)
	if err != nil {
		return "", err
	}
	if kept, err = KeepCopy(s.dir); err != nil {
		return "", err
	}
	path := s.file.Name()
	err, s.file = s.file.Close(), nil
	withdrawn := func(key Key) bool { return slices.Contains(keys, key) }
	return kept, errors.Join(err, dropLines(path, filepath.Join(kept, filepath.Base(path)), stored, withdrawn))
}

// Close writes the records through to the disk and frees the file for other processes.
func (s *Store) Close() (err error) {
	if s.file != nil {
		err = errors.Join(s.file.Sync(), s.file.Close())
	}
	return errors.Join(err, s.lock.Unlock())
}
