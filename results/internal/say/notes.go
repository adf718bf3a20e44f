package say

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// This file has the sentences that change how results are read. Each is empty where it does not apply.

// Cut says at what a study is cut, and what it was run with, as in "a cut at budget 50 of a study with budget 100".
func Cut(a *analysis.Analysis) string {
	if a.Whole == nil {
		return ""
	}
	if len(a.Contests) == 0 {
		return "a cut that no task can answer"
	}
	var at, of []string
	if a.Cut.Budget != (record.Size{}) {
		at, of = append(at, "budget "+Budgets(a.Contests)), append(of, "budget "+Budgets(a.Whole.Contests))
	}
	if a.Cut.Target != nil {
		at = append(at, "target "+table.Exact(*a.Cut.Target))
		of = append(of, Shared(a.Whole.Contests, Target, "other targets"))
	}
	return "a cut at " + words.And(at) + " of a study with " + words.And(of)
}

// CutNote is Cut as a sentence, with the algorithms that cannot be cut.
func CutNote(a *analysis.Analysis) string {
	if a.Whole == nil {
		return ""
	}
	planners := whose(a.Whole.Contests, func(e *analysis.Entry) bool {
		return e.Planned && slices.ContainsFunc(a.Study.Omissions, func(o record.Omission) bool {
			return o.Algorithm == e.Algorithm.Label
		})
	})
	return "This is " + Cut(a) + "." + About(planners, " It leaves out %s, whose runs were planned for that budget.")
}

// Preface returns what a reader must know before any number: that a report is a cut, and that its runs
// may come from several versions of a program.
func Preface(a *analysis.Analysis) []string {
	return NonEmpty(append([]string{CutNote(a)}, a.Study.Caveats()...)...)
}

// CrashNote says what crashed runs do to ranks and verdicts.
func CrashNote(contests []*analysis.Contest) string {
	if !Any(contests, Crashed) {
		return ""
	}
	return "Crashed runs rank last, but a verdict or a best result must also hold without them."
}

// noiseNote names the noisy tasks.
func noiseNote(contests []*analysis.Contest) string {
	noisy := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Noisy })
	return About(Tasks(noisy), "On %s fitness is noisy, so runs are judged by fresh evaluations of their answers.")
}

// CopyNote names the algorithms whose runs repeat one another.
func CopyNote(contests []*analysis.Contest) string {
	if !Any(contests, hasCopies) {
		return ""
	}
	return fmt.Sprintf("Runs of %s are identical on %s, and such copies count as one. An algorithm that repeats "+
		"itself is deterministic, or ignores its seed.", whose(contests, hasCopies), Tasks(tasksWith(contests, hasCopies)))
}

// ImportNote credits imported runs to their authors.
func ImportNote(contests []*analysis.Contest) string {
	return About(whose(contests, Imported), "Imported, with their authors' own instances and budgets: %s.")
}

// ImportedResultsNote is ImportNote for where ERTs or medians are shown, since they rest on different budgets.
func ImportedResultsNote(contests []*analysis.Contest) string {
	thinned := whose(contests, func(e *analysis.Entry) bool { return e.Thinned })
	return Joined(" ",
		About(ImportNote(contests), "%s Their successes and ERT count whole runs, and their medians only the task's budget."),
		About(thinned, "The logs of %s are thinned: between their points a result is only a bound, and decides nothing."))
}

// ComparisonNotes returns what must stand beside the verdicts on some tasks.
func ComparisonNotes(contests []*analysis.Contest) []string {
	return NonEmpty(
		CrashNote(contests), FeasibleNote(contests), noiseNote(contests), CopyNote(contests), StoppedNote(contests),
		ImportNote(contests),
	)
}

// FewRunsNote names the tasks on which no results at all could have given a verdict.
func FewRunsNote(contests []*analysis.Contest) string {
	few := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Outcome().TooFewRuns })
	return About(Tasks(few), "On %s there are too few runs for any verdict but undecided; raise --runs.")
}

// problemNote says that some of a ranking's tasks count together.
func problemNote(r *analysis.Ranking) string {
	if r.Problems == len(r.Contests) {
		return ""
	}
	return "Tasks that differ only in their target, move or instance count once, which leaves " + Whole(r.Problems) + "."
}

func unranked(r *analysis.Ranking) string {
	if len(r.Standings) == 0 {
		return ""
	}
	labels := lists.Map(r.Unranked, func(algorithm *record.Algorithm) string { return algorithm.Label })
	return About(listed(labels), "The ranking leaves out %s, which can be compared on too few of the tasks.")
}

const noRanking = "No two algorithms can be compared on most of the tasks, so there is no overall ranking."

// RankingNotes says what a ranking leaves out, and what it counts together.
func RankingNotes(r *analysis.Ranking) []string {
	if len(r.Standings) == 0 {
		return []string{noRanking}
	}
	return NonEmpty(problemNote(r), unranked(r), leftOut(r.LeftOut), CrashNote(r.Contests),
		FeasibleNote(r.Contests), ImportNote(r.Contests))
}

func leftOut(contests []*analysis.Contest) string {
	return About(Tasks(contests), "What not every algorithm ran is left out: %s.")
}

// ScaleNotes says where the scales of some tasks fall short of the usual, or are the study's own.
func ScaleNotes(contests []*analysis.Contest) []string {
	const cocoPrecision = 1e-8
	own := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Scale().Kind == analysis.StudyScale })
	short := lists.Filter(contests, func(c *analysis.Contest) bool {
		return c.Scale().Kind == analysis.PrecisionScale && c.Scale().Hardest > cocoPrecision
	})
	return NonEmpty(
		About(Tasks(own), "No optimum is known for %s, so the targets there come from this study's own results."),
		About(Tasks(short), "On %s the runs stopped short of precision 1e-8, so the targets end at the task's own."))
}

// ECDFNotes explains the ECDFs of some tasks.
func ECDFNotes(contests []*analysis.Contest, ecdfs ...analysis.ECDF) []string {
	var absent []*analysis.Contest
	for _, e := range ecdfs {
		absent = append(absent, e.LeftOut...)
	}
	unscaled := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Scale().Kind == analysis.NoScale })
	notes := []string{"The runtime ECDF is the share of up to 51 targets on each function that an algorithm reaches " +
		"within a budget, with simulated restarts of the runs that failed. Past its longest run it rests on those alone."}
	notes = append(notes, ScaleNotes(contests)...)
	notes = append(notes, leftOut(Unique(absent)),
		About(Tasks(unscaled), "What is noisy or showed no progress is left out: %s."))
	if Any(contests, Crashed) {
		notes = append(notes, "A crashed run reaches no target.")
	}
	return NonEmpty(append(notes, FeasibleNote(contests), ImportNote(contests))...)
}

// Remarks returns what is not wrong with a study, but changes how its results are read.
func Remarks(a *analysis.Analysis) string {
	planned := a.Study
	if a.Whole != nil {
		planned = a.Whole.Study // a cut has said what else it leaves out
	}
	unsuited := lists.Map(planned.Unsuited(), func(group record.Unsuited) string {
		if len(group.Tasks) > 1 {
			return group.Algorithm + " to " + Counted(len(group.Tasks), "task")
		}
		return group.Algorithm + " to " + group.Tasks[0]
	})
	return Joined(" ", FeasibleNote(a.Contests), noiseNote(a.Contests),
		About(listed(unsuited), "Not applicable: %s."), ImportedResultsNote(a.Contests))
}
