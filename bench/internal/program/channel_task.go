package program

import (
	"context"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
)

// A channelScorer is one process of a Python file that is a task.
type channelScorer struct {
	channel *channel
	space   *functions.Space
	points  []byte
	// constrained says that the file has a function for constraints, even one that returns none.
	constrained bool
}

func (call Call) openInstance(ctx context.Context, seed uint64, replica int) (scorer, header, error) {
	c, err := call.Script.start(ctx, seed, replica == Restart)
	if err != nil {
		return nil, header{}, err
	}
	opening := map[string]any{"seed": seed, "replica": max(replica, 0), "parameters": call.Arguments}
	k, payload, err := c.exchangeJSON(open, opening)
	if err != nil {
		return nil, header{}, err
	}
	const flags = 3
	if k != defined || len(payload) < flags {
		return nil, header{}, c.outOfStep()
	}
	h, err := parseHeader(payload[flags:])
	if err != nil {
		c.process.Stop()
		return nil, h, usage.Wrap(err)
	}
	h.hasTest, h.ignoresSeed, h.uncounted = payload[0] == 1, payload[1] == 0, payload[2] == 1
	_, _, err = c.exchangeJSON(open, map[string]int{"genes": h.space.Genes(), "reals": len(h.space.Bounds)})
	return &channelScorer{channel: c, space: h.space, constrained: h.uncounted}, h, err
}

func (s *channelScorer) score(genomes functions.Batch, heldOut bool, scores, rows []float64) error {
	if s.constrained && !heldOut {
		results, err := s.results(genomes)
		if err != nil {
			return err
		}
		if err = spread(results, s.space, scores, rows); err != nil {
			s.channel.process.Stop()
		}
		return err
	}
	request := evaluate
	if heldOut {
		request = test
	}
	reply, err := s.ask(request, genomes)
	if err != nil {
		return err
	}
	if len(reply) != len(scores)*numberSize {
		return s.channel.outOfStep()
	}
	for i := range scores {
		scores[i] = numberAt(reply, i)
	}
	return nil
}

// results evaluates genomes with their constraints, however many those are. The reply has, for each, the
// fitness, the numbers of inequalities and of equalities, and their values.
func (s *channelScorer) results(genomes functions.Batch) ([]result, error) {
	reply, err := s.ask(constrained, genomes)
	if err != nil {
		return nil, err
	}
	numbers := make([]number, len(reply)/numberSize)
	for i := range numbers {
		numbers[i] = number(numberAt(reply, i))
	}
	const head = 3
	results := make([]result, genomes.Len())
	for i := range results {
		if len(numbers) < head || !(min(numbers[1], numbers[2]) >= 0 && head+numbers[1]+numbers[2] <= number(len(numbers))) {
			return nil, s.channel.outOfStep()
		}
		middle := head + int(numbers[1])
		end := middle + int(numbers[2])
		results[i] = result{numbers[0], numbers[head:middle], numbers[middle:end]}
		numbers = numbers[end:]
	}
	return results, nil
}

// ask returns the payload of the reply to some genomes.
func (s *channelScorer) ask(request kind, genomes functions.Batch) ([]byte, error) {
	s.points = s.points[:0]
	for i := range genomes.Len() {
		s.appendPoint(genomes.At(i))
	}
	k, reply, err := s.channel.exchange(request, s.points, genomes.Len())
	if err == nil && k != values {
		return nil, s.channel.outOfStep()
	}
	return reply, err
}

// appendPoint adds the reals, or the numbers of the variables, and then the bits or the items.
func (s *channelScorer) appendPoint(g functions.Genome) {
	for i, x := range g.Reals {
		if s.space.Variables != nil {
			x = s.space.Variables[i].Number(x)
		}
		s.points = appendNumber(s.points, x)
	}
	for i := range s.space.Bits {
		s.points = appendNumber(s.points, bitAsNumber(g.Bits.Has(i)))
	}
	for _, item := range g.Order()[:s.space.Permutation] {
		s.points = appendNumber(s.points, float64(item))
	}
}

func (s *channelScorer) abort(cause error) error { return s.channel.process.Explain(cause) }

func (s *channelScorer) close() error {
	s.channel.close()
	return nil
}
