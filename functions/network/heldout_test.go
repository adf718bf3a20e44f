package network

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
)

// plainTest is the held-out test on the plain reference.
func plainTest(task functions.Task, g functions.Genome) float64 {
	if henon, ok := task.(Henon); ok {
		return plainHenon(henon, plainOrbit()[1000:])(g)
	}
	sum := 0.0
	for _, x := range []float64{0.25, -0.25, 1, -1} {
		for _, angle := range []float64{2, -2, 5, -5} {
			sum += plainPendulum(task.(Pendulum), x, angle)(g)
		}
	}
	return sum / 16
}

// plainOrbit returns the origin and the 2000 points after it.
func plainOrbit() []point {
	points := []point{{0, 0}}
	for t := range 2000 {
		x, y := points[t][0], points[t][1]
		points = append(points, point{(1 + y) - float64(float64(1.4*x)*x), 0.3 * x})
	}
	return points
}

func TestHeldOutScoresAgreeWithThePlainReference(t *testing.T) {
	for name, task := range variants() {
		t.Run(name, func(t *testing.T) {
			genomes := tasktest.Random(task.Space(), 3, 1)
			if strings.HasSuffix(name, "ctrnn-onestep") {
				// Most random networks magnify the last bit here, and those of the vectors do not.
				genomes, _ = tasktest.Vectors(t, task.Space(), "testdata/"+name+".jsonl")
				genomes = genomes.Slice(0, 3)
			}
			want := make([]float64, genomes.Len())
			for i := range want {
				want[i] = plainTest(task, genomes.At(i))
			}
			for _, instance := range tasktest.Instances(t, task) {
				tasktest.Close(t, tasktest.HeldOut(t, instance, genomes), want)
			}
		})
	}
}

func TestYardsticksOfTheTest(t *testing.T) {
	// A CTRNN with no links answers zero and never pushes.
	for name, task := range map[string]functions.Task{"always zero": NewHenon(), "no force": NewPendulum()} {
		g := tasktest.Random(task.Space(), 1, 1).At(0)
		clear(g.Reals[:len(g.Reals)-10])
		yardsticks := task.Goal().TestYardsticks
		i := slices.IndexFunc(yardsticks, func(y functions.Yardstick) bool { return y.Name == name })
		tasktest.Close(t, []float64{yardsticks[i].Fitness}, []float64{plainTest(task, g)})
	}
}

func TestFitnessIsTheMeanOverTheStarts(t *testing.T) {
	for _, net := range []string{"ctrnn", "snn"} {
		task := pendulum(net, "fixed", 400)
		task.X = 1.5
		task.Angle = -3
		task.Starts = 120
		genomes := tasktest.Random(task.Space(), 36, 1) // more episodes than are run at a time
		want := make([]float64, genomes.Len())
		for i := range want {
			want[i] = plainPendulum(task, 1.5, -3)(genomes.At(i)) / 120
			for _, s := range task.trainingStarts(0)[1:] {
				want[i] += plainPendulum(task, s.x, s.angle/degree)(genomes.At(i)) / 120
			}
		}
		tasktest.Close(t, tasktest.SameBits(t, tasktest.Instances(t, task), genomes), want)

		moments, err := task.firstEpisode(genomes.At(0))
		if err != nil || math.Abs(moments[1].position-1.5) > 0.01 || math.Abs(moments[1].angle+3) > 0.1 {
			t.Errorf("the episode begins %v: %v", moments[:2], err)
		}
	}
}

func TestDrawnStartsFillTheirBoxAndDifferByInstance(t *testing.T) {
	task := NewPendulum()
	task.Starts = 256
	var xs, angles []float64
	for _, s := range task.trainingStarts(1)[1:] {
		xs = append(xs, s.x)
		angles = append(angles, s.angle/degree/5)
		if slices.Contains(testStarts(), s) || slices.Contains(task.trainingStarts(2), s) {
			t.Fatalf("%v is also a start of the test or of another instance", s)
		}
	}
	for _, shares := range [][]float64{xs, angles} {
		if low, high := slices.Min(shares), slices.Max(shares); low < -1 || low > -0.95 || high < 0.95 || high > 1 {
			t.Errorf("the starts reach from %v to %v of their range", low, high)
		}
	}
	if task.Goal().AlikeInstances || !NewPendulum().Goal().AlikeInstances {
		t.Error("instances are alike only with one start")
	}
}

func TestAFallenPoleIsNeverASuccess(t *testing.T) {
	// With no force a pole that starts at 0.001° stands nearly upright, and falls after 2.5 s.
	task := pendulum("ctrnn", "fixed", 2.6)
	task.X = 0
	task.Angle = 0.001
	idle := tasktest.Random(task.Space(), 1, 1)
	clear(idle.Reals()[:45])
	if got := tasktest.SameBits(t, tasktest.Instances(t, task), idle)[0]; math.Abs(got-0.7*2.6) > 1e-12 {
		t.Errorf("a late fall scores %v, want %v", got, 0.7*2.6)
	}

	// Nine starts that stand for ever must not carry one that falls.
	sim, err := task.networkSimulator()
	if err != nil {
		t.Fatal(err)
	}
	starts := make([]start, 10)
	instance := sim.scorer(starts, sim.fitness)
	if got := tasktest.Fitness(t, instance, idle)[0]; math.Abs(got-2.6) > 1e-12 {
		t.Errorf("ten upright poles score %v, want 2.6", got)
	}
	starts[9].angle = 5 * degree
	if got := tasktest.Fitness(t, instance, idle)[0]; math.Abs(got-0.7*2.6) > 1e-12 {
		t.Errorf("one fall in ten scores %v, want %v", got, 0.7*2.6)
	}
}
