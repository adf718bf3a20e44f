// Package external lets programs in any language be tasks and algorithms. They
// exchange one JSON value a line, as docs/extending.md describes.
package external

import (
	"bufio"
	"bytes"
	"context"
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

	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/textfile"
)

const (
	protocol   = 1
	maxLineMiB = 64
	// Seeds for other programs have this many bits, so that every language can take them.
	seedBits = 31
)

// A Program is a command, and how long it may take over one message.
type Program struct {
	Command []string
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
	} else if len(command) == 0 {
		return Program{}, errors.New("the command is empty; write it as exec:python3 my_search.py")
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return Program{}, fmt.Errorf("%w; name a program on the PATH, or write ./ before one in this folder", err)
	}
	return Program{command, timeout}, nil
}

// String returns the command in the one form that identifies it.
func (p Program) String() string { return shellquote.Join(p.Command...) }

// Digest identifies the program's own files: the words that are scripts or paths of
// programs. Other arguments may be files that it writes.
func (p Program) Digest() string {
	scripts := []string{".py", ".r", ".jl", ".js", ".mjs", ".sh", ".rb", ".pl", ".m", ".lua", ".jar", ".go"}
	sum := sha256.New()
	for _, word := range p.Command {
		if _, err := exec.LookPath(word); err == nil && filepath.Base(word) != word || slices.Contains(scripts, strings.ToLower(filepath.Ext(word))) {
			if file, err := os.Open(word); err == nil {
				_, _ = io.Copy(sum, file) // what cannot be read is not a script
				_ = file.Close()
			}
		}
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// A conversation is one start of a program.
type conversation struct {
	process   *child.Process
	lines     *bufio.Scanner
	timeout   time.Duration
	firstLine []byte
	// unfinished says that the output ended within the last line.
	unfinished bool
}

func (p Program) start(ctx context.Context, env ...string) (*conversation, error) {
	process, err := child.Start(ctx, p.Command, env...)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(textfile.Decode(process.Out))
	lines.Buffer(nil, maxLineMiB<<20)
	c := &conversation{process: process, lines: lines, timeout: p.Timeout}
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		c.unfinished = atEOF && !bytes.Contains(data, []byte("\n"))
		return bufio.ScanLines(data, atEOF)
	})
	return c, nil
}

// send sends a message, unless it is nil. If the program has stopped listening, what
// it said and how it ended tell more than the error would.
func (c *conversation) send(message []byte) {
	if message != nil {
		_, _ = c.process.In.Write(append(message, '\n'))
	}
}

// exchange sends a message, and returns the next line that is not blank.
// The error is io.EOF if the program has ended well.
func (c *conversation) exchange(message []byte) ([]byte, error) {
	defer c.process.Within(c.timeout,
		fmt.Errorf("the program sent no line for %v; flush its output after each one, or raise --timeout", c.timeout))()
	c.send(message)
	for c.lines.Scan() && c.process.Cut() == nil {
		if line := bytes.TrimSpace(c.lines.Bytes()); len(line) > 0 && c.unfinished {
			return line, c.process.Finish()
		} else if len(line) > 0 {
			return line, nil
		}
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("the program sent a line longer than the limit of %d MiB", maxLineMiB)
	}
	if err := c.process.Finish(); err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// end lets the program see the end of its input and tidy up. Its work is done by
// then, so how it ends does not matter.
func (c *conversation) end(lastMessage []byte) {
	go func() { _, _ = io.Copy(io.Discard, c.process.Out) }()
	defer c.process.Within(c.timeout, context.DeadlineExceeded)()
	c.send(lastMessage)
	_ = c.process.Finish()
	c.process.Stop()
}

func malformed(line []byte, format string, args ...any) error {
	return fmt.Errorf("the program sent %.80q: %w", line, fmt.Errorf(format, args...))
}
