package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Conflict says why a folder cannot take a study.
type Conflict struct{ error }

func conflict(format string, args ...any) error { return Conflict{fmt.Errorf(format, args...)} }

// lockFor returns the lock, not yet taken, that guards one of a folder's files.
func lockFor(dir, file string) (*flock.Flock, error) {
	locks := filepath.Join(dir, ".locks")
	return flock.New(filepath.Join(locks, file), flock.SetPermissions(0o666)), os.MkdirAll(locks, 0o777)
}

// A Store appends records to one file of a study's folder, which no other process
// can write meanwhile. It serves one goroutine.
type Store struct {
	file *os.File
	lock *flock.Flock
	err  error // after a failed write the file may end in half a line, so nothing may follow
}

// Open prepares a folder for one shard of a plan, and returns the study that it holds.
//
// A folder that holds a study is taken only to resume it, when the two plans are
// joined, or for a shard of the very same plan that has not begun.
func Open(dir string, plan *Manifest, shard Shard, resume bool) (*Store, *Study, error) {
	lock, err := lockFor(dir, shard.file())
	if err != nil {
		return nil, nil, err
	}
	store := &Store{lock: lock}
	if locked, err := store.lock.TryLock(); err != nil {
		return nil, nil, fmt.Errorf("cannot lock %s: %w; choose a folder on a file system with locks", dir, err)
	} else if !locked {
		return nil, nil, conflict("another process is writing to %s; wait for it, or choose another folder", dir)
	}

	study, err := store.open(dir, plan, shard, resume)
	if err != nil {
		return nil, nil, errors.Join(err, store.Close())
	}
	return store, study, nil
}

func (s *Store) open(dir string, plan *Manifest, shard Shard, resume bool) (*Study, error) {
	if err := register(dir, plan, func(same bool) bool { return resume || same && shard.Count > 0 }); err != nil {
		return nil, err
	}
	study, err := Read(dir)
	if err != nil {
		return nil, err
	}
	if !resume && len(study.Pending(shard)) < len(shard.share(study.Keys())) {
		return nil, conflict("%s already has runs of this shard; add --resume to finish it, or choose another folder", dir)
	}

	path := filepath.Join(dir, shard.file())
	if s.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	size, err := eachLine(path, func([]byte) error { return nil })
	if err != nil {
		return nil, err
	}
	_, err = s.file.Seek(size, 0)
	return study, errors.Join(err, s.file.Truncate(size))
}

// AddRun stores a run.
func (s *Store) AddRun(run Run) error { return s.add(record{Run: &run}) }

// AddLandscape stores a landscape.
func (s *Store) AddLandscape(landscape Landscape) error { return s.add(record{Landscape: &landscape}) }

func (s *Store) add(r record) error {
	if s.err == nil {
		s.err = json.NewEncoder(s.file).Encode(r)
	}
	return s.err
}

// Close writes the records through to the disk and frees the file for other processes.
func (s *Store) Close() (err error) {
	if s.file != nil {
		err = errors.Join(s.file.Sync(), s.file.Close())
	}
	return errors.Join(err, s.lock.Unlock())
}
