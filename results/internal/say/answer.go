package say

import (
	"fmt"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/table"
)

// Answer returns the sentences that sum a study up: who did best, and how surely.
func Answer(a *analysis.Analysis) string {
	if len(a.Study.Runs) == 0 || len(a.Contests) == 0 {
		return "No run has finished, so there is nothing to compare yet."
	}
	contested := lists.Filter(a.Contests, Contested)
	switch {
	case len(contested) == 0:
		return uncontested(a)
	case len(a.Contests) == 1:
		return Verdict(contested[0])
	case len(contested) == 1:
		return Verdict(contested[0]) + " On no other task have two algorithms run."
	}
	return Joined(" ", answerAcrossTasks(a), unranked(a.Ranking()), mostTargets(a), outrightWins(contested),
		CrashNote(contested))
}

func uncontested(a *analysis.Analysis) string {
	ran := lists.Filter(analysis.NewRow(a.Contests...).Cells, func(cell analysis.Cell) bool { return cell.Runs > 0 })
	if len(ran) != 1 {
		return "No two algorithms have run on the same task, so there is nothing to compare."
	}
	text := "Only " + ran[0].Algorithm.Label + " has run, so there is nothing to compare it with."
	if ran[0].Attempts > 0 {
		text += " It reached the target in " + Whole(ran[0].Successes) + " of " + Counted(ran[0].Attempts, "run") + "."
	}
	return text
}

// Verdict returns a sentence on who won a contested task.
func Verdict(c *analysis.Contest) string {
	if winner := c.Outcome().Winner; winner != nil {
		return winner.Algorithm.Label + " wins on " + c.Task.Label + ": it is " + sureness(c) + "."
	}
	if NoneFeasible(c) {
		return "No winner on " + c.Task.Label + ": " + sureness(c) + "."
	}
	return "No clear winner on " + c.Task.Label + ": " + sureness(c) + "."
}

// sureness says how surely the leader of a contested task leads, and all that speaks against it.
func sureness(c *analysis.Contest) string {
	var crashes []string
	for _, e := range lists.Filter(c.Entries, Crashed) {
		crashes = append(crashes, e.Algorithm.Label+" crashed in "+OutOf(e.Crashes, len(e.Runs))+" runs")
	}
	return Joined("; ", lead(c), listed(crashes), trivialAnswer(c))
}

// lead gives the first reason that applies why a task has its winner, or has none.
func lead(c *analysis.Contest) string {
	outcome := c.Outcome()
	switch {
	case outcome.Winner != nil:
		return "better than all others (p <= " + table.Number(outcome.P) + ")"
	case NoneFeasible(c):
		return "no run found a feasible genome"
	case Infeasible(outcome.Order[0]) && outcome.Order[0].Feasible == 0:
		return outcome.Order[0].Algorithm.Label + " mostly came closest, but found no feasible genome"
	case outcome.TooFewRuns:
		return "too few runs to tell"
	case !outcome.AnyVerdict:
		return "no two algorithms could be told apart"
	case !slices.ContainsFunc(outcome.Unbeaten, func(pair analysis.Comparison) bool { return !math.IsNaN(pair.P) }):
		return outcome.Order[0].Algorithm.Label + " is better than all that it can be compared with"
	}
	rivals := lists.Map(outcome.Unbeaten, func(pair analysis.Comparison) string { return pair.B.Algorithm.Label })
	if len(rivals) == 1 && !math.IsNaN(outcome.P) {
		rivals[0] += " (p = " + table.Number(outcome.P) + ")"
	}
	rivals = words.AtMost(MostNamed, rivals)
	return outcome.Order[0].Algorithm.Label + " leads, but cannot be told from " + words.Or(rivals)
}

// trivialAnswer names a yardstick that even a task's leader does not beat, if there is one.
func trivialAnswer(c *analysis.Contest) string {
	switch inResult, inTest := c.UnbeatenYardsticks(c.Outcome().Order[0]); {
	case inResult != nil && inTest != nil:
		return `yet no better than "` + inResult[0].Name + `", nor than "` + inTest[0].Name + `" in the held-out test`
	case inResult != nil:
		return `yet no better than "` + inResult[0].Name + `"`
	case inTest != nil:
		return `yet no better than "` + inTest[0].Name + `" in the held-out test`
	}
	return ""
}

// answerAcrossTasks says who has the best mean rank, and whether that lead is significant.
func answerAcrossTasks(a *analysis.Analysis) string {
	r := a.Ranking()
	if len(r.Standings) == 0 {
		return noRanking
	}
	tasks := "the " + Counted(len(r.Contests), "task")
	if len(r.LeftOut) > 0 {
		tasks = OutOf(len(r.Contests), len(a.Contests)) + " tasks"
	}
	top := r.Standings[0].MeanRank.Value
	var leaders []string
	for _, s := range r.Standings {
		if s.MeanRank.Value == top {
			leaders = append(leaders, s.Algorithm.Label)
		}
	}
	rank := fmt.Sprintf("on %s, with a mean rank of %s among %d algorithms.", tasks, table.Number(top), len(r.Standings))
	if len(leaders) > 1 {
		return Joined(" ", listed(leaders), "tie for first", rank, problemNote(r))
	}
	return Joined(" ", leaders[0], "ranks first", rank, problemNote(r), leadAcrossTasks(r))
}

func leadAcrossTasks(r *analysis.Ranking) string {
	if r.TooFewProblems {
		return "There are too few tasks to test that lead."
	}
	rivals, largestP := Unbeaten(r)
	switch len(rivals) {
	case 0:
		return "Across the tasks it is better than every other (p <= " + table.Number(largestP) + ")."
	case len(r.Standings) - 1:
		return "Across the tasks it is not significantly better than any other."
	}
	return "Across the tasks it is significantly better than all but " + listed(rivals) + "."
}

// Unbeaten names the algorithms that the first of a ranking is not significantly better than. It also
// returns the largest p-value of the first against any other.
func Unbeaten(r *analysis.Ranking) (rivals []string, largestP float64) {
	for _, s := range r.Standings[1:] {
		pair := r.Against(r.Standings[0].Algorithm, s.Algorithm)
		largestP = max(largestP, pair.P)
		if pair.Verdict != analysis.Better {
			rivals = append(rivals, s.Algorithm.Label)
		}
	}
	return rivals, largestP
}

// mostTargets names the algorithm that reaches most of a suite's targets. It need not rank first, since
// a rank does not say how large a lead is.
func mostTargets(a *analysis.Analysis) string {
	row := analysis.NewRow(a.Contests...)
	best := lists.Filter(row.Cells, func(cell analysis.Cell) bool { return cell.Best && cell.Value > 0 })
	if !hasSuiteTargets(a, row) || best == nil {
		return ""
	}
	leaders := lists.Map(best, func(cell analysis.Cell) string { return cell.Algorithm.Label })
	return fmt.Sprintf("The most targets within the budget, %v%%, are reached by %s.",
		percent(best[0].Value), listed(leaders))
}

// hasSuiteTargets reports whether the row of a whole study has shares of one suite's targets, on all of
// its tasks. Only within a suite do the tasks' targets mean the same.
func hasSuiteTargets(a *analysis.Analysis, row analysis.Row) bool {
	oneSuite := len(ByFamily(a.Contests)) == 1 && a.Contests[0].Task.Function != nil
	return oneSuite && row.Measure == analysis.ByTargets && len(a.Ranking().LeftOut) == 0
}

// outrightWins counts the tasks that each algorithm won.
func outrightWins(contested []*analysis.Contest) string {
	undecided := len(contested) - len(winners(contested))
	switch {
	case tooFewRuns(contested):
		return "There are too few runs to name a winner on any single task."
	case undecided == len(contested):
		return "No single task has a clear winner."
	case undecided == 0:
		return "Task by task, " + wins(contested) + "."
	}
	return "Task by task, " + wins(contested) + "; on " + Whole(undecided) + " there is no clear winner."
}

// winners returns the label of the winner of each task that has one.
func winners(contests []*analysis.Contest) (labels []string) {
	for _, c := range contests {
		if winner := c.Outcome().Winner; winner != nil {
			labels = append(labels, winner.Algorithm.Label)
		}
	}
	return labels
}

func tooFewRuns(contests []*analysis.Contest) bool {
	return !slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return !c.Outcome().TooFewRuns })
}

// wins lists the algorithms that won tasks, the most first, as in "a wins 3 and b 1".
func wins(contests []*analysis.Contest) string {
	won := winners(contests)
	var parts []string
	verb, rest := " wins ", len(won)
	for _, group := range commonest(won, MostNamed) {
		parts = append(parts, group[0]+verb+Whole(len(group)))
		verb, rest = " ", rest-len(group)
	}
	if rest > 0 {
		parts = append(parts, "others "+Whole(rest))
	}
	return words.And(parts)
}

// Winners says who won a group's contested tasks, and how surely. Both are empty if there are none.
func (g Group) Winners() (who, howSure string) {
	contested := lists.Filter(g.Contests, Contested)
	switch c := g.Only(); {
	case len(contested) == 0:
		return "", ""
	case c == nil:
		return wins(contested), groupSureness(contested)
	case c.Outcome().Winner == nil:
		return "", sureness(c)
	default:
		return c.Outcome().Winner.Algorithm.Label, sureness(c)
	}
}

// groupSureness says how many of some tasks have no winner, and who leads on them all the same.
func groupSureness(contested []*analysis.Contest) string {
	text := "each win is significant"
	if tooFewRuns(contested) {
		text = "too few runs to tell"
	} else if undecided := len(contested) - len(winners(contested)); undecided > 0 {
		text = "no clear winner on " + OutOf(undecided, len(contested))
	}
	var leaders []string
	best := math.Inf(1)
	for i, place := range analysis.NewRow(contested...).Places() {
		if place.Rank < best {
			best, leaders = place.Rank, nil
		}
		if place.Rank == best {
			leaders = append(leaders, contested[0].Entries[i].Algorithm.Label)
		}
	}
	text += About(listed(leaders), "; best mean rank: %s ("+table.Number(best)+")")
	trivial := lists.Filter(contested, func(c *analysis.Contest) bool { return trivialAnswer(c) != "" })
	if trivial != nil {
		text += "; a trivial answer does as well on " + Whole(len(trivial))
	}
	return text + About(whose(contested, Crashed), "; %s crashed")
}
