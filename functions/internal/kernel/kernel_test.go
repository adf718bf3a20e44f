package kernel

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/seeded"
)

// A rig has an argument for every kernel, filled with values from the whole of their ranges.
type rig struct {
	net     Net
	nets    *Nets
	blocks  *Blocks
	carts   *Carts
	spiker  Spiker
	spikers *Spikers
	copies  *Copies
	orbit   [][2]float64

	weights, states, sums []float64
	ended                 uint64
}

// extreme returns a number in a range, and often one of its ends.
func extreme(rng *rand.Rand, low, high float64) float64 {
	return min(max(draw.Uniform(rng, low-(high-low)/4, high+(high-low)/4), low), high)
}

func newRig(seed uint64, inputs int) *rig {
	const width = 2 * Tile
	rng := draw.New(seed)
	r := &rig{
		nets: New[Nets](), blocks: New[Blocks](), carts: New[Carts](), spikers: New[Spikers](), copies: New[Copies](),
		weights: Floats(Lanes * width), states: Floats(Cues * width), sums: Floats(Cues * width),
	}
	for lane := range Lanes {
		r.drawNetworks(rng, inputs)
		r.nets.Set(lane, &r.net)
		r.spikers.Set(lane, &r.spiker)
		r.carts.Start(lane, extreme(rng, -MaxX, MaxX), extreme(rng, -MaxAngle, MaxAngle), 1+rng.IntN(6))
		r.carts[lane/Width].Force[lane%Width] = push * float64(rng.IntN(3)-1)
		for j := range inputs {
			r.spikers[lane/Width].Train[j][lane%Width], r.copies[lane/Width].Train[j][lane%Width] = rng.Uint64(), rng.Uint64()
		}
		r.orbit = append(r.orbit, [2]float64{extreme(rng, -1.3, 1.3), extreme(rng, -0.4, 0.4)})
	}
	for b := range BlockCount {
		for step := range BlockSteps + 1 {
			point := &r.blocks[b/Width].Point[step]
			point[0][b%Width], point[1][b%Width] = extreme(rng, -1.3, 1.3), extreme(rng, -0.4, 0.4)
		}
	}
	for _, numbers := range [][]float64{r.weights, r.states, r.sums} {
		for i := range numbers {
			numbers[i] = 100 * float64(rng.IntN(2)) * extreme(rng, -1, 1)
		}
	}
	return r
}

func (r *rig) drawNetworks(rng *rand.Rand, inputs int) {
	for i := range Neurons {
		rate := 1 / extreme(rng, 1, 50)
		r.net[i].Keep, r.net[i].Offset, r.spiker[i].Decay = 1-rate, extreme(rng, -1.5, 1.5), extreme(rng, 0.3, 0.96)
		for j := range MaxSenders {
			now, w := NeuronNow, extreme(rng, -5, 5)*float64(min(rng.IntN(4), 1))
			if j < inputs {
				now = InputNow
			}
			r.net[i].Weight[j] = w * rate
			r.spiker[i].Link[j] = Link{1 << (now - 1 - rng.IntN(20)), w, w * rng.Float64(), extreme(rng, 0.1, 0.9)}
		}
	}
}

// lanes returns all the bits of the first n lanes of some groups.
func lanes[T any](groups []T, n int) (bits []uint64) {
	for lane := range n {
		group := &groups[lane/Width]
		for _, row := range unsafe.Slice((*Words)(unsafe.Pointer(group)), unsafe.Sizeof(*group)/unsafe.Sizeof(Words{})) {
			bits = append(bits, row[lane%Width])
		}
	}
	return bits
}

func bitsOf(numbers ...float64) (bits []uint64) {
	for _, x := range numbers {
		bits = append(bits, math.Float64bits(x))
	}
	return bits
}

// A trial calls one kernel, and says what of the rig is its result.
type trial struct {
	name   string
	inputs int
	call   func(s *Set, r *rig, n int)
	result func(r *rig, n int) []uint64
}

func trials() []trial {
	spikers := func(r *rig, n int) []uint64 { return lanes(r.spikers[:], n) }
	return []trial{
		{"Extrapolate", HenonInputs, func(s *Set, r *rig, _ int) { s.Extrapolate(&r.net, r.blocks) }, func(r *rig, _ int) (bits []uint64) {
			for b := range BlockCount {
				bits = append(bits, math.Float64bits(r.blocks[b/Width].Error[b%Width]))
			}
			return bits
		}},
		{"Follow", HenonInputs, func(s *Set, r *rig, n int) { s.Follow(r.nets, n, r.orbit) },
			func(r *rig, n int) []uint64 { return lanes(r.nets[:], n) }},
		{"Steer", PendulumInputs, func(s *Set, r *rig, n int) { s.Steer(r.nets, r.carts, n) },
			func(r *rig, n int) []uint64 { return slices.Concat(lanes(r.nets[:], n), lanes(r.carts[:], n)) }},
		{"Move", PendulumInputs, func(s *Set, r *rig, n int) { r.ended = s.Move(r.carts, n) },
			func(r *rig, n int) []uint64 { return append(lanes(r.carts[:], n), r.ended) }},
		{"CopiesWindow", HenonInputs, func(s *Set, r *rig, n int) { s.CopiesWindow(&r.spiker, r.copies, n) },
			func(r *rig, n int) []uint64 { return lanes(r.copies[:], n) }},
		{"HenonWindow", HenonInputs, func(s *Set, r *rig, n int) { s.HenonWindow(r.spikers, n) }, spikers},
		{"PendulumWindow", PendulumInputs, func(s *Set, r *rig, n int) { s.PendulumWindow(r.spikers, n) }, spikers},
		{"Multiply", 0, func(s *Set, r *rig, n int) { s.Multiply(r.sums, r.states, r.weights, n) },
			func(r *rig, _ int) []uint64 { return bitsOf(r.sums...) }},
		{"Relax", 0, func(s *Set, r *rig, n int) { s.Relax(r.states[:(n+Width-1)/Width*Width], r.sums, r.weights, 0.1, 3) },
			func(r *rig, _ int) []uint64 { return bitsOf(r.states...) }},
	}
}

func TestEachKernelEqualsItsTwin(t *testing.T) {
	sets := Available()
	if len(sets) == 1 {
		t.Skip("this processor runs only the twins")
	}
	for _, trial := range trials() {
		t.Run(trial.name, func(t *testing.T) {
			seeded.Check(t, func(t *rapid.T) {
				seed, n := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, Lanes).Draw(t, "lanes")
				after := func(s *Set) []uint64 {
					r := newRig(seed, trial.inputs)
					for range 3 {
						trial.call(s, r, n)
					}
					return trial.result(r, n)
				}
				want := after(sets[0])
				for _, set := range sets[1:] {
					if !slices.Equal(after(set), want) {
						t.Fatalf("%s differs from its twin", set.Name)
					}
				}
			})
		})
	}
}

func TestLogisticIsAccurate(t *testing.T) {
	for v := -40.0; v < 40; v += 0.003 {
		got, want := logistic(v, 0), 1/(1+math.Exp(-v))
		if math.Abs(got-want) > 1e-15*(2+math.Abs(v)/4)*want {
			t.Fatalf("logistic(%v) = %v, want %v", v, got, want)
		}
	}
}

// avo hands out 32 vector registers even in AVX2 code, where there are only 16.
func TestAVX2KernelsNeedNoAVX512(t *testing.T) {
	assembly, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\bY(1[6-9]|[23]\d)\b|AVX2\(.*\n// Requires:.*AVX512`).Find(assembly); found != nil {
		t.Errorf("found %q", found)
	}
}

// BenchmarkLoop times one call of each kernel on all its lanes: Steer is a CTRNN step,
// Move an RK4 step, and a Window 10 ms of a spiking network.
func BenchmarkLoop(b *testing.B) {
	for _, trial := range trials() {
		for _, set := range Available() {
			b.Run("loop="+trial.name+"/kernel="+set.Name, func(b *testing.B) {
				r := newRig(1, trial.inputs)
				start := *r.carts
				b.ReportAllocs()
				for calls := 1; b.Loop(); calls++ {
					if trial.call(set, r, Lanes); calls%16 == 0 {
						*r.carts = start // before the poles have fallen far
					}
				}
			})
		}
	}
}
