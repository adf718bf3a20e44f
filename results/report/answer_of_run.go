package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
)

// WriteAnswer writes the result of a study of one run as text: a picture of its progress, and
// then its answer by name. A width of 0 means a usual one.
func WriteAnswer(w io.Writer, a *analysis.Analysis, width int) error {
	answers, err := a.BestAnswers()
	if err != nil {
		return err
	}
	var out strings.Builder
	switch {
	case len(answers) == 0:
		fmt.Fprintln(&out, "No evaluation gave a finite fitness, so there is no answer.")
	case answers[0].Run.Violation > 0:
		writeClosest(&out, answers[0])
	default:
		drawProgress(&out, answers[0].Run, cmp.Or(width, 80))
		writeBest(&out, answers[0])
	}
	_, err = io.WriteString(w, out.String())
	return err
}

func writeBest(out io.Writer, b analysis.BestAnswer) {
	task, run := b.Contest.Task, b.Run
	fmt.Fprintf(out, "\nThe best %s of %s is %.10g", cmp.Or(task.Unit, "fitness"), words.Printable(task.Label), b.Fitness)
	switch {
	case run.Untested():
		fmt.Fprint(out, ", "+say.Untested)
	case run.Noisy:
		fmt.Fprint(out, ", as the mean of fresh evaluations, since the task is noisy")
	case run.Test != nil:
		fmt.Fprintf(out, ", and its held-out test gives %.10g", *run.Test)
	}
	fmt.Fprintf(out, ".\n%s made %d of %d evaluations", words.Printable(b.Algorithm.Label), run.Evaluations, task.Budget)
	if run.Solved {
		fmt.Fprint(out, ", and reached the target")
	} else if n := len(run.Decisions); n > 0 && run.Decisions[n-1].Choice == "" && run.Evaluations < task.Budget {
		fmt.Fprint(out, ", since "+words.Printable(run.Decisions[n-1].Reason))
	}
	fmt.Fprint(out, ". The answer is:\n\n")
	writeGenome(out, task, b.Genome)
	if task.Constrained() {
		switch {
		case run.Untested():
			fmt.Fprint(out, "\nIt was feasible in that one evaluation:\n\n")
		case run.Noisy:
			fmt.Fprint(out, "\nIt is feasible in the means of fresh evaluations:\n\n")
		default:
			fmt.Fprint(out, "\nIt is feasible:\n\n")
		}
		writeConstraints(out, task, run.Constraints)
	}
}

// writeClosest is writeBest for a run that found no feasible genome.
func writeClosest(out io.Writer, b analysis.BestAnswer) {
	task, run := b.Contest.Task, b.Run
	fmt.Fprintf(out, "No feasible genome of %s was found, so there is no answer.\n%s made %d of %d evaluations. ",
		words.Printable(task.Label), words.Printable(b.Algorithm.Label), run.Evaluations, task.Budget)
	fmt.Fprint(out, "The closest genome is:\n\n")
	writeGenome(out, task, b.Closest)
	fmt.Fprintf(out, "\nIt misses the constraints by %.6g", run.Violation)
	if run.Untested() {
		fmt.Fprint(out, ", "+say.Untested)
	} else if run.Noisy {
		fmt.Fprint(out, ", in the means of fresh evaluations, since the task is noisy")
	}
	fmt.Fprint(out, ":\n\n")
	writeConstraints(out, task, run.Constraints)
}

// writeConstraints writes each value on a line of its own. Of many, it writes only those that are not met.
func writeConstraints(out io.Writer, task *record.Task, values []float64) {
	const mostLines = 20
	lines := 0
	for j, value := range values {
		name, met := fmt.Sprintf("constraints[%d]", j), value <= 0
		if j >= task.Constraints {
			name, met = fmt.Sprintf("equalities[%d]", j-task.Constraints), math.Abs(value) <= task.Tolerance
		}
		switch {
		case lines == mostLines || met && len(values) > mostLines:
			continue
		case met:
			fmt.Fprintf(out, "  %s = %.6g\n", name, value)
		default:
			fmt.Fprintf(out, "  %s = %.6g (not met)\n", name, value)
		}
		lines++
	}
	if lines < len(values) {
		fmt.Fprintf(out, "  \"peakbench eval --study\" prints all %d values.\n", len(values))
	}
}

// writeGenome writes each variable on a line of its own, or else the genome as eval reads it.
func writeGenome(out io.Writer, task *record.Task, genome json.RawMessage) {
	var named struct{ Values map[string]json.RawMessage }
	if json.Unmarshal(genome, &named) != nil || named.Values == nil {
		fmt.Fprintf(out, "  %s\n", say.Genome(genome))
		return
	}
	for _, name := range task.Variables {
		fmt.Fprintf(out, "  %s = %s\n", words.Printable(name), say.Genome(bytes.TrimSpace(named.Values[name])))
	}
}

// drawProgress draws the best fitness so far against the evaluations.
func drawProgress(out io.Writer, run *record.Run, width int) {
	const rows, margin = 8, 12
	first, last := run.Trace[0][1], run.Trace[len(run.Trace)-1][1]
	columns := min(width-margin-2, 60, run.Evaluations)
	if first == last || columns < 2 {
		return
	}
	// Most progress comes at the start, and would flatten the rest on a linear scale.
	scale, unscale := func(x float64) float64 { return x }, func(x float64) float64 { return x }
	if min(first, last) > 0 && max(first, last) > 20*min(first, last) {
		scale, unscale = math.Log, math.Exp
	}
	top, bottom := scale(max(first, last)), scale(min(first, last))
	grid := make([][]byte, rows)
	for i := range grid {
		grid[i] = bytes.Repeat([]byte(" "), columns)
	}
	// The values are halved, so that the difference of two huge ones cannot overflow.
	for column := range columns {
		if best, found := run.BestBy(math.Ceil(float64(column+1) * float64(run.Evaluations) / float64(columns))); found {
			grid[int(math.Round((top/2-scale(best)/2)/(top/2-bottom/2)*(rows-1)))][column] = '*'
		}
	}
	fmt.Fprintln(out, "The best so far, against the evaluations:")
	for i, row := range grid {
		share := float64(i) / (rows - 1)
		fmt.Fprintf(out, "%*.4g |%s\n", margin, unscale((1-share)*top+share*bottom), bytes.TrimRight(row, " "))
	}
	fmt.Fprintf(out, "%*s +%s\n", margin, "", strings.Repeat("-", columns))
	fmt.Fprintf(out, "%*s  1%*d\n", margin, "", columns-1, run.Evaluations)
}
