package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A record is one line of a records file: one of the two.
type record struct {
	Landscape *Landscape `json:"landscape,omitempty"`
	*Run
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
		rising := i == 0 || point[0] > r.Trace[i-1][0] && task.Sign()*point[1] > task.Sign()*r.Trace[i-1][1]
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
