// Package external lets programs in any language be tasks and algorithms. They
// exchange one JSON value a line, as docs/extending.md describes.
package external

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

const (
	protocol = 1
	// Seeds is the number of seeds that other programs get, so that every language can take them.
	Seeds = 1 << 31
)

// A Program is a command that speaks the protocol.
type Program struct {
	Command []string
	// Timeout is how long a task may take over its first line or one evaluation, and an
	// algorithm over one line of genomes.
	Timeout time.Duration
}

// Parse splits a command into words as a shell would, but expands nothing.
func Parse(text string, timeout time.Duration) (Program, error) {
	if filepath.Separator == '\\' {
		text = strings.ReplaceAll(text, `\`, "/") // there a backslash is no escape
	}
	command, err := shellquote.Split(text)
	if err != nil {
		return Program{}, fmt.Errorf("%s; close the quote", strings.ToLower(err.Error()))
	}
	if len(command) == 0 {
		return Program{}, errors.New("the command is empty; write it as exec:python3 my_search.py")
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return Program{}, fmt.Errorf("%w; name a program on the PATH, or write ./ before one in this folder", err)
	}
	return Program{Command: command, Timeout: timeout}, nil
}

// String returns the command in the one form that identifies it.
func (p Program) String() string { return shellquote.Join(p.Command...) }

// Digest identifies the program's own files: the words that are scripts or paths of
// programs. Other arguments may be files that it writes.
func (p Program) Digest() string {
	sum := sha256.New()
	for _, word := range p.Command {
		if !isScript(word) && !isPathOfProgram(word) {
			continue
		}
		// What cannot be read is no part of the program.
		if file, err := os.Open(word); err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

func isScript(word string) bool {
	extensions := []string{".py", ".r", ".jl", ".js", ".mjs", ".sh", ".rb", ".pl", ".m", ".lua", ".jar", ".go"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(word)))
}

func isPathOfProgram(word string) bool {
	_, err := exec.LookPath(word)
	return err == nil && filepath.Base(word) != word
}
