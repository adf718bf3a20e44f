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
