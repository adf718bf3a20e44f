package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/results/record"
)

func TestAnOlderRecordSharesNeitherALabelledCommandNorAQuotation(t *testing.T) {
	labelled := record.Identity{
		Label: "ours", Typed: "exec:./a --key hunter2", Name: "exec", Command: "./a --key hunter2", Own: true,
	}
	for message, want := range map[string]string{
		`cannot start ./a --key hunter2`:   `cannot start COMMAND`,
		`sent "using \"a token\" now": no`: `sent …: no`,
	} {
		if got := (record.Failure{Error: message}).Shareable(labelled); got != want {
			t.Errorf("%s is shared as %s, want %s", message, got, want)
		}
	}
}

func TestAnOlderPlanSharesOnlyTextThatWasTyped(t *testing.T) {
	id := record.Identity{Label: "py:a.py,mode=fast", Name: "py", Command: "a.py", Own: true}
	id.Parameters = []record.Parameter{
		{Key: "key", Value: "hunter2", Default: "hunter2"}, {Key: "mode", Value: "fast", Default: "hunter3"},
		{Key: "n", Value: 5.0, Default: 5.0},
	}
	id = id.WithKeys()
	shared := id.Shareable()
	if want := "py:a.py,key=DEFAULT,mode=fast,n=5"; shared.ID != want || strings.Contains(fmt.Sprint(shared), "hunter") {
		t.Errorf("%+v is shared, want the ID %s", shared, want)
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

func TestOneWalkIsSingular(t *testing.T) {
	for walks, want := range map[int]string{1: "1 walk of", 2: "2 walks of"} {
		if got := (record.Sampling{Walks: walks}).String(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
