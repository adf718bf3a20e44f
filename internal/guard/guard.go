// Package guard has what is deferred around a user's task or algorithm.
package guard

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
)

// Recover stores a panic in *err, with the place where it began. It must be deferred.
func Recover(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	frame, more := frames.Next()
	for more && strings.Contains(frame.Function, "runtime") {
		frame, more = frames.Next()
	}
	*err = fmt.Errorf("panic at %s:%d: %v", filepath.Base(frame.File), frame.Line, cause)
}

// Close closes an instance that has anything to close, and adds any failure to *err.
func Close(instance any, err *error) {
	if closer, ok := instance.(io.Closer); ok {
		*err = errors.Join(*err, closer.Close())
	}
}
