package exchange

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/store"
)

// A format is one of those that can be read.
type format int

const (
	coco format = iota
	iohJSON
	iohInfo
)

// A direction turns a value into "higher is better". It is 0 if it is not known.
type direction int

const (
	minimized direction = -1
	maximized direction = 1
)

func directionOf(maximize bool) direction {
	if maximize {
		return maximized
	}
	return minimized
}

// A heading is what an index says of some runs.
type heading struct {
	format              format
	algorithm           string
	suite, name         string
	function, dimension int
	direction           direction
	// target is where runs may have stopped, and noFitness what they show before their
	// first value. Either is nil if the index does not say.
	target, noFitness *float64
	// alikeInstances says that runs are not to be paired by their instances. Only our exports tell.
	alikeInstances bool
}

func (h *heading) isFitness(value float64) bool {
	marksNone := h.format == coco && value >= cocoNoFitness || h.noFitness != nil && value == *h.noFitness
	return stats.IsFinite(value) && !marksNone
}

// A dataSet is the runs of one .dat file.
type dataSet struct {
	heading
	problem problem // set once the suite is known
	// file and index are the names of the .dat file, and of the first index to list it.
	file, index string

	listed []listedRun
	// runs are those in the file, and timed those in COCO's .tdat file beside it, until joinRuns.
	runs, timed     []history
	found, hasTimed bool
	// endsInValue says that the last line has no end, so its value may have lost digits.
	endsInValue bool
	// lacksBest says that a row has its own evaluation's value, and not the best so far.
	lacksBest bool
	// unfit is the reason why the data cannot be reported, if there is one.
	unfit string
}

// Reasons for leaving data out.
const (
	hasConstraints = "its runs have constraints"
	hasObjectives  = "its runs have two objectives or more"
	hasNoise       = "the task is noisy, so its data hold only the tests of the answers, and no runtimes"
	onlySamples    = "its runs were logged only at set evaluations, without their best so far"
	unknownIndex   = "this index is in no form that we know"
)

// A listedRun is what an index says of one run.
type listedRun struct {
	instance, evaluations int
	// unfinished marks a run that was stopped before its result could be listed.
	unfinished bool
	crashedAt  *int
	// bestAt is the evaluation of its best value, or 0. best is that value, perhaps as the
	// instance shifts and scales it, or NaN.
	bestAt int
	best   float64
}

// A source is what one folder or archive holds.
type source struct {
	sets   []*dataSet
	byFile map[string]*dataSet
	// unread has the names of the suites or files that are passed over.
	unread leftOut[string]
	// listed counts the runs and kept the improvements, for their limits.
	listed, kept int
}

func (s *source) leaveOut(name, reason string) { s.unread.add("", name, reason) }

// readSource makes two passes, since an archive may hold the data before their index.
func readSource(ctx context.Context, top string) (*source, error) {
	s := &source{byFile: map[string]*dataSet{}}
	if err := (walk{ctx: ctx, wanted: isIndex, read: s.readIndex}).run(top); err != nil {
		return nil, err
	}
	if len(s.sets)+len(s.unread) == 0 {
		return nil, errUnknownFormat
	}
	isData := func(name string) bool { return s.setIn(name) != nil }
	if err := (walk{ctx: ctx, wanted: isData, read: s.readData}).run(top); err != nil {
		return nil, err
	}
	for _, set := range s.sets {
		if err := set.joinRuns(); err != nil {
			return nil, err
		}
		if set.unfit != "" {
			s.leaveOut(set.index, set.unfit)
		}
	}
	s.sets = lists.Filter(s.sets, func(set *dataSet) bool { return set.unfit == "" && len(set.runs) > 0 })
	return s, nil
}

// dataSet returns that of the file which an index names. Several headings may name the same.
func (s *source) dataSet(h heading, index, written string) (*dataSet, error) {
	file, err := resolve(path.Dir(index), written)
	if err != nil {
		return nil, err
	}
	if h.dimension < 1 {
		return nil, fmt.Errorf("the dimension must be at least 1, not %d", h.dimension)
	}
	h.algorithm = algorithmName(h.algorithm, index)
	if set := s.byFile[file]; set != nil {
		if set.function != h.function || set.dimension != h.dimension || set.algorithm != h.algorithm {
			return nil, fmt.Errorf("%s is named for two functions, dimensions or algorithms", file)
		}
		return set, nil
	}
	if len(s.sets) == maxFiles {
		return nil, fmt.Errorf("the indexes name more than the limit of %d files", maxFiles)
	}

	h.suite = strings.ToLower(h.suite)
	if h.suite == "unknown_suite" || h.suite == "unknown" || h.suite == "no suite" {
		h.suite = ""
	}
	if h.direction == 0 && (h.suite == bbob || h.suite == pbo) {
		h.direction = directionOf(h.suite == pbo)
	}
	set := &dataSet{heading: h, file: file, index: index}
	s.sets = append(s.sets, set)
	s.byFile[file] = set
	return set, nil
}

// algorithmName takes that of the index's outermost folder, if there is one, in place of a
// name that was left as the logger's template had it.
func algorithmName(stated, index string) string {
	stated = strings.TrimSpace(stated)
	if !slices.Contains([]string{"", "ALG", "PUT ALGORITHM NAME", "algorithm_name"}, stated) {
		return stated
	}
	if folder, _, found := strings.Cut(index, "/"); found {
		return folder
	}
	return ""
}

func (s *source) list(set *dataSet, run listedRun) error {
	s.listed++
	switch {
	case s.listed > store.MaxRuns:
		return fmt.Errorf("the indexes list more than the limit of %d runs", store.MaxRuns)
	case run.instance < 0 || run.evaluations < 0:
		return errors.New("a run has a negative instance or length")
	case run.crashedAt != nil && (*run.crashedAt < 0 || *run.crashedAt > run.evaluations):
		return errors.New("a run's crashed_at is not among its evaluations")
	case run.evaluations > 0 || run.unfinished:
		set.listed = append(set.listed, run)
	}
	return nil
}

// setIn returns the dataSet of a .dat file, or of the .tdat file beside it, or nil.
func (s *source) setIn(file string) *dataSet {
	if stem, isTimed := strings.CutSuffix(file, ".tdat"); isTimed {
		if set := s.byFile[stem+".dat"]; set != nil && set.format == coco {
			return set
		}
	}
	return s.byFile[file]
}

// joinRuns completes the runs from the index and the .tdat file, if those agree with them.
func (set *dataSet) joinRuns() error {
	if len(set.runs) < len(set.listed) {
		set.listed = slices.DeleteFunc(set.listed, func(run listedRun) bool { return run.unfinished })
	}
	switch {
	case set.unfit != "":
		return nil
	case !set.found && len(set.listed) > 0:
		return fmt.Errorf("%s names %s, which is missing", set.index, set.file)
	case len(set.runs) != len(set.listed):
		return fmt.Errorf("%s lists %d runs, but %s has %d; one of them is cut off",
			set.index, len(set.listed), set.file, len(set.runs))
	case set.hasTimed && len(set.timed) != len(set.runs):
		return fmt.Errorf("%s has %d runs, but its .tdat file has %d; one of them is cut off",
			set.file, len(set.runs), len(set.timed))
	case len(set.runs) > 0 && set.endsEarly():
		return fmt.Errorf("%s is cut off: its last run ends at evaluation %d, without its best value",
			set.file, set.runs[len(set.runs)-1].evaluations)
	}
	thinned := set.isThinned() // by the rows of each file apart
	for i, listed := range set.listed {
		run := &set.runs[i]
		run.instance, run.evaluations = listed.instance, max(run.evaluations, listed.evaluations)
		run.crashedAt = listed.crashedAt
		if set.hasTimed {
			run.addRows(set.timed[i])
		}
	}
	set.listed, set.timed = nil, nil
	if thinned {
		set.noteThinning()
	}
	return nil
}

// addRows adds those of COCO's .tdat file. An old .dat file ends at the last target that the run reached.
func (h *history) addRows(timed history) {
	h.evaluations = max(h.evaluations, timed.evaluations)
	points := slices.Concat(h.improvements, timed.improvements)
	slices.SortStableFunc(points, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	h.improvements = improvementsOf(points, minimized)
	h.logged = slices.Concat(h.logged, timed.logged)
	slices.SortFunc(h.logged, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
}

// endsEarly reports whether another file knows of progress that the last run's rows lack.
func (set *dataSet) endsEarly() bool {
	last := len(set.runs) - 1
	run, listed := set.runs[last], set.listed[last]
	best, found := run.best()
	// Loggers may print as little as ten decimals, or six digits.
	agrees := found && math.Abs(listed.best-best) <= 1e-10+1e-5*math.Abs(best)
	if set.endsInValue && !agrees {
		return true
	}
	if set.hasTimed {
		const targetsApart = 1.6 // the .dat file has a row for each of five targets to a power of ten
		timed, timedFound := set.timed[last].best()
		return found && timedFound && best > targetsApart*max(timed, cocoPrecision, *set.target)
	}
	unscaled := set.format == iohInfo && set.suite == pbo && listed.instance == 1
	return listed.bestAt > run.evaluations || unscaled && found && listed.best > best && !agrees
}

func (h history) best() (value float64, found bool) {
	if len(h.improvements) == 0 {
		return 0, false
	}
	return h.improvements[len(h.improvements)-1][1], true
}

func improvementsOf(points [][2]float64, towards direction) (trace [][2]float64) {
	for _, point := range points {
		trace = improve(trace, point, towards)
	}
	return trace
}
