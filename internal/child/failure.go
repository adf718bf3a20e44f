package child

import (
	"bytes"
	"errors"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Failure is an error of a program, with the end of its standard error. That text may
// hold secrets, so it is no part of the message, which goes into pages made for sharing.
type Failure struct {
	Cause  error
	Stderr string
}

// Error returns the message of the cause alone.
func (f Failure) Error() string { return f.Cause.Error() }

// Unwrap returns the cause.
func (f Failure) Unwrap() error { return f.Cause }

// withoutPath returns why a program could not be started, without its name.
func withoutPath(err error) error {
	if lookup, ok := errors.AsType[*exec.Error](err); ok {
		err = lookup.Err
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return err
}

// stderrSize is how many bytes of standard error are kept.
const stderrSize = 2000

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, text...)
	t.text = slices.Delete(t.text, 0, max(len(t.text)-stderrSize, 0))
	return len(text), nil
}

// String leaves out control characters, which would act on the user's terminal.
func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(bytes.TrimSpace(t.text)))
}
