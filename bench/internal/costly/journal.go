// Package costly evaluates a task whose evaluations must be neither lost nor waited for: it stores
// each as it ends, replays them when a run is resumed, and shares a batch among idle workers.
package costly

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/store"
)

// A Journal is the stored evaluations of one run. docs/format.md describes its file, which is
// binary, since writing numbers as text would take longer than a cheap function.
type Journal struct {
	path  string
	space *functions.Space
	file  *os.File
	out   *bufio.Writer
	// Entries are those that the file had when it was opened, by their numbers.
	Entries []Entry
}

// An Entry is one evaluation. They are numbered from 1 in the order in which the search asked.
type Entry struct {
	Number  int
	Genome  functions.Genome
	Fitness float64
	// Constraints is the row of a task that has any.
	Constraints []float64
}

// EntrySize returns the bytes that one evaluation takes in a journal.
func EntrySize(space *functions.Space) int {
	return 8 * (2 + space.Words() + len(space.Bounds) + space.RowLength())
}

// Read returns the journal at a path, which is empty if there is no file. A last entry that was
// never finished is left out.
func Read(path string, space *functions.Space) (*Journal, error) {
	j := &Journal{path: path, space: space}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	genomes := space.NewBatch(len(data) / EntrySize(space))
	next := func() uint64 {
		word := binary.LittleEndian.Uint64(data)
		data = data[8:]
		return word
	}
	for i := range genomes.Len() {
		e := Entry{Number: int(next()), Fitness: math.Float64frombits(next()), Genome: genomes.At(i)}
		for k := range e.Genome.Bits {
			e.Genome.Bits[k] = next()
		}
		for k := range e.Genome.Reals {
			e.Genome.Reals[k] = math.Float64frombits(next())
		}
		for range space.RowLength() {
			e.Constraints = append(e.Constraints, math.Float64frombits(next()))
		}
		if e.Number < 1 || space.CheckGenome(e.Genome) != nil {
			return nil, fmt.Errorf("%s is damaged at entry %d; delete it, and its run is made again", path, i+1)
		}
		j.Entries = append(j.Entries, e)
	}
	slices.SortStableFunc(j.Entries, func(a, b Entry) int { return a.Number - b.Number })
	return j, err
}

// find returns the entry with a number, if there is one.
func (j *Journal) find(number int) (Entry, bool) {
	i, found := slices.BinarySearchFunc(j.Entries, number, func(e Entry, number int) int { return e.Number - number })
	if !found {
		return Entry{}, false
	}
	return j.Entries[i], true
}

func (j *Journal) add(e Entry) error {
	if j.file == nil {
		if err := j.open(); err != nil {
			return err
		}
	}
	return writeEntry(j.out, e)
}

func (j *Journal) open() (err error) {
	if err := os.MkdirAll(filepath.Dir(j.path), 0o777); err != nil {
		return err
	}
	if j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return err
	}
	j.out = bufio.NewWriterSize(j.file, 1<<16)
	return os.Truncate(j.path, int64(len(j.Entries)*EntrySize(j.space)))
}

func writeEntry(w *bufio.Writer, e Entry) error {
	text := binary.LittleEndian.AppendUint64(w.AvailableBuffer(), uint64(e.Number))
	text = binary.LittleEndian.AppendUint64(text, math.Float64bits(e.Fitness))
	for _, word := range e.Genome.Bits {
		text = binary.LittleEndian.AppendUint64(text, word)
	}
	for _, x := range e.Genome.Reals {
		text = binary.LittleEndian.AppendUint64(text, math.Float64bits(x))
	}
	for _, x := range e.Constraints {
		text = binary.LittleEndian.AppendUint64(text, math.Float64bits(x))
	}
	_, err := w.Write(text)
	return err
}

// flush hands the entries to the system, which keeps them if we are killed.
func (j *Journal) flush() error {
	if j.file == nil {
		return nil
	}
	return j.out.Flush()
}

// close writes what is left. The journal may be added to again only after another Read.
func (j *Journal) close() error {
	if j.file == nil {
		return nil
	}
	err := errors.Join(j.flush(), j.file.Close())
	j.file = nil
	return OnDisk(err)
}

// replace makes some entries all that the journal has.
func (j *Journal) replace(entries []Entry) error {
	j.Entries = entries
	if err := j.close(); err != nil {
		return err
	}
	if len(entries) == 0 {
		return Remove(j.path)
	}
	err := atomicfile.WriteFunc(j.path, 0o666, func(w io.Writer) error {
		out := bufio.NewWriter(w)
		for _, e := range entries {
			_ = writeEntry(out, e) // Flush repeats any error
		}
		return out.Flush()
	})
	return OnDisk(err)
}

// Remove deletes the journal at a path, if there is one.
func Remove(path string) error {
	return OnDisk(errors.Join(os.RemoveAll(path+store.NoiseSuffix), os.RemoveAll(path)))
}
