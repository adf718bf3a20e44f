package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// Register writes a plan to a folder without running it. A study that is there already
// is refused, or with resume joined.
func Register(dir string, plan *Manifest, resume bool) error {
	return register(dir, plan, func(bool) bool { return resume })
}

// register asks mayJoin about a stored plan, telling it whether the two are the same.
func register(dir string, plan *Manifest, mayJoin func(same bool) bool) (err error) {
	lock, err := lockFor(dir, manifestFile)
	if err != nil {
		return err
	}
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

	joined, err := stored.join(plan)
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
