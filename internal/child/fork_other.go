//go:build !linux

package child

import (
	"context"
	"errors"
	"time"
)

// CanFork says whether the system has a Forker. Windows cannot fork, and the system libraries
// of macOS do not work in a copy.
const CanFork = false

// A Forker is a program that starts copies of itself, which it cannot do on this system.
type Forker struct{ *Process }

// StartForker returns errors.ErrUnsupported.
func StartForker(context.Context, []string, ...string) (*Forker, error) {
	return nil, errors.ErrUnsupported
}

// Fork returns errors.ErrUnsupported.
func (*Forker) Fork(context.Context, time.Duration) (*Process, error) {
	return nil, errors.ErrUnsupported
}
