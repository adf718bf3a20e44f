package child

import (
	"sync"
	"time"
)

// ticksPerLimit is the number of parts in which a time limit is counted.
const ticksPerLimit = 20

// Within ends the program, for the given cause, unless done is called in time.
//
// Time in which we or the program are suspended does not count. The limit is therefore
// not a deadline but a number of ticks, each set when the one before has fired: however
// long we were stopped or the clock jumped, that takes one tick.
func (p *Process) Within(limit time.Duration, cause error) (done func()) {
	c := &countdown{process: p, cause: cause, tick: limit / ticksPerLimit, left: ticksPerLimit}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer = time.AfterFunc(c.tick, c.count)
	return c.stop
}

// A countdown is a time limit that is running.
type countdown struct {
	process *Process
	cause   error
	tick    time.Duration

	mu      sync.Mutex
	timer   *time.Timer
	left    int
	stopped bool
}

func (c *countdown) count() {
	paused := suspended(c.process.cmd.Process.Pid)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped {
		return
	}
	if !paused {
		c.left--
	}
	if c.left == 0 {
		c.process.cancel(c.cause)
		return
	}
	c.timer.Reset(c.tick)
}

func (c *countdown) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
	c.timer.Stop()
}
