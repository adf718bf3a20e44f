package functions_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

func everyKind() *functions.Space {
	return functions.NewSpace(
		functions.Variable{Name: "bias", Low: -1, High: 1},
		functions.Variable{Name: "gain", Low: 0.01, High: 100, Log: true, Start: 1.5},
		functions.Variable{Name: "taps", Low: 1, High: 4, Integer: true, Start: 3},
		functions.Variable{Name: "mode", Choices: []any{"clamp", 2.5, nil}},
		functions.Variable{Name: "size", Low: 1, High: 1e12, Log: true, Integer: true, Start: 1e12 - 1},
		functions.Variable{Name: "unit", Choices: []any{"ms"}},
	)
}

func TestAStartHasItsValuesExactly(t *testing.T) {
	space := everyKind()
	if err := space.Validate(); err != nil {
		t.Fatal(err)
	}
	text, err := space.Encode(*space.Start)
	const want = `{"values":{"bias":0,"gain":1.5,"taps":3,"mode":2.5,"size":999999999999,"unit":"ms"}}`
	if string(text) != want || err != nil {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestValuesSurviveEncoding(t *testing.T) {
	wide := functions.Variable{Name: "wide", Low: 1e-300, High: 1e300, Log: true}
	odd := functions.Variable{Name: "odd", Low: 1.0 / 3, High: math.Pi, Log: true}
	space := functions.NewSpace(append(everyKind().Variables, wide, odd)...)
	rng := draw.New(1)
	for k := range 2000 {
		g := space.Random(rng)
		for i, r := range space.Bounds {
			if k < 2 {
				g.Reals[i] = r.At(float64(k))
			}
		}
		text, _ := space.Encode(g)
		back, err := space.Decode(text)
		if err != nil || !reflect.DeepEqual(space.Values(back.At(0)), space.Values(g)) || space.Check(back) != nil {
			t.Fatalf("%s comes back as %v, %v", text, back, err)
		}
		if k == 0 && space.Values(g)["odd"] != 1.0/3 {
			t.Errorf("the lower bound is %v", space.Values(g)["odd"])
		}
	}
}

func TestRandomValuesAreUniformOnTheirScales(t *testing.T) {
	const draws = 10_000
	space, rng := everyKind(), draw.New(2)
	counts := map[any]float64{}
	for range draws {
		values := space.Values(space.Random(rng))
		counts[values["taps"]]++
		counts[values["mode"]]++
		counts[values["gain"].(float64) < 0.1]++
	}
	for value, share := range map[any]float64{1: 0.25, 2: 0.25, 4: 0.25, "clamp": 1.0 / 3, nil: 1.0 / 3, true: 0.25} {
		if got := counts[value] / draws; math.Abs(got-share) > 0.015 {
			t.Errorf("%v has the share %v, want %v", value, got, share)
		}
	}
}

func TestEveryStepChangesAValue(t *testing.T) {
	for _, v := range everyKind().Variables[:5] {
		space, rng := functions.NewSpace(v), draw.New(3)
		path := space.NewBatch(2000)
		space.Walk(space.Random(rng), path, rng)
		if err := space.Check(path); err != nil {
			t.Fatal(err)
		}
		moves := map[[2]float64]bool{}
		for i, gene := range path.Reals()[1:] {
			from, to := v.Number(path.Reals()[i]), v.Number(gene)
			moves[[2]float64{from, to}] = true
			if from == to && v.Discrete() {
				t.Fatalf("%s stays at %v", v.Name, from)
			}
		}
		// Four integers have three pairs of neighbours, and so have three choices.
		if (v.Name == "taps" || v.Name == "mode") && len(moves) != 6 {
			t.Errorf("%s makes the moves %v", v.Name, moves)
		}
	}
}

func TestBadVariablesAreNamed(t *testing.T) {
	for cause, v := range map[string]functions.Variable{
		`"b" has the bounds [2, 1], which are in the wrong order`: {Name: "b", Low: 2, High: 1},
		`"b" is on a log scale, so its bounds must be above 0`:    {Name: "b", Low: -1, High: 1, Log: true},
		"must be whole numbers":                                   {Name: "b", High: 1.5, Integer: true},
		"limited to":                                              {Name: "b", High: 1e18, Integer: true},
		`two variables have the name "a"`:                         {Name: "a"},
		"variable 2 has no name":                                  {},
		"has no choices":                                          {Name: "b", Choices: []any{}, Start: 1},
		"has the choice 1 twice":                                  {Name: "b", Choices: []any{1, 1.0}},
		"cannot also have bounds":                                 {Name: "b", High: 1, Choices: []any{1}},
		"the start of b is 2, but must be a number from 0 to 1":   {Name: "b", High: 1, Start: 2},
	} {
		err := functions.NewSpace(functions.Variable{Name: "a"}, v).Validate()
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	space := functions.NewSpace(everyKind().Variables[2:4]...)
	for text, cause := range map[string]string{
		`{"values":{"taps":2.5,"mode":null}}`: "taps is 2.5, but must be a whole number from 1 to 4",
		`{"values":{"taps":2,"mode":"leak"}}`: `mode is "leak", but must be "clamp", 2.5 or null`,
		`{"values":{"taps":2}}`:               "mode has no value",
		`{"values":{"tap":2,"mode":null}}`:    `there is no variable "tap"`,
		`{"taps":2,"mode":null}`:              `{"values":{"taps":…,"mode":…}}`,
	} {
		if _, err := space.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, want %s", text, err, cause)
		}
	}
}
