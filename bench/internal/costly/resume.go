package costly

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/store"
)

// OpenJournal makes the evaluator replay the journal at a path, and add to it.
func (e *Evaluator) OpenJournal(path string) (err error) {
	e.journal, err = Read(path, e.instance.Space)
	return OnDisk(err)
}

// CheckJournal empties the journal unless its last entry still holds. The task's data may have been edited
// before it was stopped. Or a stray line has shifted a command's replies, which shows only when that ends by itself.
func (e *Evaluator) CheckJournal() error {
	if len(e.journal.Entries) == 0 {
		return nil
	}
	last := e.journal.Entries[len(e.journal.Entries)-1]
	f, stored := e.task.Fingerprint, e.instance.ScoreOf(last.Fitness, last.Constraints)
	now, err := e.instance.Score(last.Genome)
	if err != nil || !f.InAnyColumn(fingerprint.Behaviour.ShowsChange, stored, now) {
		return err
	}
	again, err := e.instance.Score(last.Genome)
	if err != nil || f.InAnyColumn(fingerprint.Behaviour.ShowsNoise, now, again) {
		return err
	}
	return e.journal.replace(nil)
}

// Renumber closes the gaps that unfinished evaluations have left in the journal, and returns all its genomes.
func (e *Evaluator) Renumber() (functions.Batch, error) {
	entries := e.journal.Entries
	genomes := e.instance.Space.NewBatch(len(entries))
	for i, entry := range entries {
		genomes.At(i).Set(entry.Genome)
		entries[i].Number = i + 1
	}
	return genomes, e.journal.replace(entries)
}

// A stateful is an instance whose noise comes from generators that can be saved. A resumed run
// does not draw the noise of the evaluations that it replays, so it must restore them instead.
type stateful interface {
	State() ([]byte, error)
	Restore(state []byte) error
}

// checkpointTime is the task's time between two checkpoints, each of which takes about a millisecond.
const checkpointTime = 50 * time.Millisecond

// ResumeNoise makes the evaluator keep checkpoints of a Python file's noise, and takes the instance and the
// journal back to the last one. If there is none, a run that must be whole begins again, or its noise would
// depend on where it was stopped. Any other keeps what it evaluated before its noise was known, and has its
// first checkpoint there.
func (e *Evaluator) ResumeNoise(whole bool) error {
	e.noise = e.instance.Instance.(stateful)
	text, _ := os.ReadFile(e.journal.path + store.NoiseSuffix) // one that cannot be read is none
	first, state, _ := bytes.Cut(text, []byte("\n"))
	evaluations, err := strconv.Atoi(string(first))
	switch {
	case err == nil && evaluations <= len(e.journal.Entries):
		kept := slices.Clip(e.journal.Entries[:evaluations])
		if err := cmp.Or(e.journal.replace(kept), e.noise.Restore(state)); err != nil {
			return err
		}
	case whole:
		return e.journal.replace(nil)
	}
	return e.saveNoise()
}

// Checkpoint saves the state of the noise, if the evaluator keeps it and it is new.
func (e *Evaluator) Checkpoint() error {
	if e.noise == nil || e.journal == nil || e.busy == e.checkpointed {
		return nil
	}
	e.checkpointed = e.busy
	return e.saveNoise()
}

func (e *Evaluator) saveNoise() error {
	state, err := e.noise.State()
	if err != nil {
		return err
	}
	if err := cmp.Or(e.journal.flush(), os.MkdirAll(filepath.Dir(e.journal.path), 0o777)); err != nil {
		return OnDisk(err)
	}
	text := fmt.Appendf(nil, "%d\n%s", len(e.journal.Entries)+e.made, state)
	return OnDisk(atomicfile.Write(e.journal.path+store.NoiseSuffix, text, 0o666))
}
