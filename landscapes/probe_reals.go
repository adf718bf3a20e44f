package landscapes

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/stats"
)

// The design of the quick probe on reals. Lengths are shares of the genes' ranges.
const (
	uniformGenomes = 24
	swappedGenomes = 12 // the best, which swap genes
	quickSwaps     = 30
	probeLines     = 4 // through the best
	linePoints     = 32
	finePoints     = 8
	fineStep       = 0.001

	quickRealsCost = uniformGenomes + 2*quickSwaps + probeLines*(1+linePoints+finePoints)
)

func (p *Probe) quickReals() {
	for gene, r := range p.space.Bounds {
		switch {
		case r.Fixed():
			continue
		case p.space.Variable(gene).Discrete():
			p.discrete = append(p.discrete, gene)
		default:
			p.continuous = append(p.continuous, gene)
		}
		p.free = append(p.free, gene)
	}
	ranked := p.sampleEnoughUniform()
	p.repeat(first(ranked, probeLines))
	if len(p.free) == 0 || p.brief && p.Has(measures.IsNoisy) {
		return
	}
	p.swapGenes(first(ranked, swappedGenomes), quickSwaps)
	p.sampleLines(first(ranked, probeLines))
	p.screenValues()
	p.measureSwaps()
}

// sampleEnoughUniform returns the ranked uniform genomes. Where most have no value it draws more of them.
func (p *Probe) sampleEnoughUniform() (ranked []Sample) {
	count := uniformGenomes
	if p.brief {
		count = swappedGenomes
	}
	const mostGenomes = 5 * uniformGenomes
	for drawn := 0; drawn < mostGenomes && len(ranked) < swappedGenomes/2; drawn += count {
		p.sampleUniform(count)
		ranked = p.rankedUniform()
	}
	return ranked
}

// sampleLines measures a line through each of some samples.
func (p *Probe) sampleLines(origins []Sample) {
	sampleLine := p.sampleLine
	if len(p.continuous) == 0 {
		sampleLine = p.sampleDiscreteLine
	}
	var fineSeries [][]Sample
	for _, origin := range origins {
		whole, fine := sampleLine(origin.Genome)
		p.compareRepeat(origin, fine[0])
		if whole != nil {
			p.lines = append(p.lines, whole)
		}
		fineSeries = append(fineSeries, fine)

		p.screenValues()
		p.measureFineSeries(fineSeries)
		p.measureLines()
		if p.brief && p.linesAreClear() {
			return
		}
	}
}

// linesAreClear reports whether the lines so far are plainly smooth, or plainly rugged. One line that is level
// may only have met a clipped part of the space.
func (p *Probe) linesAreClear() bool {
	const plainlyNeutral, plainlyRugged = 0.6, 7 // a share of the fine steps, and optima on a line
	minima := p.Measure(measures.LineMinima)
	if p.Has(measures.Plateaus) {
		return len(p.lines) >= 2 && p.Measure(measures.Neutral) > plainlyNeutral && !p.Has(measures.IsFlat)
	}
	return minima <= manyLineMinima && !p.Has(measures.IsRough) || minima >= plainlyRugged
}

// A swap is the fitness of two genomes, before and after they exchange one gene.
type swap struct {
	gene                 int
	x, y, xAfter, yAfter float64
}

// effects returns what changing the gene from x's value to y's does in each of the two genomes.
func (s swap) effects() (inX, inY float64) { return s.xAfter - s.x, s.y - s.yAfter }

// swapGenes lets random pairs of some genomes exchange a gene. The genes take turns.
func (p *Probe) swapGenes(among []Sample, count int) {
	if len(among) < 2 {
		return
	}
	order := p.rng.Perm(len(p.free))
	for k := range count {
		gene := p.free[order[k%len(order)]]
		pair := p.rng.Perm(len(among))
		x, y := among[pair[0]], among[pair[1]]
		xAfter, yAfter := x.Genome.Clone(), y.Genome.Clone()
		xAfter.Reals[gene] = y.Genome.Reals[gene]
		yAfter.Reals[gene] = x.Genome.Reals[gene]
		after := p.sample("swap", xAfter, yAfter)
		p.swaps = append(p.swaps, swap{gene, x.Fitness, y.Fitness, after[0].Fitness, after[1].Fitness})
		if p.brief {
			p.measureSwaps()
			if p.Measure(measures.SignFlips) > 0 {
				return
			}
		}
	}
}

// measureSwaps compares the two effects of each swap. In a sum of one term for each gene they are
// equal, and in any rising function of such a sum they have the same sign.
func (p *Probe) measureSwaps() {
	const leastInteraction = 1e-6 // of the effects' size
	var coupled, flipped tally
	for _, s := range p.swaps {
		u, v := s.effects()
		lost := rounding(s.x, s.y, s.xAfter, s.yAfter)
		if !p.haveValues(s.x, s.y, s.xAfter, s.yAfter) || max(math.Abs(u), math.Abs(v)) <= lost {
			continue
		}
		coupled.add(math.Abs(u-v) > float64(leastInteraction*(math.Abs(u)+math.Abs(v)))+lost)
		flipped.add(min(u, v) < -lost && max(u, v) > lost)
	}
	const leastSwaps = 3
	p.setShare(measures.Coupled, coupled, leastSwaps)
	p.setShare(measures.SignFlips, flipped, leastSwaps)
}

// position returns a genome's continuous genes as shares of their ranges.
func (p *Probe) position(g functions.Genome) []float64 {
	shares := make([]float64, len(p.continuous))
	for i, gene := range p.continuous {
		r := p.space.Bounds[gene]
		shares[i] = (g.Reals[gene] - r.Low) / (r.High - r.Low)
	}
	return shares
}

// moved returns the genome that lies t times a direction from another.
func (p *Probe) moved(from functions.Genome, direction []float64, t float64) functions.Genome {
	g := from.Clone()
	for i, gene := range p.continuous {
		r := p.space.Bounds[gene]
		g.Reals[gene] = r.Clamp(math.FMA(t*direction[i], r.High-r.Low, g.Reals[gene]))
	}
	return g
}

// towards returns the direction from one genome to another, and its length.
func (p *Probe) towards(from, to functions.Genome) (direction []float64, length float64) {
	direction = p.position(to)
	for i, share := range p.position(from) {
		direction[i] -= share
		length = math.FMA(direction[i], direction[i], length)
	}
	return direction, math.Sqrt(length)
}

// sampleLine samples the line from a genome towards a uniform one: evenly from wall to wall, and in
// fine steps from the genome on. Integers and choices stay as they are, since their rounding would
// look like plateaus and local optima.
func (p *Probe) sampleLine(origin functions.Genome) (whole, fine []Sample) {
	direction, length := p.towards(origin, p.space.Random(p.rng))
	back, forth := -math.MaxFloat32, math.MaxFloat32
	for i, share := range p.position(origin) {
		if direction[i] != 0 {
			toLow, toHigh := -share/direction[i], (1-share)/direction[i]
			back = max(back, min(toLow, toHigh))
			forth = min(forth, max(toLow, toHigh))
		}
	}
	series := func(test string, points int, start, step float64) []Sample {
		genomes := make([]functions.Genome, points)
		for k := range genomes {
			genomes[k] = p.moved(origin, direction, math.FMA(float64(k), step, start))
		}
		return p.sample(test, genomes...)
	}
	whole = series("line", linePoints, back, (forth-back)/(linePoints-1))
	return whole, series("fine", finePoints, 0, fineStep/max(length, fineStep))
}

// sampleDiscreteLine is sampleLine for a space of integers and choices alone. The line runs along one
// integer, if there is any, and the fine steps are the space's own.
func (p *Probe) sampleDiscreteLine(origin functions.Genome) (whole, fine []Sample) {
	if integers := p.orderedGenes(); len(integers) > 0 {
		gene := integers[p.rng.IntN(len(integers))]
		genomes := make([]functions.Genome, linePoints)
		for k := range genomes {
			genomes[k] = origin.Clone()
			genomes[k].Reals[gene] = p.space.Bounds[gene].At(float64(k) / (linePoints - 1))
		}
		whole = p.sample("line", genomes...)
	}
	path := p.space.NewBatch(finePoints)
	p.space.Walk(origin.Clone(), path, p.rng)
	genomes := make([]functions.Genome, finePoints)
	for k := range genomes {
		genomes[k] = path.At(k)
	}
	return whole, p.sample("fine", genomes...)
}

// orderedGenes returns the free genes that are not choices.
func (p *Probe) orderedGenes() []int {
	return slices.DeleteFunc(slices.Clone(p.free), func(gene int) bool { return p.space.Variable(gene).Choices != nil })
}

// values returns the fitness of some samples, with NaN for those that have no value.
func (p *Probe) values(samples []Sample) []float64 {
	fitness := make([]float64, len(samples))
	for i, s := range samples {
		fitness[i] = s.Fitness
	}
	return p.screen.AppendValues(nil, fitness)
}

// measureLines counts the local optima of each line, with its ends. It passes over the points that
// have no value, which would make false optima of their neighbours.
func (p *Probe) measureLines() {
	optima, lines := 0, 0
	for _, line := range p.lines {
		values := slices.DeleteFunc(p.values(line), math.IsNaN)
		if len(values) > 0 {
			low, high := slices.Min(values), slices.Max(values)
			optima += countPeaks(values, float64(p.stairShare()*(high-low)))
			lines++
		}
	}
	if lines > 0 {
		p.Measures[measures.LineMinima] = float64(optima) / float64(lines)
	}
}

// stairShare is the share of the range of fitness that a valley must be deep to count. A line that crosses
// plateaus at a slant steps up and down, even on one hill.
func (p *Probe) stairShare() float64 {
	const onPlateaus = 0.15
	if p.Has(measures.Plateaus) {
		return onPlateaus
	}
	return 0
}

// countPeaks counts those of a series, with its ends, between which it falls and rises by more than a margin.
func countPeaks(values []float64, margin float64) int {
	peaks, falling, extreme := 1, false, values[0]
	for _, f := range values {
		switch {
		case falling && f < extreme, !falling && f > extreme:
			extreme = f
		case math.Abs(f-extreme) > margin+rounding(f, extreme):
			if falling {
				peaks++
			}
			falling, extreme = !falling, f
		}
	}
	return peaks
}

// measureFineSeries finds the share of fine steps that change nothing, and how large the third
// differences are beside the first. On a smooth function they are far smaller.
func (p *Probe) measureFineSeries(all [][]Sample) {
	var neutral tally
	var roughness []float64
	for _, series := range all {
		steps := differences(p.values(series))
		for _, step := range steps {
			if !math.IsNaN(step) {
				neutral.add(step == 0)
			}
		}
		slope, third := meanMagnitude(steps), meanMagnitude(differences(differences(steps)))
		if slope == 0 {
			roughness = append(roughness, 0)
		} else if stats.IsFinite(third / slope) {
			const least = 1e-9 // a parabola has no third differences, and 0 no logarithm
			roughness = append(roughness, portable.Log(least+third/slope)/math.Ln10)
		}
	}
	p.setShare(measures.Neutral, neutral, 1)
	if n := len(roughness); n > 0 && len(p.continuous) > 0 {
		slices.Sort(roughness)
		p.Measures[measures.Roughness] = (roughness[(n-1)/2] + roughness[n/2]) / 2
	}
}

func differences(values []float64) []float64 {
	steps := make([]float64, len(values)-1)
	for i := range steps {
		steps[i] = values[i+1] - values[i]
	}
	return steps
}

// meanMagnitude leaves out NaN, and is NaN if nothing is left.
func meanMagnitude(values []float64) float64 {
	sum, n := 0.0, 0.0
	for _, x := range values {
		if !math.IsNaN(x) {
			sum += math.Abs(x)
			n++
		}
	}
	return sum / n
}
