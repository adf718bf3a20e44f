package param

import (
	"fmt"
	"strings"
	"testing"
)

// The Set of each of these writes in place.
type (
	inSlice   []string
	inMap     struct{ words map[int][]string }
	inPointer struct{ word *string }
)

func (v inSlice) Set(text string) error   { v[0] = text; return nil }
func (v inMap) Set(text string) error     { v.words[0][0] = text; return nil }
func (v inPointer) Set(text string) error { *v.word = text; return nil }

func (v inSlice) String() string   { return v[0] }
func (v inMap) String() string     { return v.words[0][0] }
func (v inPointer) String() string { return *v.word }

func TestSettingACopyLeavesTheDefaults(t *testing.T) {
	defaults := struct {
		Slice   inSlice   `param:"slice"`
		Map     inMap     `param:"map"`
		Pointer inPointer `param:"pointer"`
	}{inSlice{"old"}, inMap{map[int][]string{0: {"old"}}}, inPointer{new("old")}}
	copied := defaults
	for _, p := range List(&copied) {
		err := p.Set("new")
		refused := err != nil && strings.Contains(err.Error(), "changes its default")
		if refused != (p.Key == "pointer") || !refused && p.Text() != "new" {
			t.Errorf("%s is %s: %v", p.Key, p.Text(), err)
		}
	}
	if got := fmt.Sprint(defaults); got != "{old old old}" {
		t.Errorf("the defaults are %s", got)
	}
}
