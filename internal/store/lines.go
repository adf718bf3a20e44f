package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/results/record"
)

const (
	recordsPrefix = "records"
	recordsSuffix = ".jsonl"
	maxLineMiB    = 256
)

// A line of a records file is either a landscape or a run.
type line struct {
	Landscape *record.Landscape `json:"landscape,omitempty"`
	*record.Run
}

// key returns the run's, or for a landscape one that has only its task.
func (l line) key() record.Key {
	if l.Landscape != nil {
		return record.Key{Task: l.Landscape.Task}
	}
	return l.Key
}

// recordsFiles returns the names of a folder's files of records.
func recordsFiles(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, recordsPrefix) && strings.HasSuffix(name, recordsSuffix) {
			names = append(names, name)
		}
	}
	return names, err
}

// scan visits the records of a folder that belong to a plan. Another process may have
// extended the plan since it was read, so others are no error.
//
// If wanted is not nil, scan visits only the runs for which it holds, and parses few of the others.
func scan(dir string, plan *record.Manifest, wanted func(record.Key) bool, visit func(line)) error {
	names, err := recordsFiles(dir)
	if err != nil {
		return err
	}
	parse := lineParser(plan)
	for _, name := range names {
		_, err := eachLine(filepath.Join(dir, name), func(text []byte) error {
			if wanted != nil && beginsUnwanted(text, wanted) {
				return nil
			}
			l, planned, err := parse(text)
			if planned && err == nil && (wanted == nil || l.Run != nil && wanted(l.Key)) {
				visit(l)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// beginsUnwanted reads only the key with which a Writer begins a run, which spares parsing its trace.
func beginsUnwanted(text []byte, wanted func(record.Key) bool) bool {
	var key record.Key
	start, _, found := bytes.Cut(text, []byte(`,"instance":`))
	if !found {
		return false
	}
	object := append(slices.Clip(start), '}')
	return json.Unmarshal(object, &key) == nil && key.Number > 0 && !wanted(key)
}

// lineParser returns a function that reads a record in today's format, and says whether a plan calls for it.
func lineParser(m *record.Manifest) func(text []byte) (l line, planned bool, err error) {
	tasks, algorithms := map[string]*record.Task{}, map[string]*record.Algorithm{}
	for i, task := range m.Tasks {
		tasks[task.ID] = &m.Tasks[i]
	}
	for i, algorithm := range m.Algorithms {
		algorithms[algorithm.ID] = &m.Algorithms[i]
	}
	return func(text []byte) (l line, planned bool, err error) {
		if err := json.Unmarshal(text, &l); err != nil {
			return l, false, err
		}
		if (l.Run == nil) == (l.Landscape == nil) {
			return l, false, errors.New("it is neither a run nor a landscape")
		}
		migrateLine(l)
		if l.Landscape != nil {
			return l, tasks[l.Landscape.Task] != nil, nil
		}
		task := tasks[l.Task]
		if task == nil || algorithms[l.Algorithm] == nil || l.Number > task.Runs {
			return l, false, nil
		}
		l.Planned = l.Planned || algorithms[l.Algorithm].MayPlan
		return l, true, checkRun(l.Run, task)
	}
}

func checkRun(r *record.Run, task *record.Task) error {
	if r.Number < 1 || r.Evaluations < 0 || r.Evaluations > task.Budget || r.Solved && len(r.Trace) == 0 && !r.Noisy {
		return errors.New("its number, evaluations or success cannot be right")
	}
	if r.Violation < 0 || r.Violation > 0 && (r.Solved || r.Test != nil || len(r.Trace) > 0) {
		return errors.New("it has both a violation and a result")
	}
	if !improves(r, r.Trace, task.Sign()) || !improves(r, r.Approach, -1) {
		return errors.New("its trace is not a series of improvements")
	}
	return nil
}

// improves reports whether values, times a sign, rise with the evaluations of the run.
func improves(r *record.Run, points [][2]float64, sign float64) bool {
	for i, point := range points {
		rising := i == 0 || point[0] > points[i-1][0] && sign*point[1] > sign*points[i-1][1]
		if !rising || point[0] < 1 || point[0] > float64(r.Evaluations) {
			return false
		}
	}
	return true
}

// eachLine visits the lines of a file that are finished and not blank, and returns
// the size of the file without its unfinished end.
func eachLine(path string, visit func(text []byte) error) (size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	scanner.Buffer(make([]byte, 1<<20), maxLineMiB<<20)
	scanner.Split(finishedLines)
	for number := 1; scanner.Scan(); number++ {
		size += int64(len(scanner.Bytes()))
		// An editor may have added a byte-order mark, and joining files may have moved it.
		text := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		if len(text) == 0 {
			continue
		}
		if err := visit(text); err != nil {
			return 0, fmt.Errorf("%s:%d: the record is damaged: %w; delete the line, then run with --resume", path, number, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return 0, fmt.Errorf("%s has a line longer than the limit of %d MiB", path, maxLineMiB)
	}
	return size, scanner.Err()
}

// finishedLines is a bufio.SplitFunc for the lines that have their end, which it keeps.
func finishedLines(data []byte, _ bool) (advance int, token []byte, err error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	return 0, nil, nil
}

// NoEvaluations is the Error of a run that did nothing.
const NoEvaluations = "the algorithm ended with no evaluation made"
