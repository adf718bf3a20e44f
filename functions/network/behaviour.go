package network

import (
	"errors"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

// Orbit returns the 1000 points that a network must foresee.
func (Henon) Orbit() [][2]float64 { return orbit()[1:] }

// Forecast returns a network's answer for each point of the Orbit.
func (t Henon) Forecast(g functions.Genome) ([][2]float64, error) {
	kernels, err := kernel.Select()
	if err = errors.Join(err, param.Check(t), t.Space().CheckGenome(g)); err != nil {
		return nil, err
	}
	var ctrnn kernel.Net
	var spiker kernel.Spiker
	if t.spiking() {
		decodeSpiking(&spiker, g, kernel.HenonInputs, kernel.HenonTicks)
	} else {
		decodeCTRNN(&ctrnn, g, kernel.HenonInputs)
	}

	var v [kernel.Neurons]float64
	copies, answers := kernel.New[kernel.Copies](), orbit()[:henonPoints]
	for i, p := range answers {
		input, spikes := p[:], encode(p)
		if t.Mode != "onestep" && i%kernel.BlockSteps == 0 {
			v, copies[0] = [kernel.Neurons]float64{}, kernel.Activity{}
		} else if t.Mode != "onestep" {
			input, spikes = nil, code{}
		}
		if t.spiking() {
			present(&copies[0].Train, 0, spikes)
			kernels.CopiesWindow(&spiker, copies, 1)
			answers[i] = answer(&copies[0].Train, 0)
		} else {
			ctrnn.Step(&v, kernel.HenonInputs, input...)
			answers[i] = point(v[kernel.FirstOutput:])
		}
	}
	return answers, nil
}

// A Moment is the state of the cart and pole, in seconds, metres and degrees.
type Moment struct{ Time, Position, Angle float64 }

// Limits returns the Moment at which time, track and tilt all run out.
func (t Pendulum) Limits() Moment { return Moment{t.Seconds, kernel.MaxX, kernel.MaxAngle / degree} }

// Episode returns the start of a network's episode, and the state after each step.
func (t Pendulum) Episode(g functions.Genome) ([]Moment, error) {
	e, err := t.episodes()
	if err = errors.Join(err, t.Space().CheckGenome(g)); err != nil {
		return nil, err
	}
	e.carts.Start(0, startX, startAngle, e.steps)
	e.drivers.start(0, g)
	moments := []Moment{{0, startX, startAngle / degree}}
	for ended := false; !ended; {
		ended = e.step(1) != 0
		moments = append(moments, Moment{float64(len(moments)) * kernel.TimeStep, e.carts[0].X[0], e.carts[0].Angle[0] / degree})
	}
	return moments, nil
}
