package external

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
)

// An instance is one start of a task's program.
//
// The protocol ties an answer to its genomes by order alone, so a stray line that looks
// like an answer shifts all that follow. A line is then left over, at the latest when the
// program ends, and the instance fails.
type instance struct {
	*connection
	task      *Task
	evaluated int
	// lastAnswer is the start of the last line that was taken for an answer.
	lastAnswer []byte
	sending    sync.WaitGroup
	// ended is why the program no longer runs, or nil.
	ended error
}

// An instanceWithOptimum is an instance that has told its optimal value.
type instanceWithOptimum struct {
	*instance
	optimum float64
}

// Normalize implements functions.Normalizer.
func (in instanceWithOptimum) Normalize(fitness float64) float64 { return fitness - in.optimum }

// Evaluate implements functions.Instance. It cuts a batch into lines.
func (in *instance) Evaluate(genomes functions.Batch, fitness []float64) error {
	for from := 0; from < genomes.Len() && in.ended == nil; {
		to := from + in.task.header.LineSize(genomes.Len()-from, in.evaluated)
		if err := in.evaluateLine(genomes.Slice(from, to), fitness[from:to]); err != nil {
			in.ended = in.process.Explain(err)
		}
		in.evaluated += to - from
		from = to
	}
	return in.ended
}

func (in *instance) evaluateLine(genomes functions.Batch, fitness []float64) error {
	if len(in.waiting) > 0 {
		return in.surplus(in.waiting)
	}
	request, err := encodeGenomes(in.task.Space(), genomes)
	if err != nil {
		return err
	}
	done := in.within(timeoutFor(genomes.Len(), in.task.program.Timeout))
	defer done()
	// A line that does not fit in the pipe is sent while we read, since the program may
	// itself be held up in writing a long stray line.
	const smallestPipe = 4096
	if len(request) < smallestPipe {
		in.send(request)
	} else {
		in.sending.Go(func() { in.send(request) })
	}
	line, err := in.receiveAnswer()
	if err != nil {
		return err
	}
	numbers := parseNumbers(line)
	if len(numbers) != len(fitness) {
		return in.wrongAnswer(line, len(fitness))
	}
	copy(fitness, numbers)
	in.lastAnswer = append(in.lastAnswer[:0], line[:min(len(line), quoteLength)]...)
	in.sending.Wait()
	return in.process.Cancelled()
}

// timeoutFor returns the time that some evaluations may take together, without overflow.
func timeoutFor(evaluations int, each time.Duration) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(evaluations) * min(each, century/time.Duration(evaluations))
}

// Close ends the program's input and reads its output to the end. Text is harmless there,
// but an array of numbers may be a true answer whose place a stray line has taken.
func (in *instance) Close() error {
	if in.ended != nil {
		return nil //nolint:nilerr // Evaluate has stopped the program and reported why
	}
	in.ended = errors.New("the instance is closed")
	if err := in.checkEnd(); err != nil {
		return in.process.Explain(err)
	}
	in.process.Stop()
	return nil
}

func (in *instance) checkEnd() error {
	// The true answer may still be in the making, so a program that is known to end is waited for.
	limit := max(timeoutFor(1, in.task.program.Timeout), child.Grace)
	if in.task.lingers.Load() {
		limit = child.Grace
	}
	exit, err := in.drain(limit, func(line []byte) error {
		if parseNumbers(line) != nil {
			return in.surplus(line)
		}
		return nil
	})
	if err := cmp.Or(err, context.Cause(in.task.ctx)); err != nil {
		return err
	}
	lingers := errors.Is(exit, errStillRunning)
	in.task.lingers.Store(lingers)
	if lingers || !in.task.endsWell {
		return nil
	}
	return exit // it may have crashed between a stray line and the true answer
}

const strayAdvice = "write all but answers to standard error"

// surplus names the line before too, since either may be the stray one.
func (in *instance) surplus(line []byte) error {
	return fmt.Errorf("the program sent a surplus line: %s came unasked after %s, so its answers may be out of step; %s",
		quote(line), in.previous(), strayAdvice)
}

func (in *instance) wrongAnswer(line []byte, genomes int) error {
	return fmt.Errorf("the program sent %s after %s, but the answer must be an array of %d numbers; "+
		"if either is a surplus line, %s", quote(line), in.previous(), genomes, strayAdvice)
}

func (in *instance) previous() string {
	if in.lastAnswer == nil {
		return "its first line"
	}
	return quote(in.lastAnswer)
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
