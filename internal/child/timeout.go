package child

import (
	"context"
	"sync"
	"time"
)

// ticksPerLimit is the number of parts in which a time limit is counted.
const ticksPerLimit = 20

// Within ends the program, for the given cause, unless done is called in time.
// Time in which we or the program are suspended does not count.
func (p *Process) Within(limit time.Duration, cause error) (done func()) {
	return p.watch(limit, cause, ticksPerLimit).stop
}

// A Watchdog ends a program that takes too long. It is Within for exchanges so short that
// setting a timer for each would count.
//
// A limit is not a deadline but a number of ticks, each set when the one before has fired:
// however long we were stopped or the clock jumped, that takes one tick.
type Watchdog struct {
	process *Process
	cause   error
	tick    time.Duration

	mu    sync.Mutex
	timer *time.Timer
	// left is the ticks that the program still has. It is 0 at rest.
	left    int
	stopped bool
}

// Watch returns a Watchdog at rest, which lasts until the program is stopped.
func (p *Process) Watch(limit time.Duration, cause error) *Watchdog {
	w := p.watch(limit, cause, 0)
	context.AfterFunc(p.ctx, w.stop)
	return w
}

func (p *Process) watch(limit time.Duration, cause error, ticks int) *Watchdog {
	w := &Watchdog{process: p, cause: cause, tick: limit / ticksPerLimit, left: ticks}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(w.tick, w.count)
	return w
}

// Allow gives the program some number of time limits, from now.
func (w *Watchdog) Allow(limits int) { w.set(limits*ticksPerLimit + 1) } // one tick has begun

// Rest lets the program take any time.
func (w *Watchdog) Rest() { w.set(0) }

func (w *Watchdog) set(ticks int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.left = ticks
}

func (w *Watchdog) count() {
	paused := suspended(w.process.group)
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopped:
		return
	case paused || w.left == 0:
	case w.left == 1:
		w.process.cancel(w.cause)
		return
	default:
		w.left--
	}
	w.timer.Reset(w.tick)
}

func (w *Watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.timer.Stop()
}
