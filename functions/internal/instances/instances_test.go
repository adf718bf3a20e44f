package instances

import (
	"slices"
	"testing"
)

func TestRunsMeetTheInstancesInTurn(t *testing.T) {
	for _, c := range []struct {
		fixed int
		text  string
		want  []int // nil for an error
	}{
		{0, "", []int{1, 2, 1, 2}},
		{0, "AUTO", []int{1, 2, 1, 2}},
		{7, All, []int{7, 7, 7, 7}},
		{0, "101 .. 103", []int{101, 102, 103, 101}},
		{7, "1..2", nil}, {0, "5", nil}, {0, "0..3", nil}, {0, "4..3", nil}, {0, "1..100001", nil},
	} {
		met := Choice{Fixed: c.fixed, Range: c.text, Usual: 2}
		err := met.Validate()
		var got []int
		if err == nil {
			got = []int{met.Of(1), met.Of(2), met.Of(3), met.Of(4)}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%d and %q give %v and the error %v, want %v", c.fixed, c.text, got, err, c.want)
		}
	}
}
