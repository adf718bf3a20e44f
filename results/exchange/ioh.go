package exchange

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// iohVersion selects the readers' parser, so it is not our version.
const iohVersion = "0.3.23"

type iohFile struct {
	Version      string `json:"version"`
	Suite        string `json:"suite"`
	FunctionID   int    `json:"function_id"`
	FunctionName string `json:"function_name"`
	Maximization bool   `json:"maximization"`
	Algorithm    struct {
		Name string `json:"name"`
		Info string `json:"info"`
	} `json:"algorithm"`
	Attributes []string      `json:"attributes"`
	Scenarios  []iohScenario `json:"scenarios"`
}

type iohScenario struct {
	Dimension int      `json:"dimension"`
	Path      string   `json:"path"`
	Runs      []iohRun `json:"runs"`
}

type iohRun struct {
	Instance int     `json:"instance"`
	Evals    int     `json:"evals"`
	Best     iohBest `json:"best"`
}

type iohBest struct {
	Evals int       `json:"evals"`
	Y     float64   `json:"y"`
	X     []float64 `json:"x"`
}

// SaveIOH writes the IOHprofiler format, which IOHanalyzer and iohinspector read, into
// a folder that is new or empty.
func SaveIOH(dir string, study *record.Study) error {
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		return fmt.Errorf("%s is not empty, and readers would mix its files with the new ones; choose a new folder", dir)
	}
	var ids []int
	for _, c := range analysis.New(study).Contests {
		// Readers tell functions apart by this number alone, so it is the same in every export.
		id := int(draw.Seed(0, c.Task.ID) % 30000)
		for id++; slices.Contains(ids, id); {
			id++
		}
		ids = append(ids, id)
		worst := worstOf(c)
		for a, e := range c.Entries {
			if len(e.Runs) == 0 {
				continue
			}
			if err := saveEntry(filepath.Join(dir, fmt.Sprint(a+1, "-", textfile.Slug(e.Algorithm.Label))), id, c, e, worst); err != nil {
				return err
			}
		}
	}
	return nil
}

func saveEntry(dir string, id int, c *analysis.Contest, e *analysis.Entry, worst float64) error {
	name, dimension := fmt.Sprintf("f%d_%s", id, textfile.Slug(c.Task.Label)), min(c.Task.Bits+c.Task.Reals, math.MaxUint16)
	scenario := iohScenario{Dimension: dimension, Path: path.Join("data_"+name, fmt.Sprintf("IOHprofiler_f%d_DIM%d.dat", id, dimension))}
	var data []byte
	for _, run := range e.Runs {
		trace, evaluations := run.Trace, max(run.Evaluations, 1)
		if run.Error != "" {
			trace, evaluations = nil, c.Task.Budget
		}
		// The readers need the first evaluation and the last, or their ERT is wrong.
		if len(trace) == 0 || trace[0][0] > 1 {
			trace = slices.Concat([][2]float64{{1, worst}}, trace)
		}
		best := trace[len(trace)-1]
		if int(best[0]) < evaluations {
			trace = append(slices.Clip(trace), [2]float64{float64(evaluations), best[1]})
		}
		data = append(data, "evaluations raw_y\n"...)
		for _, point := range trace {
			data = fmt.Appendln(data, int(point[0]), point[1])
		}
		scenario.Runs = append(scenario.Runs, iohRun{(run.Number-1)%math.MaxUint16 + 1, evaluations, iohBest{int(best[0]), best[1], []float64{}}})
	}

	file := iohFile{
		Version: iohVersion, Suite: "peakbench", FunctionID: id, FunctionName: c.Task.Label, Maximization: !c.Task.Minimize,
		Attributes: []string{"evaluations", "raw_y"}, Scenarios: []iohScenario{scenario},
	}
	file.Algorithm.Name, file.Algorithm.Info = e.Algorithm.Label, e.Algorithm.ID
	text, err := json.MarshalIndent(file, "", " ")
	return errors.Join(err, os.MkdirAll(filepath.Join(dir, "data_"+name), 0o777),
		os.WriteFile(filepath.Join(dir, scenario.Path), data, 0o666),
		os.WriteFile(filepath.Join(dir, "IOHprofiler_"+name+".json"), text, 0o666))
}

// worstOf returns what stands for a run that has no fitness: the worst on the task,
// and in any case short of the target.
func worstOf(c *analysis.Contest) float64 {
	sign := c.Task.Sign()
	worst := math.MaxFloat64
	for _, e := range c.Entries {
		for _, run := range e.Runs {
			if len(run.Trace) > 0 {
				worst = min(worst, sign*run.Trace[0][1])
			}
		}
	}
	if target := c.Task.Target; target != nil && worst >= sign**target {
		return *target - sign*max(math.Abs(*target), 1)
	} else if worst == math.MaxFloat64 {
		return 0
	}
	return sign * worst
}
