package challenge

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/draw"
)

// A request is the line that an entrant's program reads.
type request struct {
	Protocol int `json:"protocol"`
	Tier
	Seed uint64 `json:"seed"`
}

// FromProgram makes an entry by running a command once for each tier, within a time
// limit for each. The program's seed tells nothing of the given one.
func FromProgram(
	ctx context.Context, command []string, tiers []Tier, seed uint64, limit time.Duration,
) (*Entry, error) {
	tooSlow := fmt.Errorf("the program had not finished after %v; if it needs longer, raise --timeout", limit)
	entry := newEntry()
	for _, tier := range tiers {
		process, err := child.Start(ctx, command)
		if err != nil {
			return nil, err
		}
		programSeed := draw.Seed(seed, "program", tier.Name) >> 33 // any language's generator takes 31 bits
		stopClock := process.Within(limit, tooSlow)
		err = entry.readOutput(process, request{Protocol: 1, Tier: tier, Seed: programSeed})
		stopClock()
		if err != nil {
			return nil, process.Explain(fmt.Errorf("on tier %s: %w", tier.Name, err))
		}
		process.Stop()
	}
	return entry, nil
}

// readOutput sends a program its request, and adds the list that it prints.
func (e *Entry) readOutput(process *child.Process, r request) error {
	// A program need not read its request, so a broken pipe is no error.
	_ = json.NewEncoder(process.In).Encode(r)
	_ = process.In.Close()

	list, err := r.readList(process.Out, "the output for "+r.Name)
	if err != nil {
		return process.Blame(err)
	}
	if !list.surplus {
		if err := process.Wait(); err != nil {
			return err
		}
	}
	return e.addList(list)
}
