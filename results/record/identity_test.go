package record_test

import (
	"testing"

	"github.com/peakbench/peakbench/results/record"
)

func TestRedactHidesALabelledCommandAndWhatRepeatsIt(t *testing.T) {
	labelled := record.Identity{Label: "ours", Typed: "exec:./a --key hunter2", Name: "exec", Command: "./a --key hunter2"}
	unlabelled := record.Identity{Label: "exec:./a --key hunter2", Name: "exec", Command: "./a --key hunter2"}
	for _, c := range []struct {
		id            record.Identity
		message, want string
	}{
		{labelled, `cannot start ./a --key hunter2`, `cannot start COMMAND`},
		{labelled, `sent "using \"hunter2\" now": not "bits"`, `sent "…": not "bits"`},
		{labelled, `sent "ready"`, `sent "ready"`},
		{unlabelled, `sent "using hunter2"`, `sent "using hunter2"`},
	} {
		if got := record.Redact(c.message, c.id); got != c.want {
			t.Errorf("Redact(%s) = %s, want %s", c.message, got, c.want)
		}
	}
}

func TestSeedsDependOnNeitherTheTargetNorADefault(t *testing.T) {
	id := record.Identity{Name: "sphere", Parameters: []record.Parameter{
		{Key: "target", Value: 1e-8, Default: 0.01}, {Key: "shift", Value: true, Default: true},
		{Key: "n", Value: 5.0, Default: 10.0},
	}}.WithKeys()
	if want := "sphere:n=5,shift=true,target=1e-08"; id.ID != want {
		t.Errorf("the ID is %s, want %s", id.ID, want)
	}
	if want := "sphere:n=5"; id.SeedKey != want {
		t.Errorf("the seed key is %s, want %s", id.SeedKey, want)
	}
}
