package memory

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/peakbench/peakbench/internal/textfile"
)

// The limits on a user's patterns.
const (
	maxCells    = 1024
	maxPatterns = 1024
	maxFileMiB  = 8
)

// Patterns are what a memory must store, each with the cue that must recall it.
// For a Hopfield network false stands for -1.
type Patterns struct{ Stored, Cues [][]bool }

// Set reads the patterns from a JSON file: {"patterns": ["0110…", …], "cues": ["0100…", …]}.
func (p *Patterns) Set(path string) error {
	text, err := textfile.Read(path, maxFileMiB)
	if err != nil {
		return err
	}
	*p, err = parsePatterns(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// String identifies the patterns by their content, wherever they were read from.
func (p Patterns) String() string {
	if len(p.Stored) == 0 {
		return "drawn"
	}
	sum := sha256.Sum256(fmt.Append(nil, p.Stored, p.Cues))
	return fmt.Sprintf("sha256-%x", sum[:12])
}

func parsePatterns(text []byte) (p Patterns, err error) {
	var file struct{ Patterns, Cues []string }
	if err := json.Unmarshal(text, &file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return p, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
		}
		return p, errors.New(`patterns and cues must be lists of strings: {"patterns": ["0110", …], "cues": ["0100", …]}`)
	}
	p.Stored, err = parseCells("pattern", file.Patterns)
	if err != nil {
		return p, err
	}
	p.Cues, err = parseCells("cue", file.Cues)
	if err != nil {
		return p, err
	}
	return p, p.check()
}

func parseCells(kind string, texts []string) ([][]bool, error) {
	rows := make([][]bool, len(texts))
	for i, text := range texts {
		for _, c := range text {
			if c != '0' && c != '1' {
				return nil, fmt.Errorf("%s %d has %q, but may have only 0 and 1", kind, i+1, c)
			}
			rows[i] = append(rows[i], c == '1')
		}
	}
	return rows, nil
}

func (p Patterns) cells() int {
	if len(p.Stored) == 0 {
		return 0
	}
	return len(p.Stored[0])
}

func (p Patterns) check() error {
	switch {
	case len(p.Stored) < 1 || len(p.Stored) > maxPatterns:
		return fmt.Errorf(`"patterns" must list from 1 to %d patterns, not %d`, maxPatterns, len(p.Stored))
	case len(p.Cues) != len(p.Stored):
		return fmt.Errorf(`"cues" must list one cue for each of the %d patterns, not %d`, len(p.Stored), len(p.Cues))
	case p.cells() < 2 || p.cells() > maxCells:
		return fmt.Errorf("a pattern must have from 2 to %d cells, not %d", maxCells, p.cells())
	}
	for i, pattern := range p.Stored {
		if len(pattern) != p.cells() || len(p.Cues[i]) != p.cells() {
			return fmt.Errorf("pattern %d has %d cells and its cue %d, but all must have the %d of pattern 1",
				i+1, len(pattern), len(p.Cues[i]), p.cells())
		}
	}
	return nil
}
