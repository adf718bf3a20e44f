package guard

import (
	"strings"
	"testing"
)

// runtimeOfJob has "runtime" in its name, but is not the runtime's.
func runtimeOfJob(times map[string]int) (err error) {
	defer Recover(&err)
	times["job"] = 1
	return nil
}

func TestRecoverNamesTheLineThatPanicked(t *testing.T) {
	if err := runtimeOfJob(nil); err == nil || !strings.HasPrefix(err.Error(), "panic at guard_test.go:11: assignment") {
		t.Errorf("got %v", err)
	}
}
