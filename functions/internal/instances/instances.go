// Package instances reads which of a suite's numbered instances a task's runs meet.
package instances

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// All is the text for the suite's own sequence.
const All = "auto"

// Last is the highest number of an instance. It keeps every seed below the modulus of COCO's generator.
const Last = 100_000

// A Choice is what a task's parameters say of its instances.
type Choice struct {
	// Fixed is the instance of every run, or 0.
	Fixed int
	// Range is a text such as "101..115", or else empty or All.
	Range string
	// Usual is the last instance of the suite's own sequence, which begins at 1.
	Usual int
}

// parse returns the first and the last instance. With an error they are the usual ones.
func (c Choice) parse() (first, last int, err error) {
	switch unset := c.Range == "" || strings.EqualFold(c.Range, All); {
	case unset && c.Fixed != 0:
		return c.Fixed, c.Fixed, nil
	case unset:
		return 1, c.Usual, nil
	case c.Fixed != 0:
		return 1, c.Usual, errors.New("instance and instances are both given; remove one")
	}
	firstText, lastText, _ := strings.Cut(c.Range, "..")
	first, firstErr := strconv.Atoi(strings.TrimSpace(firstText))
	last, lastErr := strconv.Atoi(strings.TrimSpace(lastText))
	if firstErr != nil || lastErr != nil || first < 1 || last < first || last > Last {
		return 1, c.Usual, fmt.Errorf("instances must be a range such as 101..115, within 1..%d, not %q", Last, c.Range)
	}
	return first, last, nil
}

// Validate returns an error unless the choice can be read.
func (c Choice) Validate() error {
	_, _, err := c.parse()
	return err
}

// Of returns the instance that a run, from 1, meets. After the last it starts again.
func (c Choice) Of(run int) int {
	first, last, _ := c.parse() // Validate reports an error
	return first + (run-1)%(last-first+1)
}

// Check returns an error unless a task of the suite, with this choice, has an instance.
func (c Choice) Check(suite string, number uint64) error {
	if number < 1 || number > Last {
		return fmt.Errorf("%s has instances 1 to %d, not %d", suite, Last, number)
	}
	if c.Fixed != 0 && int(number) != c.Fixed {
		return fmt.Errorf("the task is fixed to instance %d, so it has no instance %d", c.Fixed, number)
	}
	return nil
}
