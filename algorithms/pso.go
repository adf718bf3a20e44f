package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
)

// PSO is Kennedy and Eberhart's (1995) particle swarm optimisation, with the constriction coefficients of Clerc
// and Kennedy (2002). The whole swarm moves at once. A gene that would leave its range goes halfway to the bound,
// since a swarm that is stopped on a bound stays there. On a torus a particle is pulled the shorter way round.
type PSO struct {
	continuous
	Population   int     `param:"population" in:"auto|2..1000000" help:"particles; auto is 10 + 2 √n"`
	Topology     string  `param:"topology" in:"ring|global" help:"whose best a particle follows: that of itself and its two neighbours, or of all"`
	Inertia      float64 `param:"inertia" in:"0..1" help:"w, the share of its velocity that a particle keeps"`
	Acceleration float64 `param:"acceleration" in:"0..4" help:"c, the largest pull towards each of the two best places"`
}

// NewPSO returns the default PSO.
func NewPSO() PSO { return PSO{Topology: "ring", Inertia: 0.7298, Acceleration: 1.49618} }

func (p PSO) population(space *functions.Space) int {
	return cmp.Or(p.Population, 10+int(2*math.Sqrt(float64(space.FreeGenes()))))
}

// Suits implements Specialist.
func (p PSO) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyReals(space), fits(p.population(space), space))
}

// Search implements Algorithm.
func (p PSO) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return p.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. One particle begins at start.
func (p PSO) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(p, objective, &start); err != nil {
		return err
	}
	space := objective.Space()
	problem := descent.NewProblem(space, objective)
	particles, err := problem.Populate(p.population(space), start, rng)
	if err != nil {
		return err
	}
	s := p.newSwarm(problem, particles, rng)
	for problem.Err() == nil {
		s.step()
	}
	return problem.Err()
}

// A swarm is the state of one search of PSO.
type swarm struct {
	PSO
	problem    *descent.Problem
	rng        *rand.Rand
	particles  []descent.Candidate
	bests      []descent.Candidate // the best place of each particle so far
	velocities [][]float64

	// The kernel of fly, and its scratch space.
	kernels               *kernel.Set
	first, second         []uint64
	toOwn, toLeader, next []float64
}

// newSwarm gives each particle a velocity that leads halfway to a uniform point.
func (p PSO) newSwarm(problem *descent.Problem, particles []descent.Candidate, rng *rand.Rand) *swarm {
	n := len(problem.Bounds)
	s := &swarm{
		PSO: p, problem: problem, rng: rng, particles: particles, kernels: kernel.Default(),
		first: make([]uint64, n, n+kernel.Width), second: make([]uint64, n, n+kernel.Width),
		toOwn: kernel.Padded(n), toLeader: kernel.Padded(n), next: kernel.Padded(n),
	}
	for _, particle := range particles {
		velocity := kernel.Padded(n)
		for i, r := range problem.Focus {
			velocity[i] = (draw.Uniform(rng, r.Low, r.High) - particle.X[i]) / 2
		}
		s.velocities = append(s.velocities, velocity)
		s.bests = append(s.bests, particle.Clone())
	}
	return s
}

func (s *swarm) step() {
	size := len(s.particles)
	globalBest := 0
	for k := range size {
		globalBest = s.better(globalBest, k)
	}
	for k := range size {
		leader := globalBest
		if s.Topology == "ring" {
			// A neighbour wins a tie: a particle that follows itself comes to rest.
			leader = s.better(s.better((k+size-1)%size, (k+1)%size), k)
		}
		s.fly(k, s.bests[leader].X)
	}
	s.problem.EvaluateAll(s.particles)
	for k, particle := range s.particles {
		if particle.Cost < s.bests[k].Cost {
			s.bests[k].Set(particle)
		}
	}
}

// better returns the particle that has found the better place, or the first on a tie.
func (s *swarm) better(first, second int) int {
	if s.bests[second].Cost < s.bests[first].Cost {
		return second
	}
	return first
}

// fly moves particle k, which is pulled towards its own best place and its leader's (Kennedy and Eberhart 1995):
// v ← w v + c r₁ (own - x) + c r₂ (leader - x), with the inertia w, the acceleration c and uniform r.
func (s *swarm) fly(k int, leader []float64) {
	x, velocity := s.particles[k].X, s.velocities[k]
	s.way(s.toOwn, x, s.bests[k].X)
	s.way(s.toLeader, x, leader)
	draw.Pairs(s.rng, s.first, s.second)
	s.kernels.Fly(s.next, x, velocity, s.toOwn, s.toLeader, s.first, s.second, s.Inertia, s.Acceleration)
	s.problem.Box.Bounce(x, s.next)
	s.way(velocity, x, s.next)
	copy(x, s.next)
}

// way writes the shortest move from one place to another.
func (s *swarm) way(move, from, to []float64) {
	from, to = from[:len(move)], to[:len(move)]
	for i := range move {
		move[i] = to[i] - from[i]
	}
	if !s.problem.Space.Torus {
		return
	}
	for i, r := range s.problem.Bounds {
		if width := r.High - r.Low; math.Abs(move[i]) > width/2 {
			move[i] -= math.Copysign(width, move[i])
		}
	}
}
