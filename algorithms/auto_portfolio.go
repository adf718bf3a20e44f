package algorithms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/penalty"
)

// The constants of Auto, here and for each kind of gene, were chosen by trial on the tuning tasks.
const (
	// In evaluations for each gene: the least length of a turn, and how long the opener may go without a gain.
	turnLength, openingPatience = 10, 200
	// One in spentDivisor of all a member's evaluations counts against it, or one that crawls with a small gain
	// in every turn would starve the rest.
	spentDivisor = 10
	// trifle is the share of the whole gain so far that does not count as an improvement.
	trifle = 1e-9
)

// A portfolio is some algorithms that share the incumbent, and take turns by which has been improving it.
// It is an online algorithm portfolio (Huberman, Lukose and Hogg 1997).
type portfolio struct {
	*autoSearch
	n       int
	members []*member
	// leader is the last member to improve the incumbent.
	leader *member
	// origin is the fitness from which the whole gain is counted.
	origin float64
}

// A member is one algorithm of a portfolio. It is paused between its turns.
type member struct {
	name   string
	weight float64
	// begin starts a descent, and step continues the present one. Between descents, step is nil.
	begin    func() (stepper, error)
	step     stepper
	descents int
	// Evaluations: all, those since the opening, and those since it improved the incumbent. A member that
	// starts with some idle ones waits until the others have as many.
	total, spent, idle int
}

func newPortfolio(s *autoSearch) *portfolio {
	return &portfolio{autoSearch: s, n: s.space.FreeGenes(), origin: s.best.fitness}
}

// search opens with the member that has a name, or else with the first.
func (p *portfolio) search(opener string) (err error) {
	defer func() {
		if !errors.Is(err, errRefocused) {
			p.reportShares()
		}
	}()
	p.leader = p.members[max(slices.IndexFunc(p.members, func(m *member) bool { return m.name == opener }), 0)]
	p.leader.idle = 0
	// The opener has its first descent to itself, since a slow starter shows nothing until late.
	m := p.leader
	for m.descents == 0 && m.idle < openingPatience*p.n {
		if err := p.turn(m); err != nil {
			return err
		}
	}
	m.spent = 0 // the opening is not held against it
	for {
		if err := p.turn(p.next()); err != nil {
			return err
		}
	}
}

// next returns the member that has gone least long without a gain, for its weight.
func (p *portfolio) next() *member {
	debt := func(m *member) float64 { return (float64(m.idle) + float64(m.spent)/spentDivisor) / m.weight }
	return slices.MinFunc(p.members, func(a, b *member) int { return cmp.Compare(debt(a), debt(b)) })
}

// turn lets a member go on for a turn, or to the end of its descent.
func (p *portfolio) turn(m *member) (err error) {
	began, before := p.best.evaluations, p.best.fitness
	if m.step == nil {
		m.step, err = m.begin()
	}
	for err == nil && m.step != nil && p.best.evaluations-began < turnLength*p.n {
		var ended bool
		ended, err = m.step()
		if ended {
			m.step = nil
			m.descents++
		}
	}
	used := max(p.best.evaluations-began, 1) // so that even a descent that ends at once loses its place
	m.total += p.best.evaluations - began
	m.spent += used
	m.idle += used
	if p.improvedOn(before) {
		m.idle = p.best.evaluations - p.best.improved
		if m != p.leader {
			p.decide(m.name, "it improved on the best so far, and takes the lead from "+p.leader.name)
			p.leader = m
		}
	}
	return err
}

// improvedOn reports whether the incumbent beats some fitness by more than a trifle of the whole gain.
func (p *portfolio) improvedOn(fitness float64) bool {
	now := p.best.fitness
	if !penalty.NewScreen(penalty.HigherIsBetter, []float64{p.origin, fitness, now}).HasValue(p.origin) {
		p.origin = now // it was a failure or a penalty
	}
	return now-fitness > float64(trifle*(now-p.origin))
}

func (p *portfolio) reportShares() {
	var shares []string
	for _, m := range p.members {
		shares = append(shares, fmt.Sprintf("%s %d", m.name, m.total))
	}
	p.best.decide(p.leader.name, "it led at the end; evaluations: "+strings.Join(shares, ", "))
}
