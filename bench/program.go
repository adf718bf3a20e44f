package bench

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/external"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// DefaultTimeout is how long an outside program may take over one evaluation or message.
const DefaultTimeout = time.Minute

// An origin says what can change a task or algorithm while a study runs.
type origin struct {
	// builtin is true of what nothing can change.
	builtin bool
	// scriptChanged is set for an outside program.
	scriptChanged func() bool
}

func (h Harness) program(n name, command string) (external.Program, record.Identity, origin, error) {
	identity := record.Identity{Name: record.ProgramName, Revision: 1}
	identity.Label, identity.Typed = n.labels()
	program, err := external.Parse(strings.TrimPrefix(command, programPrefix), cmp.Or(h.Timeout, DefaultTimeout))
	if err != nil {
		return program, identity, origin{}, usage.Errorf("%s: %w", identity.Label, err)
	}
	digest := program.Digest()
	identity.Command, identity.Digest = program.String(), digest
	return program, identity, origin{scriptChanged: func() bool { return program.Digest() != digest }}, nil
}

func (h Harness) programAlgorithm(n name) (configured[algorithms.Algorithm], error) {
	program, identity, origin, err := h.program(n, n.text)
	return configured[algorithms.Algorithm]{identity, external.Algorithm{Program: program}, origin}, err
}

// programTask reads "exec:COMMAND" or "exec:COMMAND,target=VALUE", and starts the program
// to learn its space and goal.
func (h Harness) programTask(ctx context.Context, n name, target *target) (c configured[functions.Task], err error) {
	command, value, hasTarget := strings.Cut(n.text, ","+record.TargetKey+"=")
	program, identity, origin, err := h.program(n, command)
	if err != nil {
		return c, err
	}
	if hasTarget {
		if err := target.Set(value); err != nil {
			return c, usage.Errorf("task %s: %w", identity.Label, err)
		}
	}
	task, err := external.NewTask(ctx, program)
	if err != nil {
		return c, fmt.Errorf("task %s: %w", identity.Label, err)
	}
	for _, note := range task.Notes() {
		h.notify("task %s: %s", identity.Label, note)
	}
	return configured[functions.Task]{identity, task, origin}, nil
}
