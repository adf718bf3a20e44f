package functions

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// An Order holds each of the items 0 to n-1 once.
type Order []uint64

// Order returns a genome of a space of permutations as what it is. The items take the
// words that would otherwise hold bits, so they are shared with the genome.
func (g Genome) Order() Order { return Order(g.Bits) }

// A Move is a kind of step between orders. It acts on two places i ≠ j, drawn uniformly.
type Move string

// The moves. The empty Move is Swap.
const (
	Swap    Move = "swap"    // exchanges the items at i and j
	Insert  Move = "insert"  // takes the item at i to j, and shifts those between
	Reverse Move = "reverse" // reverses the items from i to j inclusive
)

func (m Move) step(order Order, rng *rand.Rand) {
	i := rng.IntN(len(order))
	j := rng.IntN(len(order) - 1)
	if j >= i {
		j++
	}
	m.apply(order, i, j)
}

func (m Move) apply(order Order, i, j int) {
	switch m {
	case Insert:
		item := order[i]
		if i < j {
			copy(order[i:j], order[i+1:])
		} else {
			copy(order[j+1:], order[j:i])
		}
		order[j] = item
	case Reverse:
		slices.Reverse(order[min(i, j) : max(i, j)+1])
	default:
		order[i], order[j] = order[j], order[i]
	}
}

// randomize makes the order uniform, by the inside-out form of the Fisher-Yates shuffle.
func (o Order) randomize(rng *rand.Rand) {
	for i := range o {
		j := rng.IntN(i + 1)
		o[i] = o[j]
		o[j] = uint64(i)
	}
}

func (s *Space) validatePermutation() error {
	switch {
	case !slices.Contains([]Move{"", Swap, Insert, Reverse}, s.Move):
		return fmt.Errorf("the move is %q, but must be swap, insert or reverse", s.Move)
	case s.Permutation == 0 && s.Move != "":
		return errors.New("only a permutation has a move")
	case s.Permutation == 0:
		return nil
	case s.Permutation < 2 || s.Permutation > maxGenes:
		return fmt.Errorf("a permutation must have from 2 to %d items, not %d", maxGenes, s.Permutation)
	case s.Bits != 0 || len(s.Bounds) > 0 || s.Torus || s.Region != nil:
		return errors.New("a permutation mixes with no other genes, and has no torus or region")
	}
	return nil
}

// checkOrders returns an error unless each genome of a batch holds every item.
func (s *Space) checkOrders(genomes Batch) error {
	var onStack [1024]byte
	seen := slices.Grow(onStack[:0], s.Permutation)[:s.Permutation]
	for i := range genomes.Len() {
		for place, item := range genomes.At(i).Order() {
			if item >= uint64(len(seen)) {
				return fmt.Errorf("order[%d] is %d, but must be from 0 to %d", place, int64(item), len(seen)-1)
			}
			seen[item] = 1
		}
		if missing := bytes.IndexByte(seen, 0); missing >= 0 {
			return fmt.Errorf("the order lacks %d, but must hold each of 0 to %d once", missing, len(seen)-1)
		}
		clear(seen)
	}
	return nil
}

// FromOrder makes a task of a plain function of the orders of the items 0 to n-1. Runs call f
// from several goroutines at once. It may change its argument, but must not keep it.
func FromOrder(f func(order []int) float64, n int, goal Goal) Task {
	newInstance := func() Instance {
		var items []int
		return Func(func(g Genome) float64 {
			items = items[:0]
			for _, item := range g.Order() {
				items = append(items, int(item))
			}
			return f(items)
		})
	}
	return funcTask{space: &Space{Permutation: n}, goal: goal, newInstance: newInstance}
}
