package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/peakbench/peakbench/internal/usage"
)

const locksDir = ".locks"

// newLock returns the lock, not yet taken, that guards one of a folder's files. NFS gives
// an exclusive lock only on a file that is open for writing.
func newLock(dir, file string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Join(dir, locksDir), 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, locksDir, file)
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)), nil
}

// lockRecords takes the lock of a records file, or says that another process has it.
func lockRecords(dir, file string) (*flock.Flock, error) {
	lock, err := newLock(dir, file)
	if err != nil {
		return nil, err
	}
	locked, err := lock.TryLock()
	if err != nil {
		return nil, cannotLock(dir, err)
	}
	if !locked {
		return nil, usage.Errorf("another process is writing to %s; wait for it, or choose another folder", dir)
	}
	return lock, nil
}

// withManifestLocked waits until no other process may change the manifest, and does some work.
func withManifestLocked(dir string, work func() error) error {
	lock, err := newLock(dir, manifestFile)
	if err != nil {
		return err
	}
	if err := lock.Lock(); err != nil {
		return cannotLock(dir, err)
	}
	return errors.Join(work(), lock.Unlock())
}

func cannotLock(dir string, cause error) error {
	return fmt.Errorf("cannot lock %s: %w; choose a folder on a file system with locks", dir, cause)
}
