package costly

import "sync"

// Idle counts the workers that have no run of their own. It may be used from several goroutines.
type Idle struct {
	mu sync.Mutex
	// Count is negative while runs still wait for a worker. It is set before any run begins.
	Count int
}

// Add gives some workers back.
func (w *Idle) Add(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Count += n
}

func (w *Idle) borrow(wanted int) (lent int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	lent = min(wanted, max(w.Count, 0))
	w.Count -= lent
	return lent
}
