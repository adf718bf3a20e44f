package exchange

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/results/record"
)

// comparableRuns returns the runs in a task's unit, or the reason why they cannot stand beside its own.
func comparableRuns(sets []*dataSet, task *record.Task) (runs []history, reason string) {
	for _, set := range sets {
		if set.direction != direction(task.Sign()) {
			return nil, "the data were optimised in the other direction"
		}
		converted, reason := set.inUnitOf(task)
		if reason != "" {
			return nil, reason
		}
		if target := set.stoppedShortOf(task); target != nil {
			return nil, fmt.Sprintf("runs may have stopped at %v, short of the task's target", *target)
		}
		runs = append(runs, converted...)
	}
	return runs, ""
}

// fixedInstances returns the first and the last instance of a task that names one, or a range of them.
func fixedInstances(task *record.Task) (first, last int, fixed bool) {
	one, _ := task.Parameter(record.InstanceKey)
	if number, isNumber := one.Value.(float64); isNumber {
		return int(number), int(number), true
	}
	several, _ := task.Parameter(record.InstancesKey)
	text := strings.Join(strings.Fields(several.Text()), "")
	_, err := fmt.Sscanf(text, "%d..%d", &first, &last)
	return first, last, err == nil
}

// countsOn reports whether a task has the run's instance.
func (h history) countsOn(task *record.Task) bool {
	first, last, fixed := fixedInstances(task)
	return !fixed || first <= h.instance && h.instance <= last
}

// onOtherInstances is the reason for leaving out the runs that do not count on a task.
func onOtherInstances(task *record.Task) string {
	first, last, _ := fixedInstances(task)
	its := fmt.Sprintf("instances %d..%d", first, last)
	if first == last {
		its = fmt.Sprint("instance ", first)
	}
	return "the task is fixed to " + its + ", so runs on other instances do not count"
}

// stoppedShortOf returns the set's own target if a run reached it but not the task's. Such
// a run did not fail: it was not asked for more.
func (set *dataSet) stoppedShortOf(task *record.Task) *float64 {
	own := record.Task{Minimize: task.Minimize, Target: set.target}
	if own.Target == nil && task.Name == bbob && task.Function != nil {
		own.Target = new(cocoPrecision)
	}
	for _, run := range set.runs {
		best, found := run.best()
		optimal := task.Optimum != nil && task.Sign()*best >= task.Sign()**task.Optimum
		if found && own.Reaches(best) && !task.Reaches(best) && !optimal {
			return own.Target
		}
	}
	return nil
}

// inUnitOf returns the runs with values on the task's scale, or the reason why they are on another.
func (set *dataSet) inUnitOf(task *record.Task) (runs []history, reason string) {
	if task.Function == nil || task.Optimum == nil {
		return set.runs, ""
	}
	sign, optimum := task.Sign(), *task.Optimum
	number := task.Function.Number
	// The problems of pbo count something, but for LABS (18), the trap (24) and NK (25). The first
	// published data count each pair of an Ising model twice.
	counts := task.Name == pbo && number != 18 && number <= 23
	ising := task.Name == pbo && 19 <= number && number <= 21
	scale := 1.0
	if ising && set.anyValue(func(value float64) bool { return value > optimum }) {
		scale = 0.5
	}

	rounding := cocoPrecision + 1e-5*math.Abs(optimum) // a log may have only six digits
	if set.anyValue(func(value float64) bool {
		value *= scale
		return sign*(value-optimum) > rounding || counts && value != math.Trunc(value)
	}) {
		return nil, "the data have values that the function does not take, so they may be scaled or shifted by the instance"
	}

	// IOHprofiler's older form prints six digits, which may fall short of an optimum that is a fraction.
	printed := optimum
	if set.format == iohInfo && !counts {
		printed, _ = strconv.ParseFloat(strconv.FormatFloat(optimum, 'e', 5, 64), 64)
	}
	for _, run := range set.runs {
		points := slices.Clone(run.improvements)
		for i := range points {
			points[i][1] *= scale
			if points[i][1] == printed || sign*points[i][1] > sign*optimum {
				points[i][1] = optimum
			}
		}
		run.improvements = improvementsOf(points, set.direction)
		runs = append(runs, run)
	}
	return runs, ""
}

func (set *dataSet) anyValue(has func(float64) bool) bool {
	return slices.ContainsFunc(set.runs, func(run history) bool {
		return slices.ContainsFunc(run.improvements, func(point [2]float64) bool { return has(point[1]) })
	})
}
