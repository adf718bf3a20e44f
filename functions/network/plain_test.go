package network

import (
	"math"

	"github.com/peakbench/peakbench/functions"
)

// This file is the plain reference: the equations as one would first write them,
// on package math. The tests check the kernels against it, and the benchmarks
// measure them against it.

func plainWeights(g functions.Genome, inputs int) (w [5][9]float64) {
	for i := range 5 {
		for j := range inputs + 5 {
			if k := i*(inputs+5) + j; len(g.Bits) == 0 || g.Bits.Has(k) {
				w[i][j] = g.Reals[k]
			}
		}
	}
	return w
}

type plainCTRNN struct {
	w         [5][9]float64
	tau, bias []float64
	v         [5]float64
}

func newPlainCTRNN(g functions.Genome, inputs int) plainCTRNN {
	k := 5 * (inputs + 5)
	return plainCTRNN{w: plainWeights(g, inputs), tau: g.Reals[k:], bias: g.Reals[k+5:]}
}

func (n *plainCTRNN) step(u ...float64) (float64, float64) {
	var a [9]float64
	copy(a[:], u)
	for i, v := range n.v {
		a[len(u)+i] = 1 / (1 + math.Exp(-(v + n.bias[i])))
	}
	for i := range n.v {
		sum := 0.0
		for j := range len(u) + 5 {
			sum += n.w[i][j] * a[j]
		}
		n.v[i] += (sum - n.v[i]) / n.tau[i]
	}
	return n.v[3], n.v[4]
}

type plainSNN struct {
	ticks                 int
	h                     float64
	lag                   [5][9]int
	lift, gain, fastDecay [5][9]float64
	slowDecay             [5]float64
	firing                int // the neurons that can

	now   int
	spike [9][32]bool // by sender and tick, in a ring
	last  [5]int
	slow  [5]float64
	fast  [5][9]float64
	v     [5]float64
}

func newPlainSNN(g functions.Genome, inputs int, h float64) plainSNN {
	n := plainSNN{ticks: int(10 / h), h: h, firing: 5, now: 32}
	w := plainWeights(g, inputs)
	count := 5 * (inputs + 5)
	for i := range 5 {
		tauM := g.Reals[3*count+i]
		n.slowDecay[i] = math.Exp(-h / tauM)
		for j := range inputs + 5 {
			k := i*(inputs+5) + j
			delay := g.Reals[count+k]
			rate := 1/tauM + 1/min(g.Reals[2*count+k], tauM)
			n.lag[i][j] = int(math.Ceil(delay / h))
			late := float64(n.lag[i][j])*h - delay
			n.lift[i][j] = w[i][j] * math.Exp(-late/tauM)
			n.gain[i][j] = w[i][j] * math.Exp(-late*rate)
			n.fastDecay[i][j] = math.Exp(-h * rate)
		}
	}
	return n
}

// window runs on inputs that send the given numbers of spikes.
func (n *plainSNN) window(counts ...int) (first, spikes [5]int) {
	var input [4][40]bool
	for j, c := range counts {
		for k := range c {
			input[j][k*n.ticks/c] = true
		}
	}
	return n.run(input[:len(counts)])
}

// run takes the ticks at which each input fires. It returns each neuron's first spike, or 0, and its number of spikes.
func (n *plainSNN) run(input [][40]bool) (first, spikes [5]int) {
	for tick := range n.ticks {
		for j := range input {
			n.spike[j][n.now&31] = input[j][tick]
		}
		for i := range 5 {
			n.slow[i] *= n.slowDecay[i]
			fast := 0.0
			for j := range len(input) + 5 {
				n.fast[i][j] *= n.fastDecay[i][j]
				if n.spike[j][(n.now-n.lag[i][j])&31] {
					n.slow[i] += n.lift[i][j]
					n.fast[i][j] += n.gain[i][j]
				}
				fast += n.fast[i][j]
			}
			n.v[i] = n.slow[i] - fast
			fires := i < n.firing && n.v[i] >= 0.7 && float64(n.now-n.last[i])*n.h > 2
			n.spike[len(input)+i][n.now&31] = fires
			if fires {
				n.slow[i] -= 0.7
				n.last[i] = n.now
				spikes[i]++
				if spikes[i] == 1 {
					first[i] = tick
				}
			}
		}
		n.now++
	}
	return first, spikes
}

// plainMap is the task under mode=map, which runs every point from rest.
func plainMap(task Henon, points []point) functions.Func {
	return func(g functions.Genome) (sum float64) {
		var rested plainSNN
		if task.spiking() {
			rested = newPlainSNN(g, 2, 0.25)
		}
		ctrnn := newPlainCTRNN(g, 2)
		for t, p := range points[:1000] {
			var x, y float64
			switch {
			case task.Code == "timing":
				var input [2][40]bool
				input[0][int(10*(p[0]+2)+0.5)] = true
				input[1][int(10*(p[1]+2)+0.5)] = true
				snn := rested
				snn.firing = 3
				snn.run(input[:])
				x, y = snn.v[3], snn.v[4]
			case task.spiking():
				snn := rested
				first, _ := snn.window(int(5*(p[0]+2)+0.5), int(5*(p[1]+2)+0.5))
				x, y = float64(first[3])/10-2, float64(first[4])/10-2
			default:
				ctrnn.v = [5]float64{}
				for range 10 {
					x, y = ctrnn.step(p[0], p[1])
				}
			}
			dx, dy := x-points[t+1][0], y-points[t+1][1]
			sum += dx*dx + dy*dy
		}
		return sum
	}
}

func plainHenon(task Henon, points []point) functions.Func {
	if task.Mode == "map" {
		return plainMap(task, points)
	}
	blocks := task.Mode == "blocks"
	return func(g functions.Genome) (sum float64) {
		var ctrnn plainCTRNN
		var snn, rested plainSNN
		if task.spiking() {
			rested = newPlainSNN(g, 2, 0.25)
		} else {
			ctrnn = newPlainCTRNN(g, 2)
		}
		for t := range 1000 {
			reset := t == 0 || blocks && t%10 == 0
			fed := !blocks || t%10 == 0
			var x, y float64
			if task.spiking() {
				if reset {
					snn = rested
				}
				var cx, cy int
				if fed {
					cx, cy = int(5*(points[t][0]+2)+0.5), int(5*(points[t][1]+2)+0.5)
				}
				first, _ := snn.window(cx, cy)
				x, y = float64(first[3])/10-2, float64(first[4])/10-2
			} else {
				if reset {
					ctrnn.v = [5]float64{}
				}
				if fed {
					x, y = points[t][0], points[t][1]
				}
				x, y = ctrnn.step(x, y)
			}
			dx, dy := x-points[t+1][0], y-points[t+1][1]
			sum += dx*dx + dy*dy
		}
		return sum
	}
}

type plainCart struct{ x, speed, angle, spin float64 }

func (s plainCart) slope(force float64) plainCart {
	sin, cos := math.Sincos(s.angle)
	q := force + 0.05*s.spin*s.spin*sin
	pole := (1.1*9.81*sin - q*cos) / (0.5 * (4.0/3*1.1 - 0.1*cos*cos))
	return plainCart{s.speed, (q - 0.05*pole*cos) / 1.1, s.spin, pole}
}

func (s plainCart) plus(h float64, d plainCart) plainCart {
	return plainCart{s.x + h*d.x, s.speed + h*d.speed, s.angle + h*d.angle, s.spin + h*d.spin}
}

func (s plainCart) rk4(force float64) plainCart {
	const dt = 0.01
	k1 := s.slope(force)
	k2 := s.plus(dt/2, k1).slope(force)
	k3 := s.plus(dt/2, k2).slope(force)
	k4 := s.plus(dt, k3).slope(force)
	return s.plus(dt/6, k1).plus(dt/3, k2).plus(dt/3, k3).plus(dt/6, k4)
}

// plainPendulum scores one episode, from a start in metres and degrees.
func plainPendulum(task Pendulum, x, angle float64) functions.Func {
	return func(g functions.Genome) (score float64) {
		var ctrnn plainCTRNN
		var snn plainSNN
		if task.spiking() {
			snn = newPlainSNN(g, 4, 1)
		} else {
			ctrnn = newPlainCTRNN(g, 4)
		}
		s := plainCart{x: x, angle: angle * degree}
		for range int(math.Round(task.Seconds / 0.01)) {
			var left, right, force float64
			if task.spiking() {
				p, r := int(s.angle/(4*degree)), int(s.x/0.5)
				_, spikes := snn.window(max(-p, 0), max(p, 0), max(-r, 0), max(r, 0))
				left, right = float64(spikes[3]), float64(spikes[4])
			} else {
				p, r := s.angle/(12*degree), s.x/2.4
				left, right = ctrnn.step(max(-p, 0), max(p, 0), max(-r, 0), max(r, 0))
			}
			if left != right {
				force = math.Copysign(10, right-left)
			}
			s = s.rk4(force)
			if math.Abs(s.x) > 2.4 || math.Abs(s.angle) > 12*degree {
				return min(score, 0.7*task.Seconds)
			}
			score += 0.01 / 2 * ((1 - math.Abs(s.angle)/(12*degree)) + (1 - math.Abs(s.x)/2.4))
		}
		return score
	}
}
