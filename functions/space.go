package functions

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// maxGenes is the most genes, bits and reals together, that a genome may have.
const maxGenes = 1 << 20

// A Range is the closed interval in which a real gene lies. Equal bounds fix the gene.
type Range struct{ Low, High float64 }

// Fixed reports whether the range is a single point.
func (r Range) Fixed() bool { return r.Low == r.High }

// validate returns an error that completes the sentence "the bounds …".
func (r Range) validate() error {
	switch {
	case math.IsNaN(r.Low) || math.IsNaN(r.High):
		return errors.New("must be numbers")
	case math.IsInf(r.Low, 0) || math.IsInf(r.High, 0):
		return errors.New("must be finite")
	case r.Low > r.High:
		return errors.New("are in the wrong order: the lower comes first")
	case math.IsInf(r.High-r.Low, 0):
		return errors.New("are too far apart: their width overflows a float64")
	}
	return nil
}

// Clamp returns the point of the range nearest to x.
func (r Range) Clamp(x float64) float64 { return min(max(x, r.Low), r.High) }

// At returns the point that lies a share, from 0 to 1, of the way through the range.
func (r Range) At(share float64) float64 { return r.Clamp(math.FMA(share, r.High-r.Low, r.Low)) }

// Box returns n equal ranges.
func Box(n int, low, high float64) []Range {
	return slices.Repeat([]Range{{low, high}}, max(n, 0))
}

// A Space is a set of genomes, with a step that leads from a genome to a neighbour. A genome
// is some bits and some bounded reals, or else a permutation, or else an opaque value.
type Space struct {
	Bits   int
	Bounds []Range
	// Permutation, if not 0, makes each genome an [Order] of so many items, whose usual step is the Move.
	Permutation int
	Move        Move
	// Operators, if not nil, make each genome a value that only they understand.
	Operators Operators
	// Torus joins the two ends of every range.
	Torus bool
	// Step, if not nil, replaces the usual step of Mutate. It must change the
	// genome, keep it in the space, and be safe for concurrent use.
	Step func(g Genome, rng *rand.Rand)
	// Variables, if not nil, name the real genes and give their kinds: see NewSpace.
	// The fitness of a genome must then depend on its Values alone.
	Variables []Variable
	// Start, if not nil, is the genome from which searches begin.
	Start *Genome
	// Region, if not nil, is where Random draws genomes, and sets the scale of the usual step. A
	// task may leave it nil: walks, probes and runs find it around the Start, if they need to.
	Region *Region
	// Constraints and Equalities count the values g that must be at most 0, whichever way fitness is
	// better, and the values h that must be 0. With any of them, instances must be [Constrained].
	Constraints, Equalities int
	// Tolerance is how far from 0 an equality may be, or 0 for the default of 1e-4.
	Tolerance float64
}

// Clone returns a space that shares no genes, bounds or variables with this one.
func (s *Space) Clone() *Space {
	clone := *s
	clone.Bounds = slices.Clone(s.Bounds)
	clone.Variables = slices.Clone(s.Variables)
	if s.Start != nil {
		clone.Start = new(s.Start.Clone())
	}
	if r := s.Region; r != nil {
		clone.Region = &Region{Bounds: slices.Clone(r.Bounds), Centre: slices.Clone(r.Centre), FlipChance: r.FlipChance}
	}
	return &clone
}

// Numeric reports whether genomes are made of bits and reals, which can be changed one by one.
func (s *Space) Numeric() bool { return s.Permutation == 0 && s.Operators == nil }

// Genes returns the number of bits, reals and items together. An opaque value counts as one.
func (s *Space) Genes() int {
	genes := s.Bits + len(s.Bounds) + s.Permutation
	if s.Operators != nil {
		genes++
	}
	return genes
}

// FreeGenes returns the number of genes that are not fixed.
func (s *Space) FreeGenes() int {
	free := s.Genes()
	for _, r := range s.Bounds {
		if r.Fixed() {
			free--
		}
	}
	return free
}

// Words returns the number of words that hold a genome's bits or items.
func (s *Space) Words() int { return (s.Bits+63)>>6 + s.Permutation }

// Bytes returns the memory that one genome takes in a batch.
func (s *Space) Bytes() int { return 8 * max(1, s.Words()+len(s.Bounds)) }

// BatchSize returns a number of genomes that fills the kernels and fits the cache.
func (s *Space) BatchSize() int {
	const cacheBytes, mostGenomes = 256 << 10, 256
	return min(max(cacheBytes/s.Bytes(), 1), mostGenomes)
}

// lastWord returns the mask of the bits in use in a genome's last word.
func (s *Space) lastWord() uint64 { return math.MaxUint64 >> (-s.Bits & 63) }

// Validate returns an error unless the space can be searched.
func (s *Space) Validate() error {
	if err := cmp.Or(s.validatePermutation(), s.validateOperators()); err != nil {
		return err
	}
	if s.Bits < 0 || s.Bits > maxGenes || s.Genes() < 1 || s.Genes() > maxGenes {
		return fmt.Errorf("a genome must have from 1 to %d genes, not %d bits and %d reals",
			maxGenes, s.Bits, len(s.Bounds))
	}
	if err := s.validateVariables(); err != nil {
		return err
	}
	for i, r := range s.Bounds {
		if err := r.validate(); err != nil {
			return fmt.Errorf("the bounds [%v, %v] of reals[%d] %w", r.Low, r.High, i, err)
		}
	}
	if s.Start != nil {
		if err := s.CheckGenome(*s.Start); err != nil {
			return fmt.Errorf("the start is not in the space: %w", err)
		}
	}
	if err := s.validateRegion(); err != nil {
		return fmt.Errorf("the region is not in the space: %w", err)
	}
	return s.validateConstraints()
}

// NewBatch returns n genomes with every gene zero. Orders and opaque values are yet to be drawn or set.
func (s *Space) NewBatch(n int) Batch {
	n = max(n, 0)
	words, reals := s.Words(), len(s.Bounds)
	genes := &block{words: make([]uint64, n*words), reals: make([]float64, n*reals), perWord: words, perReal: reals}
	genes.cells = genes.oneCell[:]
	if s.Operators != nil {
		genes.addCells(n)
	}
	return Batch{block: genes, len: n}
}

// Confine brings x into the range of real gene i: it wraps on a torus and is
// clamped elsewhere.
func (s *Space) Confine(i int, x float64) float64 {
	r := s.Bounds[i]
	if s.Torus && (x < r.Low || x > r.High) && !r.Fixed() && !math.IsInf(x, 0) {
		width := r.High - r.Low
		x = math.FMA(-math.Floor((x-r.Low)/width), width, x)
	}
	return r.Clamp(x)
}

// Check returns an error unless every genome of a batch is in the space.
func (s *Space) Check(genomes Batch) error {
	if genomes.Len() == 0 {
		return nil
	}
	perWord := s.Words()
	if genomes.block.perWord != perWord || genomes.block.perReal != len(s.Bounds) {
		return errors.New("the batch was made for another space")
	}
	switch {
	case s.Permutation > 0:
		return s.checkOrders(genomes)
	case s.Operators != nil:
		return checkOpaque(genomes)
	}
	var used uint64 // the bits that are set in any genome's last word
	words := genomes.Words()
	for i := perWord - 1; i >= 0 && i < len(words); i += perWord {
		used |= words[i]
	}
	if used&^s.lastWord() != 0 {
		return fmt.Errorf("a bit past the genome's %d is set", s.Bits)
	}
	for reals := genomes.Reals(); len(reals) > 0; reals = reals[len(s.Bounds):] {
		for i, r := range s.Bounds {
			if x := reals[i]; !(r.Low <= x && x <= r.High) {
				return fmt.Errorf("reals[%d] is %v, but must be from %v to %v", i, x, r.Low, r.High)
			}
		}
	}
	return nil
}

// CheckGenome returns an error unless the genome is in the space.
func (s *Space) CheckGenome(g Genome) error {
	if len(g.Bits) != s.Words() || len(g.Reals) != len(s.Bounds) {
		return errors.New("the genome was made for another space")
	}
	genes := &block{words: g.Bits, reals: g.Reals, perWord: len(g.Bits), perReal: len(g.Reals)}
	genes.oneCell[0] = g.opaque
	genes.cells = genes.oneCell[:]
	return s.Check(Batch{block: genes, len: 1})
}
