package external

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms"
)

// An Algorithm is a program that is started once for each run.
type Algorithm struct{ Program }

type hint struct {
	Chance  float64 `json:"chance"`
	Radius  int     `json:"radius"`
	MinSide float64 `json:"a_min"`
	MaxSide float64 `json:"a_max"`
}

type briefing struct {
	Protocol int          `json:"protocol"`
	Bits     int          `json:"bits"`
	Bounds   [][2]float64 `json:"bounds"`
	Torus    bool         `json:"torus,omitzero"`
	Budget   int          `json:"budget"`
	Seed     uint64       `json:"seed"`
	Hint     hint         `json:"hint,omitzero"`
}

// Search implements algorithms.Algorithm.
func (a Algorithm) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	space := objective.Space()
	brief := briefing{protocol, space.Bits, [][2]float64{}, space.Torus, objective.Remaining(), rng.Uint64N(1 << seedBits), hint(objective.Hint())}
	for _, r := range space.Bounds {
		brief.Bounds = append(brief.Bounds, [2]float64{r.Low, r.High})
	}
	message, err := json.Marshal(brief)
	if err != nil {
		return err
	}
	c, err := a.start(ctx)
	if err != nil {
		return err
	}
	for err == nil {
		var line []byte
		if line, err = c.exchange(message); err == nil {
			message, err = answer(objective, line)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, algorithms.ErrDone) {
		c.end(message) // a client that counts its budget expects its last batch to be answered
		return nil
	}
	return c.process.Explain(err)
}

// answer evaluates a line of genomes. There is no answer unless all were evaluated.
func answer(objective algorithms.Objective, line []byte) ([]byte, error) {
	var written []json.RawMessage
	if err := json.Unmarshal(line, &written); err != nil || len(written) == 0 {
		return nil, malformed(line, "each line must be a JSON array of one or more genomes")
	}
	space, fitness := objective.Space(), make([]float64, len(written))
	genomes, done := space.NewBatch(min(space.BatchSize(), len(written))), 0
	var ended error
	for done < len(written) && ended == nil {
		part := written[done:min(done+genomes.Len(), len(written))]
		for i, text := range part {
			genome, err := space.Decode(text)
			if err != nil {
				return nil, malformed(line, "genome %d: %w", done+i+1, err)
			}
			genomes.At(i).Set(genome.At(0))
		}
		var n int
		n, ended = objective.Evaluate(genomes.Slice(0, len(part)), fitness[done:])
		done += n
	}
	if done < len(written) {
		return nil, ended
	}
	for i, f := range fitness {
		fitness[i] = max(f, -math.MaxFloat64) // JSON has no infinity
	}
	message, err := json.Marshal(fitness)
	return message, errors.Join(err, ended)
}
