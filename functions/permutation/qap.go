package permutation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

const maxFacilities = 1024

// QAP is the quadratic assignment problem: the cost of an order p is Σ A[i][j]·B[p[i]][p[j]] over all i and j.
// Without a File, each instance draws symmetric matrices with zero diagonals and entries from 0 to 99.
// File.Set reads the file at a path.
type QAP struct {
	N    int     `param:"n" in:"auto|3..1024" help:"facilities; auto is those of the file, or else 20"`
	File qapFile `param:"file" help:"a QAPLIB file to use instead of drawn matrices"`
	Move string  `param:"move" in:"swap|insert|reverse" help:"the mutation step"`
}

// NewQAP returns the problem on 20 facilities with random matrices, whose step swaps two.
func NewQAP() QAP { return QAP{Move: string(functions.Swap)} }

// Validate returns an error for the first parameter that is not valid.
func (t QAP) Validate() error { return cmp.Or(param.Check(t), checkSize(t.N, t.File.matrices.n)) }

// Space implements functions.Task.
func (t QAP) Space() *functions.Space {
	return &functions.Space{Permutation: cmp.Or(t.File.matrices.n, t.N, 20), Move: functions.Move(t.Move)}
}

// Goal implements functions.Task.
func (t QAP) Goal() functions.Goal {
	return functions.Goal{Direction: functions.Minimize, AlikeInstances: t.File.matrices.n > 0}
}

// Instance implements functions.Task.
func (t QAP) Instance(seed uint64) (functions.Instance, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	m := t.File.matrices
	if m.n == 0 {
		n, rng := t.Space().Permutation, draw.New(seed)
		m = matrices{n, randomSymmetric(n, rng), randomSymmetric(n, rng)}
	}
	return functions.Func(m.cost), nil
}

func randomSymmetric(n int, rng *rand.Rand) []int32 {
	matrix := make([]int32, n*n)
	for i := range n {
		for j := range i {
			entry := rng.Int32N(100)
			matrix[i*n+j], matrix[j*n+i] = entry, entry
		}
	}
	return matrix
}

// matrices are an instance of the QAP, each row by row.
type matrices struct {
	n    int
	a, b []int32
}

func (m matrices) cost(g functions.Genome) float64 {
	order := g.Order()
	var cost int64
	for i, from := range order {
		a, b := m.a[i*m.n:][:len(order)], m.b[int(from)*m.n:]
		for j, to := range order {
			cost += int64(a[j]) * int64(b[to])
		}
	}
	return float64(cost)
}

// isExact reports whether every cost is a whole number that a float64 holds.
func (m matrices) isExact() bool {
	var sum, largest float64
	for i := range m.a {
		sum += math.Abs(float64(m.a[i]))
		largest = max(largest, math.Abs(float64(m.b[i])))
	}
	return sum*largest <= 1<<53
}

// A qapFile is an instance in the format of QAPLIB (Burkard, Karisch and Rendl, 1997). The zero qapFile is none.
type qapFile struct {
	matrices matrices
	digest   string
}

// Set reads a file of n, A and B, however they are spaced. Only their count can show that a copy is damaged.
func (f *qapFile) Set(path string) error {
	var m matrices
	var entries []int32
	wrongCount := func(found string) error {
		return fmt.Errorf("after the size %d the file must have just two matrices, of %d numbers in all, but it has %s",
			m.n, 2*m.n*m.n, found)
	}
	visit := func(line string) (err error) {
		for field := range strings.FieldsSeq(line) {
			var entry int
			switch {
			case m.n == 0:
				m.n, err = parseWhole("the size, with which a QAPLIB file begins,", field, 2, maxFacilities)
			case len(entries) == 2*m.n*m.n:
				err = wrongCount("more; remove any best value from beside the size")
			default:
				entry, err = parseWhole("an entry", field, math.MinInt32, math.MaxInt32)
				entries = append(entries, int32(entry))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	finish := func() error {
		if m.n == 0 {
			return errors.New("the file is empty")
		}
		if len(entries) < 2*m.n*m.n {
			return wrongCount(fmt.Sprint("only ", len(entries)))
		}
		if m.a, m.b = entries[:m.n*m.n], entries[m.n*m.n:]; !m.isExact() {
			return errors.New("the entries are so large that a cost may pass 2^53, and would be rounded")
		}
		return nil
	}
	if err := readLines(path, visit, finish); err != nil {
		return err
	}
	*f = qapFile{m, digest(entries)}
	return nil
}

// String identifies the instance by its content.
func (f qapFile) String() string { return cmp.Or(f.digest, drawn) }
