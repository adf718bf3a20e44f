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
	"github.com/peakbench/peakbench/results"
)

const execPrefix = "exec:"

// DefaultTimeout is how long an outside program may take over one message.
const DefaultTimeout = time.Minute

func isProgram(label string) bool { return strings.HasPrefix(label, execPrefix) }

func (h Harness) program(label, command string) (external.Program, results.Identity, error) {
	program, err := external.Parse(strings.TrimPrefix(command, execPrefix), cmp.Or(h.Timeout, DefaultTimeout))
	if err != nil {
		return program, results.Identity{}, fmt.Errorf("%s: %w", label, err)
	}
	return program, results.Identity{Label: label, ID: execPrefix + program.String(), Revision: 1, Digest: program.Digest()}, nil
}

func (h Harness) programAlgorithm(label string) (named[algorithms.Algorithm], error) {
	program, identity, err := h.program(label, label)
	return named[algorithms.Algorithm]{identity, external.Algorithm{Program: program}}, err
}

// programTask reads "exec:COMMAND" or "exec:COMMAND,target=VALUE".
func (h Harness) programTask(ctx context.Context, label string, common *commonParameters) (named[functions.Task], error) {
	command, value, hasTarget := strings.Cut(label, ",target=")
	program, identity, err := h.program(label, command)
	if err == nil && hasTarget {
		err = common.Target.Set(value)
	}
	if err != nil {
		return named[functions.Task]{}, err
	}
	task, err := external.NewTask(ctx, program)
	if err != nil {
		return named[functions.Task]{}, breakdown{fmt.Errorf("task %s: %w", label, err)}
	}
	return named[functions.Task]{identity, task}, nil
}
