package exchange

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// Import returns a study with the runs from some folders or archives of COCO or IOHprofiler
// added to it. They join its tasks of the same suite, function and dimension, and what cannot
// be compared with those is named in its Omissions. If the study is nil, the tasks are those
// of the data. The study that is passed in does not change. The catalogue describes the task
// that a name such as "bbob:f=1,n=2" asks for.
//
// If choose is not nil, it is given a study that lists every algorithm, and returns one with those
// that are wanted. The others stay listed, but their data add no runs and shape no task.
func Import(
	ctx context.Context, study *record.Study, catalogue func(name string) (record.Task, error),
	choose func(*record.Study) (*record.Study, error), paths ...string,
) (*record.Study, error) {
	im := newImporter(study, catalogue)
	paths = distinctFiles(paths)
	for _, path := range paths {
		s, err := readSource(ctx, path)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case errors.Is(err, errUnknownFormat):
			return nil, usage.Errorf(`%s %w: name a folder that "peakbench run" wrote, with its study.json; or a folder, `+
				`.tgz, .tar.gz or .zip file with the .info files of COCO, or the .json or .info files of IOHprofiler`,
				path, store.ErrNoStudy)
		case err != nil:
			return nil, usage.Errorf("%s: %s", path, words.Printable(err.Error()))
		}
		for _, set := range s.sets {
			set.problem = im.problemOf(&set.heading)
		}
		if err := im.addSource(s, shortName(path)); err != nil {
			return nil, usage.Errorf("%s: %w", path, err)
		}
	}
	if choose != nil {
		part, err := choose(&im.study)
		if err != nil {
			return nil, err
		}
		im.entrants = lists.Filter(im.entrants, func(e entrant) bool { return part.Algorithm(e.ID) != nil })
	}
	im.findHardest()
	for _, e := range im.entrants {
		im.enter(e)
	}
	study, err := im.finish()
	if err != nil {
		return nil, err
	}
	im.restoreCrashes()
	return study, nil
}

// distinctFiles drops a path that leads to the same file as an earlier one, so no run counts twice.
func distinctFiles(paths []string) (distinct []string) {
	var seen []os.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			if slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			seen = append(seen, info)
		}
		distinct = append(distinct, path)
	}
	return distinct
}

func shortName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	name := filepath.Base(path)
	for _, ending := range []string{".gz", ".tar", ".tgz", ".zip"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

// An importer adds the data sets of other tools to a study.
type importer struct {
	study     record.Study
	catalogue func(name string) (record.Task, error)
	// alone says that there is no study of ours, so that the data decide the tasks.
	alone    bool
	entrants []entrant

	// tasks has indices into the study's, and hardest the heading with the hardest target.
	tasks                       map[problem][]int
	hardest                     map[problem]*heading
	taskLabels, algorithmLabels names
	leftOut                     leftOut[problem]
	// longest has the length of each task's longest run, before that was ended at the target.
	longest map[string]int
	// crashes has the evaluation of each crash, by the index of its run in the study.
	crashes map[int]int
}

// An entrant is an imported algorithm with its data.
type entrant struct {
	record.Identity
	sets map[problem][]*dataSet
}

func newImporter(study *record.Study, catalogue func(name string) (record.Task, error)) *importer {
	im := &importer{
		catalogue: catalogue, alone: study == nil, tasks: map[problem][]int{}, taskLabels: names{},
		algorithmLabels: names{}, hardest: map[problem]*heading{}, longest: map[string]int{}, crashes: map[int]int{},
	}
	if study == nil {
		im.study.Format = record.Format
		return im
	}
	im.study = *study
	im.study.Algorithms = slices.Clip(study.Algorithms)
	im.study.Runs = slices.Clip(study.Runs)
	for i := range study.Tasks {
		if task := &study.Tasks[i]; task.Function != nil {
			p := problem{suite: task.Name, function: task.Function.Number, dimension: task.Genes()}
			im.tasks[p] = append(im.tasks[p], i)
		}
	}
	for _, algorithm := range study.Algorithms {
		im.algorithmLabels[algorithm.Label] = true
	}
	return im
}

// addSource joins the runs that have the same name of an algorithm, since an experiment is
// often split into batches. Those of two sources are never joined.
func (im *importer) addSource(s *source, sourceName string) error {
	byAlgorithm := map[string]map[problem][]*dataSet{}
	for _, set := range s.sets {
		name := cmp.Or(set.algorithm, sourceName)
		if byAlgorithm[name] == nil {
			byAlgorithm[name] = map[problem][]*dataSet{}
		}
		if known := byAlgorithm[name][set.problem]; !slices.ContainsFunc(known, set.isCopyOf) {
			byAlgorithm[name][set.problem] = append(known, set)
		}
	}
	if len(im.study.Algorithms)+len(byAlgorithm) > store.MaxAlgorithms+1 {
		return fmt.Errorf("a report is limited to %d algorithms", store.MaxAlgorithms)
	}
	for _, name := range slices.Sorted(maps.Keys(byAlgorithm)) {
		label := im.algorithmLabels.claim("%s #%d", asLabel(name), asLabel(name+" ("+sourceName+")"))
		id := record.Identity{Label: label, Name: label, ID: "imported:" + label}
		im.study.Algorithms = append(im.study.Algorithms, record.Algorithm{Identity: id, Imported: true})
		im.entrants = append(im.entrants, entrant{id, byAlgorithm[name]})
	}
	for _, omission := range s.unread.omissions(describeNames) {
		omission.Algorithm = asLabel(sourceName)
		im.study.Omissions = append(slices.Clip(im.study.Omissions), omission)
	}
	return nil
}

func (set *dataSet) isCopyOf(other *dataSet) bool {
	return slices.EqualFunc(set.runs, other.runs, func(a, b history) bool {
		return a.instance == b.instance && a.evaluations == b.evaluations && slices.Equal(a.improvements, b.improvements)
	})
}

// asLabel makes a name from someone's file fit for a table.
func asLabel(text string) string { return fmt.Sprintf("%.100s", words.Printable(text)) }

// enter adds an algorithm's runs, or takes it off the study's list if none can be compared.
func (im *importer) enter(e entrant) {
	before := len(im.study.Runs)
	for _, p := range slices.SortedFunc(maps.Keys(e.sets), compareProblems) {
		tasks, reason := im.tasksFor(p)
		if reason != "" {
			im.leftOut.add(e.Label, p, reason)
		}
		countsNowhere := func(h history) bool {
			return !slices.ContainsFunc(tasks, func(i int) bool { return h.countsOn(&im.study.Tasks[i]) })
		}
		for _, i := range tasks {
			task := &im.study.Tasks[i]
			histories, reason := comparableRuns(e.sets[p], task)
			if slices.ContainsFunc(histories, countsNowhere) {
				reason = onOtherInstances(task)
			}
			if reason != "" {
				im.leftOut.add(e.Label, p, reason)
			}
			histories = lists.Filter(histories, func(h history) bool { return h.countsOn(task) })
			im.addRuns(record.Key{Task: task.ID, Algorithm: e.ID}, histories, task)
		}
	}
	if len(im.study.Runs) == before {
		im.study.Algorithms = slices.DeleteFunc(im.study.Algorithms, func(a record.Algorithm) bool { return a.ID == e.ID })
	}
}

func (im *importer) addRuns(pair record.Key, histories []history, task *record.Task) {
	for i, h := range histories {
		run := record.Run{Key: pair, Instance: h.instance, Evaluations: h.evaluations, Trace: h.improvements, Log: h.log}
		run.Number = i + 1
		if h.crashedAt != nil {
			im.crashes[len(im.study.Runs)] = *h.crashedAt
		}
		im.study.Runs = append(im.study.Runs, trace.End(run, task, run.Evaluations))
		im.longest[task.ID] = max(im.longest[task.ID], h.evaluations)
	}
}

func (im *importer) finish() (*record.Study, error) {
	study := &im.study
	study.Omissions = slices.Concat(study.Omissions, im.leftOut.omissions(summarise))
	if !im.alone {
		return study, nil
	}
	var tasks []record.Task
	contests := analysis.New(study).Contests
	for _, p := range slices.SortedFunc(maps.Keys(im.tasks), compareProblems) {
		if c := contests[im.tasks[p][0]]; len(c.Ran()) > 0 {
			tasks = append(tasks, im.sized(c))
		}
	}
	study.Tasks = tasks
	switch {
	case len(tasks) > 0:
		return study, usage.Wrap(store.Validate(&study.Manifest))
	case len(study.Omissions) > 0:
		return nil, usage.Errorf("nothing is left to report without %s", study.Omissions[0])
	}
	return nil, usage.Errorf("the data have no runs")
}

// restoreCrashes needs the tasks' budgets. The analysis charges a crash its task's budget, so
// a run that had another stays a plain failure of its own length.
func (im *importer) restoreCrashes() {
	const cause = "the export does not say why"
	for i, evaluation := range im.crashes {
		if run := &im.study.Runs[i]; !run.Solved && run.Evaluations == im.study.Task(run.Task).Budget {
			run.Evaluations, run.Failure = evaluation, record.Failure{Error: cause, Cause: cause}
		}
	}
}

// sized returns the task with the largest budget that every algorithm had. One whose runs
// all succeeded would have done the same with any larger budget, so it sets no bound.
func (im *importer) sized(c *analysis.Contest) record.Task {
	task := *c.Task
	task.Budget = im.longest[task.ID]
	for _, e := range c.Ran() {
		if e.Successes() < len(e.Runs) {
			task.Budget = min(task.Budget, e.Budget)
		}
		task.Runs = max(task.Runs, len(e.Runs))
	}
	return task
}
