package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
)

// Format is the version of the stored form, which docs/studies.md describes.
const Format = 1

// MaxRuns is the most runs that a study may plan, over all tasks and algorithms.
const MaxRuns = 2_000_000

const (
	manifestFile   = "study.json"
	recordsPrefix  = "records"
	recordsSuffix  = ".jsonl"
	maxManifestMiB = 64
	maxRecordMiB   = 256
)

// ErrNoStudy is the error for a folder that holds no study.
var ErrNoStudy = errors.New("holds no study")

// A record is one line of a records file: one of the two.
type record struct {
	Landscape *Landscape `json:"landscape,omitempty"`
	*Run
}

// Read returns the study in some folders, joined. A run that several files hold
// counts once, and a last line that was never finished is left out.
func Read(dirs ...string) (*Study, error) {
	study := new(Study)
	done := map[Key]bool{}
	for i, dir := range dirs {
		manifest, err := ReadManifest(dir)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			study.Manifest = *manifest
		} else if study.Manifest, err = study.Join(manifest); err != nil {
			return nil, conflict("%s cannot join %s: %w; report them one at a time", dir, strings.Join(dirs[:i], " and "), err)
		}
		err = scan(dir, manifest, func(r record) {
			if r.Landscape != nil && study.Landscape(r.Landscape.Task) == nil {
				study.Landscapes = append(study.Landscapes, *r.Landscape)
			}
			if r.Run != nil && !done[r.Key] {
				r.Genome, r.Trace, done[r.Key] = nil, slices.Clone(r.Trace), true
				study.Runs = append(study.Runs, *r.Run)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return study, nil
}

// BestGenome returns the best genome of a stored run, as JSON.
func BestGenome(dir string, key Key) (genome json.RawMessage, err error) {
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	err = scan(dir, manifest, func(r record) {
		if r.Run != nil && r.Key == key && genome == nil {
			genome = r.Genome
		}
	})
	if err == nil && genome == nil {
		err = fmt.Errorf("%s has no genome for run %d: it is missing, or found no finite fitness", dir, key.Number)
	}
	return genome, err
}

// ReadManifest returns the plan of the study in a folder.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := textfile.Read(path, maxManifestMiB)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w: it has no %s; name a folder that \"peakbench run\" wrote", dir, ErrNoStudy, manifestFile)
	} else if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return manifest, nil
}

func parseManifest(text []byte) (*Manifest, error) {
	// A field that does not fit leaves the others read, so the version is judged first.
	m := new(Manifest)
	err := json.Unmarshal(text, m)
	switch {
	case m.Format > Format:
		return nil, fmt.Errorf("the study is in format %d, written by %s, but this peakbench reads up to format %d; upgrade it",
			m.Format, m.Program, Format)
	case err != nil:
		return nil, err
	case m.Format < 1:
		return nil, errors.New("it is not the manifest of a study, since it has no format version")
	}
	return m, m.Validate()
}

// Validate returns an error unless the plan's sizes are within the limits.
func (m *Manifest) Validate() error {
	planned := 0
	for _, task := range m.Tasks {
		if task.Budget < 1 || task.Runs < 1 {
			return fmt.Errorf("task %s needs a budget and runs of at least 1", task.Label)
		}
		if planned += min(task.Runs, MaxRuns+1) * len(m.Algorithms); planned > MaxRuns {
			return fmt.Errorf("a study is limited to %d runs over all tasks and algorithms; lower the runs or split it", MaxRuns)
		}
	}
	return nil
}

func recordFiles(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, recordsPrefix) && strings.HasSuffix(name, recordsSuffix) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

func scan(dir string, manifest *Manifest, visit func(record)) error {
	paths, err := recordFiles(dir)
	if err != nil {
		return err
	}
	parse := recordParser(manifest)
	for _, path := range paths {
		_, err := eachLine(path, func(line []byte) error {
			r, err := parse(line)
			if err == nil {
				visit(r)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// recordParser returns a parser that gives an empty record for a run outside the
// plan: another process may have extended the plan since it was read.
func recordParser(m *Manifest) func(line []byte) (record, error) {
	tasks, algorithms := map[string]*Task{}, map[string]string{}
	for i, task := range m.Tasks {
		tasks[task.ID] = &m.Tasks[i]
	}
	for _, algorithm := range m.Algorithms {
		algorithms[algorithm.ID] = algorithm.ID
	}
	return func(line []byte) (r record, err error) {
		if err := json.Unmarshal(line, &r); err != nil {
			return r, err
		}
		if (r.Run == nil) == (r.Landscape == nil) {
			return r, errors.New("it is neither a run nor a landscape")
		} else if r.Run == nil {
			return r, nil
		}
		task, algorithm := tasks[r.Task], algorithms[r.Algorithm]
		if task == nil || algorithm == "" || r.Number > task.Runs {
			return record{}, nil
		}
		r.Task, r.Algorithm = task.ID, algorithm // one copy of each name serves all runs
		return r, r.check(task)
	}
}

func (r *Run) check(task *Task) error {
	if r.Number < 1 || r.Evaluations < 0 || r.Evaluations > task.Budget || r.Solved && len(r.Trace) == 0 {
		return errors.New("its number, evaluations or success cannot be right")
	}
	for i, point := range r.Trace {
		rising := i == 0 || point[0] > r.Trace[i-1][0] && task.sign()*point[1] > task.sign()*r.Trace[i-1][1]
		if !rising || point[0] < 1 || point[0] > float64(r.Evaluations) {
			return errors.New("its trace is not a series of improvements")
		}
	}
	return nil
}

// eachLine visits the lines of a file that are finished and not blank, and returns
// the size of the file without its unfinished end.
func eachLine(path string, visit func(line []byte) error) (size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	scanner.Buffer(make([]byte, 1<<20), maxRecordMiB<<20)
	scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
			return end, data[:end], nil
		}
		return 0, nil, nil
	})
	for number := 1; scanner.Scan(); number++ {
		size += int64(len(scanner.Bytes()))
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			if err := visit(line); err != nil {
				return 0, fmt.Errorf("%s:%d: the record is damaged: %w; delete the line, then run with --resume", path, number, err)
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return 0, fmt.Errorf("%s has a line longer than the limit of %d MiB", path, maxRecordMiB)
	}
	return size, scanner.Err()
}
