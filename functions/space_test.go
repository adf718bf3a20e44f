package functions

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/seeded"
)

func TestStepsChangeTheGenomeAndStayInTheSpace(t *testing.T) {
	property := func(t *rapid.T) {
		low := rapid.SampledFrom([]float64{-1, 0, 1e15}).Draw(t, "low")
		space := &Space{
			Bits:   rapid.SampledFrom([]int{0, 1, 63, 64, 65, 130}).Draw(t, "bits"),
			Bounds: Box(rapid.IntRange(0, 70).Draw(t, "reals"), low, low+1),
			Torus:  rapid.Bool().Draw(t, "torus"),
		}
		if space.Validate() != nil {
			t.Skip()
		}
		rng, path := draw.New(rapid.Uint64().Draw(t, "seed")), space.NewBatch(30)
		space.Walk(space.Random(rng), path, rng)
		for i := 1; i < path.Len(); i++ {
			if reflect.DeepEqual(path.At(i-1), path.At(i)) {
				t.Fatalf("step %d changed nothing", i)
			}
			if len(space.Bounds) == 0 && path.At(i).Bits.Distance(path.At(i-1).Bits) != 1 {
				t.Fatalf("step %d did not flip exactly one bit", i)
			}
		}
		space.Mutate(path, rng)
		if err := space.Check(path); err != nil {
			t.Fatal(err)
		}

		text, err := space.Encode(path.At(7))
		if err != nil {
			t.Fatal(err)
		}
		if back, err := space.Decode(text); err != nil || !reflect.DeepEqual(back.At(0), path.At(7)) {
			t.Fatalf("%s does not survive JSON: %v", text, err)
		}
	}
	seeded.Check(t, property)
}

func TestConfine(t *testing.T) {
	box, torus := &Space{Bounds: Box(1, -1, 1)}, &Space{Bounds: Box(1, -1, 1), Torus: true}
	got := [...]float64{box.Confine(0, 1.5), box.Confine(0, -3), torus.Confine(0, 1.5), torus.Confine(0, -3.25), torus.Confine(0, 1)}
	if want := [...]float64{1, -1, -0.5, 0.75, 1}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestValidate(t *testing.T) {
	for _, space := range []Space{
		{}, {Bits: -1, Bounds: Box(2, 0, 1)}, {Bits: MaxGenes + 1}, {Bounds: Box(1, 1, 1)}, {Bounds: Box(1, 0, math.Inf(1))},
	} {
		if space.Validate() == nil {
			t.Errorf("%+v passes", space)
		}
	}
}

func TestDecodeNamesTheCause(t *testing.T) {
	space := &Space{Bits: 2, Bounds: Box(2, 0, 1)}
	for text, want := range map[string]string{
		`{"reals":[0,1],"bits":"01"`:     "unexpected end",
		`[0,1]`:                          "a JSON array is out of place",
		`{"reals":[0],"bits":"01"}`:      `found 1 reals and 2 bits; a genome of this task is {"reals":[2 numbers],"bits":"2 of 0 and 1"}`,
		`{"reals":[0,null],"bits":"01"}`: "reals[1] is null",
		`{"reals":[0,1.5],"bits":"01"}`:  "reals[1] is 1.5, but must be from 0 to 1",
		`{"reals":[0,1],"bits":"0x"}`:    "bit 2 is 'x'",
	} {
		if _, err := space.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	space := &Space{Bits: 3, Bounds: Box(2, 0, 1)}
	f.Add([]byte(`{"reals":[0,1e-3],"bits":"011"}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if genome, err := space.Decode(text); err == nil && space.CheckGenome(genome.At(0)) != nil {
			t.Error("a genome outside the space was accepted")
		}
	})
}
