package external

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/functions"
)

// A Task is a program that is started once for each instance.
type Task struct {
	program Program
	// ctx ends the programs, since an Instance is given no context of its own.
	ctx   context.Context
	space *functions.Space
	goal  functions.Goal
	notes []string
}

// NewTask starts a program once, with seed 0, to learn its space and goal.
func NewTask(ctx context.Context, program Program) (*Task, error) {
	t := &Task{program: program, ctx: ctx}
	c, space, goal, err := t.start(0)
	if err != nil {
		return nil, err
	}
	c.end(nil)
	t.space, t.goal, t.notes = space, goal, unknownKeys(c.firstLine)
	return t, nil
}

// Notes returns what the user should know of the program's first line.
func (t *Task) Notes() []string { return t.notes }

func unknownKeys(line []byte) (notes []string) {
	known := []string{"protocol", "bits", "bounds", "direction", "target"}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(line, &fields) // it has been parsed before
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, strings.ToLower(key)) {
			notes = append(notes, fmt.Sprintf("the key %q in the program's first line is unknown, and is ignored", key))
		}
	}
	return notes
}

// Space implements functions.Task.
func (t *Task) Space() *functions.Space { return t.space }

// Goal implements functions.Task.
func (t *Task) Goal() functions.Goal { return t.goal }

// Instance implements functions.Task.
func (t *Task) Instance(seed uint64) (functions.Instance, error) {
	c, space, goal, err := t.start(seed)
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(space, t.space) || !reflect.DeepEqual(goal, t.goal) {
		return nil, c.process.Explain(errors.New("the program's first line has changed; it must be the same for every seed"))
	}
	return instance{c, space}, nil
}

func (t *Task) start(seed uint64) (c *conversation, space *functions.Space, goal functions.Goal, err error) {
	if c, err = t.program.start(t.ctx, fmt.Sprint("PEAKBENCH_SEED=", seed%(1<<seedBits))); err != nil {
		return nil, nil, goal, err
	}
	line, err := c.reply(nil)
	if err == nil {
		c.firstLine = bytes.Clone(line)
		space, goal, err = parseGreeting(line)
	}
	if err != nil {
		return nil, nil, goal, c.process.Explain(err)
	}
	return c, space, goal, nil
}

// reply is an exchange in which the program may not end.
func (c *conversation) reply(message []byte) ([]byte, error) {
	line, err := c.exchange(message)
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the program ended without an answer")
	}
	return line, err
}

func parseGreeting(line []byte) (*functions.Space, functions.Goal, error) {
	var greeting struct {
		Protocol, Bits int
		Bounds         [][]float64
		Direction      string
		Target         *float64
	}
	if json.Unmarshal(line, &greeting) != nil || greeting.Protocol != protocol {
		return nil, functions.Goal{}, malformed(line, `its first line must be like {"protocol":1,"bits":0,"bounds":[[-5,5]],"direction":"minimize"}`)
	}
	space, goal := &functions.Space{Bits: greeting.Bits}, functions.Goal{Target: greeting.Target}
	switch strings.ToLower(greeting.Direction) {
	case "minimize", "minimise":
		goal.Direction = functions.Minimize
	case "maximize", "maximise":
	default:
		return nil, goal, malformed(line, "the direction must be minimize or maximize")
	}
	for _, pair := range greeting.Bounds {
		if len(pair) != 2 {
			return nil, goal, malformed(line, "each of the bounds must be [low, high]")
		}
		space.Bounds = append(space.Bounds, functions.Range{Low: pair[0], High: pair[1]})
	}
	if err := space.Validate(); err != nil {
		return nil, goal, malformed(line, "%w", err)
	}
	return space, goal, nil
}

type instance struct {
	*conversation
	space *functions.Space
}

func (in instance) Evaluate(genomes functions.Batch, fitness []float64) (err error) {
	encoded := make([][]byte, genomes.Len())
	for i := range encoded {
		if encoded[i], err = in.space.Encode(genomes.At(i)); err != nil {
			return err
		}
	}
	line, err := in.reply(fmt.Appendf(nil, "[%s]", bytes.Join(encoded, []byte(","))))
	if err == nil {
		err = parseFitness(line, fitness[:genomes.Len()])
	}
	if err != nil {
		return in.process.Explain(err)
	}
	return nil
}

func (in instance) Close() error {
	in.end(nil)
	return nil
}

// parseFitness is not a JSON decoder, so that it can take the NaN and Infinity that
// Python writes.
func parseFitness(line []byte, fitness []float64) error {
	wrong := func() error { return malformed(line, "the answer must be an array of %d numbers", len(fitness)) }
	inner, opened := bytes.CutPrefix(line, []byte("["))
	inner, closed := bytes.CutSuffix(inner, []byte("]"))
	if !opened || !closed || bytes.Count(inner, []byte(",")) != len(fitness)-1 {
		return wrong()
	}
	for i, field := range strings.Split(string(inner), ",") {
		field = strings.TrimSpace(field)
		x, err := strconv.ParseFloat(field, 64)
		if field == "null" {
			x = math.NaN()
		} else if errors.Is(err, strconv.ErrSyntax) {
			return wrong()
		}
		fitness[i] = x
	}
	return nil
}
