package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "runs.csv")
	if err := Write(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := WriteFunc(path, 0o666, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half of the new")
		return full
	})
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(dir)
	if !errors.Is(err, full) || string(text) != "old" || len(files) != 1 {
		t.Errorf("got %v, the text %q and %d files", err, text, len(files))
	}
}

func TestALinkStaysALinkAndAPrivateFilePrivate(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(Write(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := Write(link, []byte("new"), 0o666); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	info, err := os.Stat(target)
	if err != nil || string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q, %v, %v", text, info, err)
	}
}
