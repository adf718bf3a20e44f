// Package progress counts work for a caller who wants to show it.
package progress

import "sync"

// Stage returns a function to call, from any goroutine, for each piece of work done.
// It tells report, unless that is nil, one call at a time.
func Stage(report func(stage string, done, total int), name string, total int) (tick func()) {
	if report == nil || total == 0 {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	report(name, done, total)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		report(name, done, total)
	}
}
