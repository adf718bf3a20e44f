// Package usage has the one error for a mistake in what a user asked for or handed in.
// The command exits with status 2 on it, and with 1 on any other.
package usage

import "fmt"

// An Error is a mistake in a call, a plan or an input file, found before any work began.
type Error struct{ Cause error }

// Error returns the message of the cause.
func (e Error) Error() string { return e.Cause.Error() }

// Unwrap returns the cause.
func (e Error) Unwrap() error { return e.Cause }

// Errorf formats an Error as fmt.Errorf would.
func Errorf(format string, args ...any) error { return Error{fmt.Errorf(format, args...)} }

// Wrap marks an error as an Error. It leaves nil as it is.
func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return Error{err}
}
