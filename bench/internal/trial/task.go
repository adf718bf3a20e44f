package trial

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/share"
	"github.com/peakbench/peakbench/results/record"
)

// A Task is one of a study's tasks: its part in the manifest, and its code.
type Task struct {
	*Planned
	// Source is the code, and Searched the same with any move and target that its name has chosen.
	Source   functions.Task
	Searched interface {
		functions.Task
		InstanceSeed(studySeed uint64, run int) uint64
	}
	StudySeed uint64
}

// Planned is the part in the manifest. The name keeps that field of a Task apart from the Task itself.
type Planned = record.Task

// Space returns that of the searches.
func (t Task) Space() *functions.Space { return t.Searched.Space() }

// InstanceSeed returns that of the instance which a run, from 1, meets.
func (t Task) InstanceSeed(run int) uint64 { return t.Searched.InstanceSeed(t.StudySeed, run) }

// On is the function On for the instance that a run meets.
func (t Task) On(run int, work func(Instance) error) error {
	return On(t.Source, t.InstanceSeed(run), work)
}

// OnReplica is On with other noise for each replica above 0, if the task seeds its noise by its instance.
func (t Task) OnReplica(run, replica int, work func(Instance) error) error {
	return on(t.Source, t.InstanceSeed(run), replica, work)
}

// Endless is a task without its target, so that no search on it ends early.
type Endless struct{ functions.Task }

// Goal implements functions.Task.
func (t Endless) Goal() functions.Goal {
	goal := t.Task.Goal()
	goal.Target = nil
	return goal
}

// A Pace is how long a task or algorithm took in the checks, so that an estimate costs it no call.
type Pace struct{ Start, Evaluation time.Duration }

// Seconds returns the time of one start and some evaluations.
func (p Pace) Seconds(evaluations float64) float64 {
	return p.Start.Seconds() + evaluations*p.Evaluation.Seconds()
}

// Failure returns the record of an error of a task or algorithm.
func Failure(err error) record.Failure {
	const longestMessage = 4000
	program, _ := errors.AsType[child.Failure](err)
	message := fmt.Sprintf("%.*s", longestMessage, cmp.Or(err.Error(), "an error with no message"))
	cause := share.Message(err, "an error, whose text is kept only in the study's folder")
	return record.Failure{Error: message, Stderr: program.Stderr, Cause: fmt.Sprintf("%.*s", longestMessage, cause)}
}
