package bench

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// DefaultTimeout is how long an outside program may take over one evaluation or message.
const DefaultTimeout = time.Minute

// An origin is what a user's task or algorithm is made of. A built-in one has the zero origin.
type origin struct {
	// sources is nil for Go code.
	sources *change.Sources
	// script is nil unless it is a Python file.
	script *program.Script
	// definition is the text of what decides its results and is in no file or stored parameter.
	definition []byte
	// step is the stepChecksum of a task in Go.
	step string
}

// code returns what the task or algorithm is made of now, or nil if it is built in.
func (o origin) code() *fingerprint.Code {
	if o.definition == nil {
		return nil
	}
	code := o.sources.Code(checksum(o.definition))
	if o.step != "" {
		code.Files[stepFile] = o.step
	}
	return code
}

func checksum(text []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(text)) }

// markOwn marks an identity as the user's, and returns its origin. A default that may be a secret, such
// as a key from the environment, enters only that origin's checksum.
func markOwn(id *record.Identity, n name, sources *change.Sources, isPrivate func(record.Parameter) bool) origin {
	id.Own = true
	o := origin{sources: sources, definition: []byte{}}
	for i, p := range id.Parameters {
		if !isPrivate(p) {
			continue
		}
		o.definition = fmt.Appendln(o.definition, p.Key, p.Text())
		typed := slices.ContainsFunc(n.settings, func(s setting) bool { return strings.EqualFold(s.key, p.Key) })
		if !typed {
			id.Parameters[i].Value = record.HiddenDefault
		}
		if !typed || !p.AtDefault() {
			id.Parameters[i].Default = record.HiddenDefault
		}
	}
	return o
}

// An outside is a command or a Python file, with the settings of one name.
type outside = configured[program.Program]

func (h Harness) outsideAlgorithm(
	ctx context.Context, loaded scripts, n name,
) (_ configured[algorithms.Algorithm], err error) {
	var p outside
	if n.isCommand() {
		p, err = h.command(n, n.text)
	} else if p, err = h.python(ctx, loaded, record.AlgorithmKind, n); err != nil {
		err = fmt.Errorf("algorithm %s: %w", p.Label, err)
	}
	return configured[algorithms.Algorithm]{p.Identity, program.Algorithm{Program: p.value}, p.origin}, err
}

// outsideTask starts the program, to learn its space and goal.
func (h Harness) outsideTask(
	ctx context.Context, loaded scripts, n name, common *commonParameters,
) (none configured[functions.Task], err error) {
	var p outside
	if n.isCommand() {
		p, err = h.commandTask(n, common)
	} else if p, err = h.pythonTask(ctx, loaded, n, common); err != nil {
		err = fmt.Errorf("task %s: %w", p.Label, err)
	}
	if err != nil {
		return none, err
	}
	task, err := program.NewTask(ctx, p.value)
	if err != nil {
		return none, fmt.Errorf("task %s: %w", p.Label, err)
	}
	for _, key := range task.UnknownKeys() {
		h.notify("task %s: the key %.40q in the program's first line is unknown, and is ignored", p.Label, key)
	}
	return configured[functions.Task]{p.Identity, task, p.origin}, nil
}

// command reads the text of a name, which is "exec:COMMAND".
func (h Harness) command(n name, text string) (outside, error) {
	id := record.Identity{Name: record.ProgramName, Revision: 1}
	id.Label, id.Typed = n.labels()
	command, err := program.Parse(strings.TrimPrefix(text, programPrefix), cmp.Or(h.Timeout, DefaultTimeout))
	if err != nil {
		return outside{}, usage.Errorf("%s: %w", id.Label, err)
	}
	id.Command, id.Digest = command.String(), command.Digest()
	origin := markOwn(&id, n, change.NewSources(command.Uses, time.Now()), nil)
	return outside{id, command, origin}, nil
}

// commandTask reads a command with any ",move=MOVE" and ",target=VALUE" after it.
func (h Harness) commandTask(n name, common *commonParameters) (outside, error) {
	text, moveErr := common.move.cutFromCommand(n.text)
	text, value, hasTarget := strings.Cut(text, ","+record.TargetKey+"=")
	p, err := h.command(n, text)
	if err != nil {
		return p, err
	}
	if hasTarget {
		err = common.Target.Set(value)
	}
	if err := cmp.Or(moveErr, err); err != nil {
		return p, usage.Errorf("task %s: %w", p.Label, err)
	}
	return p, nil
}
