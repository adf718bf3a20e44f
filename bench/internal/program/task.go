package program

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/share"
)

// A Task is a program that is started once for each instance.
type Task struct {
	program Program
	// ctx ends the programs, since an Instance is given no context of its own.
	ctx    context.Context
	header header
}

// NewTask starts a program once, with seed 0, to learn its space and goal.
func NewTask(ctx context.Context, program Program) (*Task, error) {
	s, h, err := program.openInstance(ctx, 0, 0)
	if err != nil {
		return nil, err
	}
	t := &Task{program: program, ctx: ctx, header: h}
	if err := s.close(); err != nil || !h.uncounted {
		return t, err
	}
	return t, t.countConstraints()
}

// Space implements functions.Task.
func (t *Task) Space() *functions.Space { return t.header.space }

// Goal implements functions.Task.
func (t *Task) Goal() functions.Goal { return t.header.goal }

// WrittenSpace returns the keys of the program's first line that describe its genomes.
func (t *Task) WrittenSpace() json.RawMessage {
	text, _ := json.Marshal(t.header.written) // its parts have been parsed
	return text
}

// Batch returns the most genomes in a message.
func (t *Task) Batch() int { return cmp.Or(t.header.batch, defaultBatch) }

// AsksForBatches reports whether the program has asked for several genomes at once.
func (t *Task) AsksForBatches() bool { return t.header.batch > 1 }

// UnknownKeys returns those of the program's first line that are ignored.
func (t *Task) UnknownKeys() []string { return t.header.unknownKeys }

// IgnoresSeed reports whether the program is never handed the seed of its instance.
func (t *Task) IgnoresSeed() bool { return t.header.ignoresSeed }

// Instance implements functions.Task. The instance is an io.Closer, and no fitness that
// it gave may be trusted unless Close returns nil.
func (t *Task) Instance(seed uint64) (functions.Instance, error) { return t.Replica(seed, 0) }

// Restart is the number of a replica that shares nothing with earlier ones, not even their import.
const Restart = -1

// Replica returns an instance anew. Replicas with different numbers draw different noise.
func (t *Task) Replica(seed uint64, number int) (functions.Instance, error) {
	s, h, err := t.program.openInstance(t.ctx, seed%Seeds, number)
	if err != nil {
		return nil, err
	}
	if h.uncounted {
		h.written.Constraints, h.written.Equalities = t.header.written.Constraints, t.header.written.Equalities
		if err := h.reparseSpace(); err != nil {
			return nil, s.abort(err)
		}
	}
	if !h.sameTask(t.header) {
		return nil, s.abort(share.Errorf(
			"the task's definition has changed; all but the value of the optimum must be the same for every seed"))
	}
	in := &instance{scorer: s, header: h}
	if h.hasTest {
		return tester{in}, nil
	}
	return in, nil
}

type instance struct {
	scorer    scorer
	header    header
	evaluated int
	// ended is why the program no longer runs, or nil.
	ended error
}

// Evaluate implements functions.Instance.
func (in *instance) Evaluate(genomes functions.Batch, fitness []float64) error {
	return in.EvaluateConstrained(genomes, fitness, make([]float64, genomes.Len()*in.header.space.RowLength()))
}

// EvaluateConstrained implements functions.Constrained. The messages double from one genome to the task's limit,
// so that a program that never answers is noticed after one time-out. Their sizes do not depend on
// timing, which could change results.
func (in *instance) EvaluateConstrained(genomes functions.Batch, fitness, values []float64) error {
	length := in.header.space.RowLength()
	for from := 0; from < genomes.Len() && in.ended == nil; {
		to := from + min(genomes.Len()-from, max(in.evaluated, 1), cmp.Or(in.header.batch, defaultBatch))
		in.ended = in.scorer.score(genomes.Slice(from, to), false, fitness[from:to], values[from*length:to*length])
		in.evaluated += to - from
		from = to
	}
	return in.ended
}

// State returns that of the random generators of a Python file. A command has none to give.
func (in *instance) State() ([]byte, error) { return in.exchangeNoise(nil) }

// Restore sets the generators to a State.
func (in *instance) Restore(state []byte) error {
	_, err := in.exchangeNoise(state)
	return err
}

func (in *instance) exchangeNoise(state []byte) (reply []byte, err error) {
	if s, isPython := in.scorer.(*channelScorer); isPython && in.ended == nil {
		_, reply, in.ended = s.channel.exchange(noise, state, 1)
	}
	return slices.Clone(reply), in.ended
}

// Normalize implements functions.Normalizer. Without an optimum it changes nothing.
func (in *instance) Normalize(fitness float64) float64 { return fitness - in.header.optimum }

// Close implements io.Closer.
func (in *instance) Close() error {
	if in.ended != nil {
		return nil //nolint:nilerr // Evaluate has stopped the program and reported why
	}
	in.ended = errors.New("the instance is closed")
	return in.scorer.close()
}

// A tester is the instance of a program that has a held-out test.
type tester struct{ *instance }

// Test implements functions.Tester.
func (t tester) Test(g functions.Genome) (float64, error) {
	var score [1]float64
	if t.ended == nil {
		one := t.header.space.NewBatch(1)
		one.At(0).Set(g)
		t.ended = t.scorer.score(one, true, score[:], nil)
	}
	return score[0], t.ended
}
