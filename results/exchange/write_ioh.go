package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

const (
	// iohVersion selects the readers' parser, so it is not our version.
	iohVersion = "0.3.23"
	// iohLargest is the largest dimension or instance that the readers hold.
	iohLargest = math.MaxUint16
	// ownSuite is the suite of the functions that belong to no published one.
	ownSuite = "peakbench"
)

// An iohIndex is the JSON file of one algorithm on one function.
type iohIndex struct {
	Version      string          `json:"version"`
	Suite        string          `json:"suite"`
	FunctionID   json.RawMessage `json:"function_id"`
	FunctionName string          `json:"function_name"`
	Maximization *bool           `json:"maximization"`
	Algorithm    struct {
		Name string `json:"name"`
		Info string `json:"info"`
	} `json:"algorithm"`
	Attributes []string      `json:"attributes"`
	Scenarios  []iohScenario `json:"scenarios"`
}

type iohScenario struct {
	Dimension int    `json:"dimension"`
	Path      string `json:"path"`
	// The fields from Target to AlikeInstances are our own additions, which other readers pass over.
	Target         *float64 `json:"target,omitempty"`
	NoFitness      *float64 `json:"no_fitness,omitempty"`
	FeasibleRuns   *int     `json:"feasible_runs,omitempty"`
	Noisy          bool     `json:"noisy,omitempty"`
	AlikeInstances bool     `json:"alike_instances,omitempty"`
	Runs           []iohRun `json:"runs"`
}

type iohRun struct {
	Instance int     `json:"instance"`
	Evals    int     `json:"evals"`
	Best     iohBest `json:"best"`
	// CrashedAt is our own addition.
	CrashedAt *int `json:"crashed_at,omitempty"`
}

// In an iohBest that was read, Y and X may be anything.
type iohBest struct {
	Evals int `json:"evals"`
	Y     any `json:"y"`
	X     any `json:"x"`
}

// SaveIOH writes the IOHprofiler format, which IOHanalyzer and iohinspector read, into a
// folder that is new or empty. It returns what it left out.
//
// Those readers know one direction and one suite at a time. If the study has more, each
// gets a folder of its own, and SaveIOH returns their names.
func SaveIOH(dir string, study *record.Study) (folders []string, omissions []record.Omission, err error) {
	functions, omissions, err := functionsOf(study, unfitForIOH)
	if err != nil {
		return nil, nil, err
	}
	numberOwnFunctions(functions)
	folders = lists.Map(functions, (*function).iohFolder)
	slices.Sort(folders)
	folders = slices.Compact(folders)
	if len(folders) == 1 {
		folders = nil
	}
	return folders, omissions, saveFolder(dir, func(d draft) error {
		for _, f := range functions {
			parent := ""
			if folders != nil {
				parent = f.iohFolder()
			}
			if err := f.writeIOH(d, parent, study.Algorithms); err != nil {
				return err
			}
		}
		return nil
	})
}

func unfitForIOH(c *analysis.Contest) string {
	if c.Task.Function != nil && anyRun(c, func(run *record.Run) bool { return run.Instance > iohLargest }) {
		return fmt.Sprintf("the format has no instance above %d", iohLargest)
	}
	return ""
}

func (f *function) iohFolder() string {
	switch {
	case f.suite != "":
		return textfile.Slug(f.suite)
	case f.minimize:
		return "minimize"
	}
	return "maximize"
}

// numberOwnFunctions derives each number from the name, since readers tell functions apart
// by the number alone. Only a function whose number is taken depends on the others.
func numberOwnFunctions(functions []*function) {
	const first, count = 1001, 30_000 // above any suite's, and within 15 bits
	own := lists.Filter(functions, func(f *function) bool { return f.suite == "" })
	slices.SortStableFunc(own, func(a, b *function) int { return cmp.Compare(a.name, b.name) })
	taken := map[int]bool{}
	var displaced []*function
	for _, f := range own {
		f.number = first + int(draw.Seed(0, f.name)%count)
		if taken[f.number] {
			displaced = append(displaced, f)
		}
		taken[f.number] = true
	}
	for _, f := range displaced {
		for taken[f.number] {
			f.number++
		}
		taken[f.number] = true
	}
}

func (f *function) writeIOH(d draft, parent string, algorithms []record.Algorithm) error {
	stem := fmt.Sprintf("f%d_%s", f.number, textfile.Slug(f.name))
	if f.suite == bbob || f.suite == pbo {
		stem = fmt.Sprintf("f%d_%s", f.number, strings.Map(onlyPlain, f.name))
	}
	noFitness := lists.Map(f.scenarios, scenario.worseThanAll)
	for a, algorithm := range algorithms {
		folder := path.Join(parent, fmt.Sprint(a+1, "-", textfile.Slug(algorithm.Label)))
		index := iohIndex{
			Version: iohVersion, Suite: cmp.Or(strings.ToUpper(f.suite), ownSuite), Maximization: new(!f.minimize),
			FunctionID: fmt.Append(nil, f.number), FunctionName: f.name,
			Attributes: []string{"evaluations", "raw_y"},
		}
		index.Algorithm.Name, index.Algorithm.Info = algorithm.Label, algorithm.Shareable().ID
		for i, s := range f.scenarios {
			runs, data := iohRuns(s.histories(a), noFitness[i])
			if len(runs) == 0 {
				continue
			}
			dimension := min(s.dimension(), iohLargest)
			name := fmt.Sprintf("data_%s/IOHprofiler_f%d_DIM%d.dat", stem, f.number, dimension)
			index.Scenarios = append(index.Scenarios, iohScenario{
				dimension, name, s[0].Task.Target, &noFitness[i], s.feasibleRuns(a), s[0].Noisy, s[0].Task.AlikeInstances, runs,
			})
			if err := d.write(path.Join(folder, name), data); err != nil {
				return err
			}
		}
		if len(index.Scenarios) == 0 {
			continue
		}
		text, err := json.MarshalIndent(index, "", " ")
		if err != nil {
			return err
		}
		if err := d.write(path.Join(folder, "IOHprofiler_"+stem+".json"), text); err != nil {
			return err
		}
	}
	return nil
}

// feasibleRuns is nil unless the function has constraints.
func (s scenario) feasibleRuns(algorithm int) *int {
	if !s[0].Task.Constrained() {
		return nil
	}
	feasible := 0
	for _, c := range s {
		feasible += c.Entries[algorithm].Feasible
	}
	return &feasible
}

// onlyPlain drops, for strings.Map, all but the letters and digits of ASCII.
func onlyPlain(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return -1
}

// iohRuns returns the runs for the index, and the text of their data file.
func iohRuns(histories []history, noFitness float64) (runs []iohRun, data []byte) {
	singleRows := !slices.ContainsFunc(histories, func(h history) bool { return h.evaluations > 1 })
	for i, h := range histories {
		rows := h.rows(noFitness)
		if singleRows && i == len(histories)-1 {
			// IOHanalyzer needs some run with two rows. iohinspector may begin a run at each
			// evaluation 1, which does no harm at the end.
			rows = append(rows, rows[0])
		}
		data = append(data, "evaluations raw_y\n"...)
		for _, row := range rows {
			data = fmt.Appendln(data, int(row[0]), row[1])
		}
		best := rows[0]
		if n := len(h.improvements); n > 0 {
			best = h.improvements[n-1]
		}
		runs = append(runs, iohRun{
			(h.instance-1)%iohLargest + 1, h.evaluations, iohBest{int(best[0]), best[1], []int{}}, h.crashedAt,
		})
	}
	return runs, data
}

// worseThanAll returns what stands for no fitness. It is well short of the target, of all
// that any run reached and of COCO's easiest precision, yet near enough to be plotted.
func (s scenario) worseThanAll() float64 {
	task := s[0].Task
	worst := min(0, trace.TargetMerit(task))
	for a := range s[0].Entries {
		for _, h := range s.histories(a) {
			if len(h.improvements) > 0 {
				worst = min(worst, task.Sign()*h.improvements[0][1])
			}
		}
	}
	return task.Sign() * max(2*worst-1000, -math.MaxFloat64)
}
