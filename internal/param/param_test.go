package param

import (
	"slices"
	"strings"
	"testing"
	"time"
)

type shared struct {
	Depth uint8 `param:"depth"`
}

type settings struct {
	shared
	Weight float32       `param:"F"`
	Elite  bool          `param:"elite"`
	Note   string        `param:"note"`
	Kind   string        `param:"kind" in:"Rand|Best"`
	Size   int           `param:"size" in:"auto|2.."`
	Arity  int           `param:"arity" in:"2|4"`
	Seed   uint64        `param:"seed"`
	Wait   time.Duration `param:"wait"`
	Table  []int         `param:"table"`
}

func set(key, text string) (any, error) {
	params := List(new(settings))
	p := params[slices.IndexFunc(params, func(p Param) bool { return p.Key == key })]
	err := p.Set(text)
	return p.Value(), err
}

func TestEveryKindOfFieldIsSet(t *testing.T) {
	for _, c := range []struct {
		key, text string
		want      any
	}{
		{"depth", "2e2", 200.0}, {"F", "0.1", 0.1}, {"elite", "TRUE", true}, {"note", "As Typed", "As Typed"},
		{"kind", "best", "Best"}, {"size", "Auto", "auto"}, {"size", "7", 7.0}, {"arity", "4", 4.0},
		{"seed", "18446744073709551615", "18446744073709551615"}, {"wait", "90s", "1m30s"},
	} {
		if got, err := set(c.key, c.text); err != nil || got != c.want {
			t.Errorf("%s=%s gives %#v, %v", c.key, c.text, got, err)
		}
	}
}

func TestWrongValuesAreToldWhatIsValid(t *testing.T) {
	for setting, want := range map[string]string{
		"depth=256": "fits its type uint8", "depth=-1": "fits", "F=1e39": "fits", "F=NaN": "a number",
		"elite=maybe": "true or false", "kind=worst": "Rand or Best", "size=1": "auto or a whole number of at least 2",
		"size=2.5": "a whole number", "arity=3": "2 or 4", "wait=3": "a time", "table=1": "cannot be set",
	} {
		key, text, _ := strings.Cut(setting, "=")
		if _, err := set(key, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", setting, err, want)
		}
	}
}

func TestAnAssignedWordMustHaveTheCaseOfItsChoice(t *testing.T) {
	if err := Check(settings{Kind: "Best", Arity: 2}); err != nil {
		t.Error(err)
	}
	if err := Check(settings{Kind: "best", Arity: 2}); err == nil || !strings.Contains(err.Error(), `written "Best"`) {
		t.Errorf("got %v", err)
	}
}
