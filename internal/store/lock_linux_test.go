package store

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/peakbench/peakbench/results/record"
)

// NFS refuses an exclusive lock on a file that is open only for reading.
func TestLockFilesAreOpenForWriting(t *testing.T) {
	dir := t.TempDir()
	writer, _, err := Open(dir, &sample().Manifest, record.Shard{}, false)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	err = withManifestLocked(dir, func() error {
		descriptors, err := filepath.Glob("/proc/self/fd/*")
		locks := 0
		for _, descriptor := range descriptors {
			if target, _ := os.Readlink(descriptor); !strings.Contains(target, locksDir) {
				continue
			}
			locks++
			// The link's own mode shows how the file was opened.
			if info, err := os.Lstat(descriptor); err != nil || info.Mode()&syscall.S_IWUSR == 0 {
				t.Errorf("%s is not open for writing: %v", descriptor, err)
			}
		}
		if locks != 2 {
			t.Errorf("%d lock files are open, want 2", locks)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
