package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// A Shard is part Index, from 0, of a study cut into Count parts. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// Share returns the runs that fall to the shard.
func (s Shard) Share(keys []Key) (share []Key) {
	for i := s.Index; i < len(keys); i += max(s.Count, 1) {
		share = append(share, keys[i])
	}
	return share
}

func (s Shard) file() string {
	if s.Count == 0 {
		return recordsPrefix + recordsSuffix
	}
	return fmt.Sprintf("%s-%d-of-%d%s", recordsPrefix, s.Index, s.Count, recordsSuffix)
}

// A Conflict says why a folder cannot take a study.
type Conflict struct{ error }

func conflict(format string, args ...any) error { return Conflict{fmt.Errorf(format, args...)} }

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
	locks := filepath.Join(dir, ".locks")
	if err := os.MkdirAll(locks, 0o777); err != nil {
		return nil, nil, err
	}
	store := &Store{lock: flock.New(filepath.Join(locks, shard.file()), flock.SetPermissions(0o666))}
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
	if err := Register(dir, plan, func(same bool) bool { return resume || same && shard.Count > 0 }); err != nil {
		return nil, err
	}
	study, err := Read(dir)
	if err != nil {
		return nil, err
	}
	if !resume && len(study.Pending(shard)) < len(shard.Share(study.Keys())) {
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

// Pending returns the missing runs that fall to a shard.
func (s *Study) Pending(shard Shard) []Key {
	missing := map[Key]bool{}
	for _, key := range s.Missing() {
		missing[key] = true
	}
	return slices.DeleteFunc(shard.Share(s.Keys()), func(key Key) bool { return !missing[key] })
}

// Register writes a plan's manifest to a folder. If there is one already, mayJoin
// is told whether the two are the same, and decides whether they are joined.
func Register(dir string, plan *Manifest, mayJoin func(same bool) bool) (err error) {
	if err := os.MkdirAll(filepath.Join(dir, ".locks"), 0o777); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".locks", manifestFile), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	stored, err := ReadManifest(dir)
	if errors.Is(err, ErrNoStudy) {
		if paths, _ := recordFiles(dir); len(paths) > 0 {
			return conflict("%s has records but no %s; choose another folder", dir, manifestFile)
		}
		return writeManifest(dir, plan)
	} else if err != nil {
		return err
	}

	joined, err := stored.Join(plan)
	if !mayJoin(err == nil && samePlan(stored, plan)) {
		return conflict("%s already holds a study; add --resume to go on with it, or choose another folder", dir)
	}
	if err == nil {
		err = joined.Validate()
	}
	if err != nil {
		return conflict("cannot resume %s: %w; undo that, or choose another folder", dir, err)
	}
	if samePlan(stored, &joined) {
		return nil
	}
	return writeManifest(dir, &joined)
}

func samePlan(a, b *Manifest) bool {
	unversioned := func(m Manifest) []byte {
		m.Program = ""
		text, _ := json.Marshal(m) // both have been marshalled before
		return text
	}
	return bytes.Equal(unversioned(*a), unversioned(*b))
}

// writeManifest replaces the file whole or not at all.
func writeManifest(dir string, m *Manifest) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, manifestFile)
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = file.Write(append(text, '\n'))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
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
