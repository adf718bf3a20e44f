package network

import (
	"errors"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// Orbit returns the 1000 points that a network must foresee.
func (Henon) Orbit() [][2]float64 { return trainingOrbit()[1:] }

// forecast returns a network's answer for each point of the Orbit.
func (t Henon) forecast(g functions.Genome) ([][2]float64, error) {
	if err := errors.Join(t.Validate(), t.Space().CheckGenome(g)); err != nil {
		return nil, err
	}
	if t.spiking() {
		return t.spikingForecast(g)
	}
	return t.ctrnnForecast(g), nil
}

func (t Henon) ctrnnForecast(g functions.Genome) []point {
	var net kernel.Net
	decodeCTRNN(&net, g, kernel.HenonInputs)

	var potentials [kernel.Neurons]float64
	answers := make([]point, henonPoints)
	for i, p := range trainingOrbit()[:henonPoints] {
		switch {
		case t.mapping():
			potentials = net.Hold(p[0], p[1])
		case t.oneStep():
			net.Step(&potentials, kernel.HenonInputs, p[:]...)
		case i%kernel.BlockSteps == 0:
			clear(potentials[:])
			net.Step(&potentials, kernel.HenonInputs, p[:]...)
		default:
			net.Step(&potentials, kernel.HenonInputs)
		}
		answers[i] = point(potentials[kernel.FirstOutput:])
	}
	return answers
}

func (t Henon) spikingForecast(g functions.Genome) ([]point, error) {
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	if t.mapping() {
		return newResponder(kernels, t.timing()).forecast(g, trainingOrbit()[:henonPoints]), nil
	}
	var net kernel.Spiker
	decodeSpiking(&net, g, kernel.HenonInputs, kernel.HenonTicks)

	nets := kernel.New[kernel.Spikers]()
	trains := &nets[0].Train
	answers := make([]point, henonPoints)
	for i, p := range trainingOrbit()[:henonPoints] {
		startsBlock := !t.oneStep() && i%kernel.BlockSteps == 0
		if i == 0 || startsBlock {
			nets.Set(0, &net)
		}
		if t.oneStep() || startsBlock {
			present(trains, 0, encode(p))
		}
		kernels.HenonWindow(nets, 1)
		answers[i] = answer(trains, 0)
	}
	return answers, nil
}

// A moment is the state of the cart and pole, in seconds, metres and degrees.
type moment struct{ time, position, angle float64 }

// firstEpisode returns the first start, which all instances share, and the state after each
// step of a network's episode from there.
func (t Pendulum) firstEpisode(g functions.Genome) ([]moment, error) {
	sim, err := t.networkSimulator()
	if err != nil {
		return nil, err
	}
	if err := t.Space().CheckGenome(g); err != nil {
		return nil, err
	}
	sim.begin(0, g, t.firstStart())
	cart := &sim.carts[0]
	moments := []moment{{position: t.X, angle: t.Angle}}
	for ended := false; !ended; {
		ended = sim.step(1) != 0
		time := float64(len(moments)) * kernel.TimeStep
		moments = append(moments, moment{time: time, position: cart.X[0], angle: cart.Angle[0] / degree})
	}
	return moments, nil
}
