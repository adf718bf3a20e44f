package change

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/internal/fingerprint"
)

// Sources watches the files and libraries of one program. It may be used from several goroutines.
// A nil Sources, as of Go code, has none.
type Sources struct {
	uses  func() []program.Use
	began time.Time

	mu    sync.Mutex
	files map[string]file // by path
}

// A file has its checksum as of some size and time, so that a large one is read once.
type file struct {
	size     int64
	modified time.Time
	checksum string
}

// NewSources watches what a program says that it uses. The program must not have run before began.
func NewSources(uses func() []program.Use, began time.Time) *Sources {
	return &Sources{uses: uses, began: began, files: map[string]file{}}
}

// Code returns what the program is made of now.
func (s *Sources) Code(definition string) *fingerprint.Code {
	code := &fingerprint.Code{Definition: definition, Files: map[string]string{}, Versions: map[string][]string{}}
	if s == nil {
		return code
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var outputs []string
	for _, use := range s.uses() {
		if use.Role == program.Library {
			code.Versions[use.Name] = []string{use.Path}
			continue
		}
		info, err := os.Stat(use.Path)
		_, watched := s.files[use.Path]
		switch exists := err == nil && info.Mode().IsRegular(); {
		case use.Role == program.Output, use.Role == program.Named && exists && info.ModTime().After(s.began):
			// Nothing tells a command's writing from an edit. If it was one, the behaviour shows it.
			outputs = append(outputs, use.Name)
		case !exists, use.Role == program.Data && !watched && info.ModTime().After(s.began):
			// A simulator that the program starts may have written what it then reads.
		default:
			if checksum := s.checksum(use.Path, info); checksum != "" {
				code.Files[use.Name] = checksum
			}
		}
	}
	for _, name := range outputs {
		code.Files[name] = ""
	}
	return code
}

// checksum returns "" for a file that cannot be read.
func (s *Sources) checksum(path string, info os.FileInfo) string {
	if known := s.files[path]; known.size == info.Size() && known.modified.Equal(info.ModTime()) {
		return known.checksum
	}
	sum := sha256.New()
	if err := writeContent(sum, path); err != nil {
		return ""
	}
	s.files[path] = file{info.Size(), info.ModTime(), fmt.Sprintf("%.8x", sum.Sum(nil))}
	return s.files[path].checksum
}

func writeContent(w io.Writer, path string) error {
	if filepath.Ext(path) == ".py" {
		source, err := os.ReadFile(path)
		_, _ = w.Write(withoutComments(source)) // a hash never fails
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// withoutComments returns Python source without comments, docstrings, blank lines, trailing spaces and
// carriage returns. Python's own syntax tree would serve too, but differs between its versions.
func withoutComments(source []byte) []byte {
	const (
		text     = `"""(?s:\\.|[^\\])*?"""|'''(?s:\\.|[^\\])*?'''|"(?s:\\.|[^"\\\n])*"|'(?s:\\.|[^'\\\n])*'`
		lineEnds = `(?:[ \t]*(?:#.*)?\n)+`
	)
	source = fmt.Appendf(nil, "\n%s\n", bytes.ReplaceAll(bytes.TrimPrefix(source, []byte("\ufeff")), []byte("\r"), nil))
	source = regexp.MustCompile(text+"|"+lineEnds).ReplaceAllFunc(source, func(match []byte) []byte {
		if match[0] == '"' || match[0] == '\'' {
			return match
		}
		return []byte("\n")
	})
	const docstring = `(\A\n|(?m:^[ \t]*(?:(?:async )?def |class |\)).*:\n))[ \t]*r?"""(?:[^"]|"[^"]|""[^"])*"""\n`
	return regexp.MustCompile(docstring).ReplaceAll(source, []byte("$1"))
}

// Edit returns how some code differs from what a study has known of it, or "" if it does not.
func Edit(known, now *fingerprint.Code) string {
	if known == nil || now == nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(now.Versions)) {
		// Python's own version is only noted: the same code means the same in each.
		before, version := known.Versions[name], now.Versions[name][0]
		if name != "Python" && len(before) > 0 && !slices.Contains(before, version) {
			return fmt.Sprintf(": it imports %s %s in place of %s", name, version, before[0])
		}
	}
	return known.ChangeTo(now)
}
