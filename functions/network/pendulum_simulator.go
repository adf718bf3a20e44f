package network

import (
	"math"
	"math/bits"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

// A simulator runs episodes of the pendulum side by side, one in each lane of the
// kernels. Most end within a few steps and a few last for thousands, so a lane is
// refilled as soon as its episode ends.
type simulator struct {
	kernels     *kernel.Set
	carts       *kernel.Carts
	controllers controllers
	steps       int     // in a whole episode
	fallenScore float64 // the most that an episode scores if it stops early

	episodes []episode
	running  [kernel.Lanes]int // the index of each lane's episode
}

// An episode is the result of one genome from one start.
type episode struct {
	score  float64
	fallen bool // the pole fell, or the cart left the track
}

func (t Pendulum) newSimulator(kernels *kernel.Set, c controllers) *simulator {
	return &simulator{
		kernels:     kernels,
		carts:       kernel.New[kernel.Carts](),
		controllers: c,
		steps:       int(math.Round(t.Seconds / kernel.TimeStep)),
		fallenScore: fallenCap * t.Seconds,
	}
}

// networkSimulator returns a simulator whose carts are pushed by the task's kind of network.
func (t Pendulum) networkSimulator() (*simulator, error) {
	if err := param.Check(t); err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	if t.spiking() {
		return t.newSimulator(kernels, newSpikingControllers(kernels)), nil
	}
	return t.newSimulator(kernels, &ctrnnControllers{kernels: kernels, nets: kernel.New[kernel.Nets]()}), nil
}

// scorer returns the fitness function that combines a genome's episodes from some starts.
func (s *simulator) scorer(starts []start, combine func([]episode) float64) batchScorer {
	const mostEpisodes = 4096 // at a time, which bounds the memory for their results
	n := len(starts)
	return batchScorer{mostEpisodes / n, func(genomes functions.Batch, fitness []float64) {
		episodes := s.run(genomes, starts)
		for i := range fitness {
			fitness[i] = combine(episodes[i*n:][:n])
		}
	}}
}

// run returns the episodes of the first genome from each start, then those of the
// second, and so on. The next call overwrites them.
func (s *simulator) run(genomes functions.Batch, starts []start) []episode {
	total := genomes.Len() * len(starts)
	s.episodes = slices.Grow(s.episodes[:0], total)[:total]
	next := 0
	beginNext := func(lane int) {
		s.begin(lane, genomes.At(next/len(starts)), starts[next%len(starts)])
		s.running[lane] = next
		next++
	}

	live := min(kernel.Lanes, total)
	for lane := range live {
		beginNext(lane)
	}
	for live > 0 {
		// From the top down, so that the last lane has not ended when it fills a gap.
		for ended := s.step(live); ended != 0; {
			lane := bits.Len64(ended) - 1
			ended ^= 1 << lane
			s.episodes[s.running[lane]] = s.result(lane)
			if next < total {
				beginNext(lane)
				continue
			}
			live--
			if lane < live {
				s.carts.Copy(lane, live)
				s.controllers.copyLane(lane, live)
				s.running[lane] = s.running[live]
			}
		}
	}
	return s.episodes
}

func (s *simulator) begin(lane int, g functions.Genome, from start) {
	s.carts.Start(lane, from.x, from.angle, s.steps)
	s.controllers.load(lane, g)
}

// step advances the first n lanes, and returns a bit for each whose episode has ended.
func (s *simulator) step(n int) (ended uint64) {
	s.controllers.setForces(s.carts, n)
	return s.kernels.Move(s.carts, n)
}

func (s *simulator) result(lane int) episode {
	score, fallen := s.carts.Result(lane)
	if fallen {
		score = min(score, s.fallenScore)
	}
	return episode{score, fallen}
}

// fitness returns the mean score of one genome's episodes. One fall caps the mean too,
// or good episodes could carry a fallen pole over the target.
func (s *simulator) fitness(episodes []episode) float64 {
	mean := meanScore(episodes)
	for _, e := range episodes {
		if e.fallen {
			return min(mean, s.fallenScore)
		}
	}
	return mean
}

func meanScore(episodes []episode) float64 {
	sum := 0.0
	for _, e := range episodes {
		sum += e.score
	}
	return sum / float64(len(episodes))
}
