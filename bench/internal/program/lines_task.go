package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/share"
)

// A lineScorer is one start of a command that is a task.
//
// The protocol ties an answer to its genomes by order alone, so a stray line that looks
// like an answer shifts all that follow. A line is then left over, at the latest when the
// program ends, and the instance fails.
type lineScorer struct {
	*connection
	ctx     context.Context
	command *Command
	space   *functions.Space
	// lastAnswer is the start of the last line that was taken for an answer.
	lastAnswer []byte
	sending    sync.WaitGroup
}

// openInstance needs no replica: a command draws its noise as it likes.
func (c *Command) openInstance(ctx context.Context, seed uint64, _ int) (scorer, header, error) {
	conn, err := c.start(ctx, fmt.Sprint("PEAKBENCH_SEED=", seed))
	if err != nil {
		return nil, header{}, err
	}
	s := &lineScorer{connection: conn, ctx: ctx, command: c}
	done := s.within(s.timeout)
	line, err := s.receiveAnswer()
	done()
	if err != nil {
		return nil, header{}, s.abort(err)
	}
	h, err := parseHeader(line)
	if err != nil {
		return nil, h, s.abort(malformed(line, "%w", err))
	}
	s.space = h.space
	return s, h, nil
}

func (s *lineScorer) abort(cause error) error { return s.process.Explain(cause) }

func (s *lineScorer) score(genomes functions.Batch, _ bool, fitness, values []float64) error {
	if err := s.evaluateLine(genomes, fitness, values); err != nil {
		return s.abort(err)
	}
	return nil
}

// receiveAnswer is receive where the program may not end.
func (s *lineScorer) receiveAnswer() ([]byte, error) {
	line, err := s.receive()
	if errors.Is(err, io.EOF) {
		return nil, errNoAnswer()
	}
	return line, err
}

func errNoAnswer() error { return share.Errorf("the program ended without an answer") }

func (s *lineScorer) evaluateLine(genomes functions.Batch, fitness, values []float64) error {
	if len(s.waiting) > 0 {
		return s.surplus(s.waiting)
	}
	request, err := encodeGenomes(s.space, genomes)
	if err != nil {
		return err
	}
	done := s.within(timeoutFor(genomes.Len(), s.timeout))
	defer done()
	// A line that does not fit in the pipe is sent while we read, since the program may
	// itself be held up in writing a long stray line.
	const smallestPipe = 4096
	if len(request) < smallestPipe {
		s.send(request)
	} else {
		s.sending.Go(func() { s.send(request) })
	}
	line, err := s.receiveAnswer()
	if err != nil {
		return err
	}
	if err := s.readAnswer(line, fitness, values); err != nil {
		return err
	}
	s.lastAnswer = append(s.lastAnswer[:0], line[:min(len(line), quoteLength)]...)
	s.sending.Wait()
	return s.process.Cancelled()
}

func (s *lineScorer) readAnswer(line []byte, fitness, values []float64) error {
	if !s.space.Constrained() {
		numbers := parseNumbers(line)
		if len(numbers) != len(fitness) {
			return s.wrongAnswer(line, len(numbers), len(fitness), "numbers")
		}
		copy(fitness, numbers)
		return nil
	}
	results := parseResults(line)
	if len(results) != len(fitness) {
		const elements = `objects like {"fitness":1.5,"constraints":[-1],"equalities":[0]} or null`
		return s.wrongAnswer(line, len(results), len(fitness), elements)
	}
	return spread(results, s.space, fitness, values)
}

// timeoutFor returns the time that some evaluations may take together, without overflow.
func timeoutFor(evaluations int, each time.Duration) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(evaluations) * min(each, century/time.Duration(evaluations))
}

// close ends the program's input and reads its output to the end. Text is harmless there,
// but an array of numbers may be a true answer whose place a stray line has taken.
func (s *lineScorer) close() error {
	usual := s.command.ending.Load()
	limit := child.Grace
	if usual == nil {
		s.slowest = 0 // the time that it took to start says nothing of its end
	} else if !s.command.lingers.Load() {
		// The true answer may still be in the making, so a program that is known to end is waited for.
		limit = max(limit, timeoutFor(1, s.timeout))
	}
	exit, err := s.drain(limit, func(line []byte) error {
		if usual != nil && (parseNumbers(line) != nil || s.space.Constrained() && len(parseResults(line)) > 0) {
			return s.surplus(line)
		}
		return nil
	})
	if err := cmp.Or(err, context.Cause(s.ctx)); err != nil {
		return s.abort(err)
	}
	lingers := errors.Is(exit, errStillRunning)
	s.command.lingers.Store(lingers)
	switch {
	case usual == nil:
		s.command.ending.Store(&ending{withStatus0: exit == nil})
	case usual.withStatus0 && exit != nil && !lingers:
		return s.abort(exit) // it may have crashed between a stray line and the true answer
	}
	s.process.Stop()
	return nil
}

// ErrOutOfStep marks the failure of a task whose earlier answers may belong to other genomes.
var ErrOutOfStep = errors.New("the program's answers are out of step")

type outOfStep struct{ error }

func (e outOfStep) Unwrap() []error { return []error{e.error, ErrOutOfStep} }

// A miscount is an answer of the wrong length, which may belong to an earlier line.
type miscount struct{ error }

func (e miscount) Unwrap() error { return e.error }

// MayBeOutOfStep reports whether a task's failure casts doubt on its earlier answers.
func MayBeOutOfStep(err error) bool {
	return errors.Is(err, ErrOutOfStep) || errors.As(err, new(miscount))
}

const strayAdvice = "write all but answers to standard error"

// surplus names the line before too, since either may be the stray one.
func (s *lineScorer) surplus(line []byte) error {
	return outOfStep{share.Errorf("the program sent a surplus line: %s came unasked after %s, "+
		"so its answers may be out of step; "+strayAdvice, quote(line), s.previous())}
}

func (s *lineScorer) wrongAnswer(line []byte, answers, genomes int, elements string) error {
	err := share.Errorf("the program sent %s after %s, but the answer must be an array of %d %s; "+
		"if either is a surplus line, "+strayAdvice, quote(line), s.previous(), genomes, elements)
	if answers > 0 {
		return miscount{err}
	}
	return err
}

func (s *lineScorer) previous() string {
	if s.lastAnswer == nil {
		return "its first line"
	}
	return quote(s.lastAnswer)
}

func encodeGenomes(space *functions.Space, genomes functions.Batch) ([]byte, error) {
	line := []byte("[")
	for i := range genomes.Len() {
		genome, err := space.Encode(genomes.At(i))
		if err != nil {
			return nil, err
		}
		if i > 0 {
			line = append(line, ',')
		}
		line = append(line, genome...)
	}
	return append(line, ']'), nil
}

// parseNumbers reads an array of numbers, in which null is NaN, and returns nil for anything
// else. It is not a JSON decoder, so that it can take the NaN and Infinity that Python writes.
func parseNumbers(line []byte) (numbers []float64) {
	inner, opened := bytes.CutPrefix(line, []byte("["))
	inner, closed := bytes.CutSuffix(inner, []byte("]"))
	if !opened || !closed {
		return nil
	}
	for field := range strings.SplitSeq(string(inner), ",") {
		field = strings.TrimSpace(field)
		x, err := strconv.ParseFloat(field, 64)
		if field == "null" {
			x = math.NaN()
		} else if errors.Is(err, strconv.ErrSyntax) {
			return nil
		}
		numbers = append(numbers, x)
	}
	return numbers
}
