package exchange

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A draft is a hidden folder in which an export is written before it gets its name.
type draft string

// write stores a file under a path with forward slashes.
func (d draft) write(name string, data []byte) error {
	path := filepath.Join(string(d), filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// saveFolder fills a folder that is new or empty, wholly or not at all.
func saveFolder(dir string, fill func(draft) error) error {
	dir = filepath.Clean(dir)
	files, err := os.ReadDir(dir)
	switch {
	case len(files) > 0:
		return fmt.Errorf("%s is not empty, and readers would mix its files with the new ones; choose a new folder", dir)
	case err == nil:
		// It may be a mount point, a link or the working folder, so it is not replaced.
		err = withDraft(dir, fill, moveUp)
	case errors.Is(err, fs.ErrNotExist):
		err = withDraft(filepath.Dir(dir), fill, func(path string) error { return os.Rename(path, dir) })
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", dir, err)
	}
	return nil
}

func withDraft(parent string, fill func(draft) error, publish func(path string) error) error {
	path := filepath.Join(parent, ".draft-"+rand.Text())
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	err := fill(draft(path))
	if err == nil {
		err = publish(path)
	}
	return errors.Join(err, os.RemoveAll(path))
}

// moveUp moves all that a folder holds to its parent, or else nothing.
func moveUp(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	parent := filepath.Dir(dir)
	for i, file := range files {
		if err := os.Rename(filepath.Join(dir, file.Name()), filepath.Join(parent, file.Name())); err != nil {
			for _, moved := range files[:i] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(parent, moved.Name())))
			}
			return err
		}
	}
	return nil
}
