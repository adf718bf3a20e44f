package external

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
)

// An Algorithm is a program that is started once for each run.
type Algorithm struct{ Program }

// A problem is the first line that an algorithm reads.
type problem struct {
	Protocol  int          `json:"protocol"`
	Bits      int          `json:"bits"`
	Bounds    [][2]float64 `json:"bounds"`
	Torus     bool         `json:"torus,omitzero"`
	Budget    int          `json:"budget"`
	Seed      uint64       `json:"seed"`
	Hint      Hint         `json:"hint,omitzero"`
	Variables []Variable   `json:"variables,omitempty"`
	Start     *genes       `json:"start,omitempty"`
}

// genes are a genome as an algorithm writes it, even where it has variables.
type genes struct {
	Reals []float64 `json:"reals,omitempty"`
	Bits  string    `json:"bits,omitempty"`
}

// A Hint is a functions.Hint with the protocol's keys.
type Hint struct {
	Chance  float64 `json:"chance"`
	Radius  int     `json:"radius"`
	MinSide float64 `json:"a_min"`
	MaxSide float64 `json:"a_max"`
}

func describe(objective algorithms.Objective, seed uint64, start *functions.Genome) problem {
	space := objective.Space()
	bounds := make([][2]float64, len(space.Bounds))
	for i, r := range space.Bounds {
		bounds[i] = [2]float64{r.Low, r.High}
	}
	p := problem{
		Protocol: protocol,
		Bits:     space.Bits,
		Bounds:   bounds,
		Torus:    space.Torus,
		Budget:   objective.Remaining(),
		Seed:     seed,
		Hint:     Hint(objective.Hint()),
	}
	for _, v := range space.Variables {
		p.Variables = append(p.Variables, Describe(v))
	}
	if start != nil {
		p.Start = &genes{start.Reals, start.Bits.Format(space.Bits)}
	}
	return p
}

// Search implements algorithms.Algorithm.
func (a Algorithm) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	return a.search(ctx, objective, rng, nil)
}

// SearchFrom implements algorithms.Starter. The program is told the start, and may ignore it.
func (a Algorithm) SearchFrom(
	ctx context.Context, objective algorithms.Objective, rng *rand.Rand, start functions.Genome,
) error {
	if err := objective.Space().CheckGenome(start); err != nil {
		return err
	}
	return a.search(ctx, objective, rng, &start)
}

func (a Algorithm) search(
	ctx context.Context, objective algorithms.Objective, rng *rand.Rand, start *functions.Genome,
) error {
	first, err := json.Marshal(describe(objective, rng.Uint64N(Seeds), start))
	if err != nil {
		return err
	}
	c, err := a.start(ctx)
	if err != nil {
		return err
	}
	defer c.process.Stop()
	s := &search{connection: c, objective: objective, timeout: a.Timeout}
	if err := s.serve(first); err != nil {
		return c.process.Explain(err)
	}
	// An interruption may have cost the program its chance to name an answer.
	return context.Cause(ctx)
}

// A search is one start of an algorithm's program.
type search struct {
	*connection
	objective algorithms.Objective
	timeout   time.Duration
	// namesAnswers says that the program has named an answer.
	namesAnswers bool
	// replyBytes counts all fitness that was sent.
	replyBytes int
	// early is the first line of genomes that came before the last reply was read, in quotes.
	early string
}

// serve evaluates the program's genomes until the run or the program ends. The time-out
// runs only while it is the program's turn.
func (s *search) serve(first []byte) error {
	done := s.within(s.timeout)
	s.send(first)
	line, err := s.receiveGenomes()
	done()
	for err == nil {
		var reply []byte
		reply, err = evaluate(s.objective, line)
		if errors.Is(err, algorithms.ErrDone) {
			return s.finish(reply)
		}
		if err == nil {
			line, err = s.exchange(reply)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// exchange sends a reply, and returns the next line of genomes.
//
// A stray line that looks like genomes gets a reply too, which the program takes for that
// of its next line. So a program that reads replies must read each before it goes on. One
// that reads none cannot be misled.
func (s *search) exchange(reply []byte) ([]byte, error) {
	done := s.within(s.timeout)
	defer done()
	wasWaiting := bytes.HasPrefix(s.waiting, []byte("["))
	sent := s.send(reply)
	s.replyBytes += sent
	line, err := s.receiveGenomes()
	if err != nil {
		return nil, err
	}
	unread, known := s.process.Unread()
	if !known {
		return line, nil
	}
	if s.early == "" && (wasWaiting || unread >= sent) {
		s.early = quote(line)
	}
	if s.early != "" && unread < s.replyBytes {
		return nil, fmt.Errorf("the program sent a surplus line: %s came before it had read the last reply, "+
			"so it may take one genome's fitness for another's; write all other output to standard error", s.early)
	}
	return line, nil
}

// receiveGenomes returns the next line that does not name an answer.
func (s *search) receiveGenomes() ([]byte, error) {
	for {
		line, err := s.receive()
		if err != nil {
			return nil, err
		}
		isAnswer, err := s.recommend(line)
		if !isAnswer || err != nil {
			return line, err
		}
	}
}

// recommend passes on the genome of a line {"answer":GENOME}, and ignores any other line.
func (s *search) recommend(line []byte) (isAnswer bool, err error) {
	if !bytes.HasPrefix(line, []byte("{")) || !bytes.Contains(line, []byte("answer")) {
		return false, nil
	}
	var named struct{ Answer json.RawMessage }
	if json.Unmarshal(line, &named) != nil {
		return true, malformed(line, `an answer must be JSON of the form {"answer":GENOME}`)
	}
	if named.Answer == nil {
		return false, nil
	}
	genome, err := s.objective.Space().Decode(named.Answer)
	if err != nil {
		return true, malformed(line, "the answer: %w", err)
	}
	s.namesAnswers = true
	return true, algorithms.Recommend(s.objective, genome.At(0))
}

// finish lets the program see the end of its input and name its answer. Its work is
// done by then, so how it ends does not matter.
func (s *search) finish(lastReply []byte) error {
	if lastReply != nil { // a program that counts its budget expects it
		done := s.process.Within(s.timeout, errStillRunning)
		s.send(lastReply)
		done()
	}
	limit := child.Grace
	if s.namesAnswers {
		limit = max(limit, timeoutFor(1, s.timeout))
	}
	_, err := s.drain(limit, func(line []byte) error {
		_, err := s.recommend(line)
		return err
	})
	return err
}

// evaluate returns the reply to a line of genomes. There is none unless all were evaluated.
func evaluate(objective algorithms.Objective, line []byte) ([]byte, error) {
	var written []json.RawMessage
	if err := json.Unmarshal(line, &written); err != nil || len(written) == 0 {
		return nil, malformed(line, `each line must be a JSON array of one or more genomes, or {"answer":GENOME}`)
	}
	space := objective.Space()
	genomes := space.NewBatch(min(space.BatchSize(), len(written)))
	fitness := make([]float64, len(written))
	evaluated := 0
	var ended error
	for evaluated < len(written) && ended == nil {
		part := written[evaluated:min(evaluated+genomes.Len(), len(written))]
		for i, text := range part {
			genome, err := space.Decode(text)
			if err != nil {
				return nil, malformed(line, "genome %d: %w", evaluated+i+1, err)
			}
			genomes.At(i).Set(genome.At(0))
		}
		var n int
		n, ended = objective.Evaluate(genomes.Slice(0, len(part)), fitness[evaluated:])
		evaluated += n
	}
	if evaluated < len(written) {
		return nil, ended
	}
	for i, f := range fitness {
		fitness[i] = max(f, -math.MaxFloat64) // JSON has no infinity
	}
	reply, err := json.Marshal(fitness)
	return reply, cmp.Or(err, ended)
}
