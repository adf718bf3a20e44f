package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// scripts are the Python files that a catalogue has imported, by path. All the names of a sweep
// share one import, and so one version of the file.
type scripts map[string]script

type script struct {
	*program.Script
	sources *change.Sources
}

// pythonTask takes the target and the move from a name, and leaves the other settings to the file.
func (h Harness) pythonTask(ctx context.Context, loaded scripts, n name, common *commonParameters) (outside, error) {
	var targetErr error
	if i := slices.IndexFunc(n.settings, func(s setting) bool { return s.key == record.TargetKey }); i >= 0 {
		targetErr = usage.Wrap(common.Target.Set(n.settings[i].values[0]))
		n.settings = slices.Delete(slices.Clone(n.settings), i, i+1)
	}
	plain := n
	plain.settings = slices.DeleteFunc(slices.Clone(n.settings), isMove)
	p, err := h.python(ctx, loaded, record.TaskKind, plain)
	if _, isArgument := p.Parameter(record.MoveKey); isArgument {
		p, err = h.python(ctx, loaded, record.TaskKind, n) // which is fine unless the task is on permutations
	} else if err == nil {
		moves := slices.DeleteFunc(slices.Clone(n.settings), func(s setting) bool { return !isMove(s) })
		err = usage.Wrap(common.move.apply(moves...))
	}
	if _, taken := p.Parameter(record.TargetKey); taken {
		err = usage.Errorf("an argument is called %s, which is the fitness that solves any task; rename it", record.TargetKey)
	}
	return p, cmp.Or(targetErr, err)
}

// python returns the file of a name with its arguments. Beside an error it has as much of the identity as is known.
func (h Harness) python(ctx context.Context, loaded scripts, kind string, n name) (p outside, err error) {
	path := filepath.ToSlash(filepath.Clean(n.file()))
	p.Identity = record.Identity{Name: record.PythonName, Command: path, Revision: 1}
	p.Label, p.Typed = n.labels()
	if n.file() == "" {
		return p, usage.Errorf("it names no file; write it as %smine.py", pythonPrefix)
	}
	if loaded[path].Script == nil {
		began := time.Now()
		imported, err := program.Load(ctx, h.fileToImport(n.file(), path), program.Options{
			Interpreter: cmp.Or(h.Python, os.Getenv("PEAKBENCH_PYTHON"), "python3"),
			Role:        kind,
			Timeout:     cmp.Or(h.Timeout, DefaultTimeout),
		})
		if err != nil {
			return p, err
		}
		if imported.Obstacle() != "" {
			h.notify("%s %s: each run imports the file anew, since %s", kind, p.Label, imported.Obstacle())
		}
		loaded[path] = script{imported, change.NewSources(imported.Uses, began)}
	}
	s := loaded[path]
	arguments, err := s.apply(n.settings, &p.Identity)
	p.value, p.Digest = program.Call{Script: s.Script, Arguments: arguments}, s.Digest()
	p.origin = markOwn(&p.Identity, n, s.sources, func(p record.Parameter) bool { return s.IsPrivate(p.Key) })
	p.script = s.Script
	return p, usage.Wrap(err)
}

// fileToImport returns the file as it was typed, unless the study that is being repeated has a copy of its path.
// Whoever resumes that study, and has the file, may have edited it.
func (h Harness) fileToImport(typed, path string) string {
	if _, err := os.Stat(typed); err == nil && h.resumesOriginal(h.repeats) {
		return typed
	}
	copied := filepath.Join(copyOf(h.repeats, path), filepath.Base(path))
	if _, err := os.Stat(copied); h.repeats != "" && err == nil {
		return copied
	}
	return typed
}

// apply gives an identity the file's parameters, and makes arguments of those that are not at their defaults.
func (s script) apply(settings []setting, id *record.Identity) (program.Arguments, error) {
	defaults := s.Defaults()
	keys := slices.Sorted(maps.Keys(defaults))
	for _, key := range keys {
		usual := cmp.Or[any](defaults[key], program.None)
		id.Parameters = append(id.Parameters, record.Parameter{Key: key, Value: usual, Default: usual})
	}
	arguments := program.Arguments{}
	for k, given := range settings {
		i := slices.Index(keys, given.key)
		switch {
		case len(keys) == 0:
			return nil, errors.New("it has no parameters; those are the arguments with a default that its functions take")
		case i < 0:
			return nil, fmt.Errorf("there is no parameter %q; write key=value with the key %s", given.key, words.Or(keys))
		case slices.ContainsFunc(settings[:k], func(earlier setting) bool { return earlier.key == given.key }):
			return nil, fmt.Errorf("%s is given twice; remove one", given.key)
		}
		value, err := s.ParseArgument(given.key, given.values[0])
		if err != nil {
			return nil, err
		}
		id.Parameters[i].Value = cmp.Or[any](value, program.None)
		if !id.Parameters[i].AtDefault() {
			arguments[given.key] = value
		}
	}
	return arguments, nil
}
