package surrogate

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/portable"
)

// The logarithm of the nugget, which is the noise's share of the variance, has a normal prior.
const firstLogNugget, usualLogNugget, logNuggetVariance = -5, -6, 9

// The hyperparameters climb by RMSProp (Tieleman and Hinton 2012). The nugget takes longer steps.
const learningRate, nuggetRate, memory, leastSquare = 0.15, 0.45, 0.8, 0.01

// A process is a Gaussian process with mean 0 and a Matérn 5/2 kernel that has a length for each axis (Rasmussen
// and Williams 2006).
type process struct {
	axes []axis
	// logs are the logarithms of the lengths, and then of the nugget. squares has the running mean square of
	// the gradient of each, and is nil before the first step.
	logs, squares []float64
	// precisions are the inverse squares of the lengths.
	precisions []float64

	// The data: a row for each axis, with its coordinates and with the squared gap of each pair of points.
	coordinates, gaps matrix
	targets           []float64

	// The fit. slopes has minus twice the kernel's derivative by the squared distance, for each pair.
	covariance, whitener matrix
	inverse              inverse
	slopes, weights      []float64
	nugget, amplitude    float64
}

func newProcess(axes []axis) *process {
	n := len(axes)
	logs := slices.Repeat([]float64{portable.Log(math.Sqrt(float64(n)) / 2)}, n)
	gp := &process{axes: axes, logs: append(logs, firstLogNugget), precisions: make([]float64, n)}
	gp.setPrecisions()
	return gp
}

func (gp *process) setPrecisions() {
	for i := range gp.precisions {
		gp.precisions[i] = portable.Exp(-2 * gp.logs[i])
	}
}

// squaredGap returns the squared distance along an axis. Choices are one-hot, times a half.
func (a *axis) squaredGap(x, y float64) float64 {
	square := float64((x - y) * (x - y))
	if a.choices > 0 && square > 0 {
		return 0.5
	}
	return square
}

// squaredDistance is in the kernel's metric.
func (gp *process) squaredDistance(x, y []float64) (sum float64) {
	for i, precision := range gp.precisions {
		sum += float64(precision * gp.axes[i].squaredGap(x[i], y[i]))
	}
	return sum
}

// matern returns the kernel at a squared distance, and minus twice its derivative by that.
func matern(squared float64) (value, slope float64) {
	s := math.Sqrt(5 * squared)
	decay := portable.Exp(-s)
	return float64((1 + s + s*s/3) * decay), float64(5.0 / 3 * (1 + s) * decay)
}

// setData takes at least two points, with the values to model at them.
func (gp *process) setData(points []point, targets []float64) {
	m := len(points)
	gp.targets = targets
	gp.coordinates.reset(len(gp.axes), m)
	gp.gaps.reset(len(gp.axes), m*(m-1)/2)
	for i := range gp.axes {
		a, xs, gaps := &gp.axes[i], gp.coordinates.row(i), gp.gaps.row(i)
		for j, p := range points {
			xs[j] = p.x[i]
			for k, other := range xs[:j] {
				gaps[k] = a.squaredGap(xs[j], other)
			}
			gaps = gaps[j:]
		}
	}
}

// fit conditions the process on its data, with the most likely amplitude. It reports whether it could.
func (gp *process) fit() bool {
	m := len(gp.targets)
	gp.setPrecisions()
	gp.nugget = portable.Exp(gp.logs[len(gp.axes)])
	gp.covariance.reset(m, m)
	gp.slopes = gp.gaps.leftTimes(gp.precisions) // squared distances, until they are replaced
	pair := 0
	for j := range m {
		for k := range j {
			gp.covariance.row(k)[j], gp.slopes[pair] = matern(gp.slopes[pair])
			pair++
		}
		gp.covariance.row(j)[j] = 1 + gp.nugget
	}
	if !gp.inverse.invert(&gp.covariance) {
		return false
	}
	gp.whitener.transpose(&gp.inverse.root)
	gp.weights = gp.inverse.leftTimes(gp.targets)
	gp.amplitude = vector.Dot(gp.weights, gp.targets) / float64(m)
	return gp.amplitude > 0
}

// likelihoodGradient returns that of the fit's log marginal likelihood, by the logs.
func (gp *process) likelihoodGradient() []float64 {
	n := len(gp.axes)
	gradient := make([]float64, n+1)
	shares := make([]float64, 0, gp.gaps.stride)
	for j, weight := range gp.weights {
		scaled, inverse := weight/gp.amplitude, gp.inverse.row(j)
		for k, other := range gp.weights[:j] {
			shares = append(shares, (float64(scaled*other)-inverse[k])*gp.slopes[len(shares)])
		}
		gradient[n] += float64(gp.nugget / 2 * (float64(scaled*weight) - inverse[j]))
	}
	gp.gaps.kernels.AddSums(gradient[:n], gp.gaps.entries, shares[:gp.gaps.stride], gp.gaps.stride)
	for i, precision := range gp.precisions {
		gradient[i] = float64(gradient[i] * precision)
	}
	return gradient
}

// learn takes one step up the posterior of the hyperparameters, which the next fit uses. The prior draws the
// lengths towards each other, and their mean towards the extent of the data.
func (gp *process) learn(extent float64) {
	n := len(gp.axes)
	gradient := gp.likelihoodGradient()
	mean := vector.Sum(gp.logs[:n]) / float64(n)
	pull := (mean - portable.Log(extent)) / float64(n)
	for i, log := range gp.logs[:n] {
		gradient[i] -= log - mean + pull
	}
	gradient[n] -= (gp.logs[n] - usualLogNugget) / logNuggetVariance

	keep := memory
	if gp.squares == nil {
		gp.squares, keep = make([]float64, n+1), 0
	}
	for i, g := range gradient {
		// The limits keep the precisions finite, and the covariance far from singular.
		rate, limits := learningRate, functions.Range{Low: -40, High: 40}
		if i == n {
			rate, limits = nuggetRate, functions.Range{Low: -16, High: 1}
		}
		gp.squares[i] = float64(keep*gp.squares[i]) + float64((1-keep)*g*g)
		gp.logs[i] = limits.Clamp(gp.logs[i] + rate*g/math.Sqrt(gp.squares[i]+leastSquare))
	}
}

// lowestMean returns the point of the data that has the lowest posterior mean, and that mean.
func (gp *process) lowestMean() (index int, mean float64) {
	means := slices.Clone(gp.targets)
	vector.AddScaled(means, -gp.nugget, gp.weights)
	mean = slices.Min(means)
	return slices.Index(means, mean), mean
}

// predict returns the posterior mean and standard deviation at a point, without the noise.
func (gp *process) predict(x []float64) (mean, deviation float64) {
	const leastVariance = 1e-12 // rounding can leave less than none
	covariances := make([]float64, len(gp.targets))
	for i, precision := range gp.precisions {
		a := &gp.axes[i]
		for j, other := range gp.coordinates.row(i) {
			covariances[j] += float64(precision * a.squaredGap(x[i], other))
		}
	}
	for j, squared := range covariances {
		covariances[j], _ = matern(squared)
	}
	white := gp.whitener.leftTimes(covariances)
	variance := max(1-vector.Dot(white, white), leastVariance)
	return vector.Dot(covariances, gp.weights), math.Sqrt(gp.amplitude * variance)
}

// logExpectedImprovement returns the logarithm of the mean of max(0, y), where y is normal (Jones, Schonlau and
// Welch 1998). It uses Laplace's continued fraction for the normal tail, so that it still ranks candidates whose
// improvement underflows. It is right to about 0.1%.
func logExpectedImprovement(mean, deviation float64) float64 {
	const terms, logRootTwoPi = 12, 0.9189385332046727
	z := math.Abs(mean) / deviation
	fraction := float64((math.Sqrt(math.FMA(z, z, 4*terms+2)) - z) / 2) // nearly the rest of the terms
	for k := terms; k >= 1; k-- {
		fraction = float64(k) / (z + fraction)
	}
	log := portable.Log(deviation*fraction/(z+fraction)) - float64(z*z/2) - logRootTwoPi
	if mean > 0 {
		return portable.Log(mean + portable.Exp(log))
	}
	return log
}
