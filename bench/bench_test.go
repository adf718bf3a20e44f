package bench

import (
	"fmt"
	"io"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/report"
)

func BenchmarkSearch(b *testing.B) {
	// benchstat reads "=" and "/" in a benchmark's name as its own.
	bare := strings.NewReplacer(":net=", "-", ":model=", "-", ",seconds=60", "", ":seconds=60", "")
	for _, task := range defaultTasks() {
		for _, algorithm := range defaultAlgorithms() {
			b.Run("task="+bare.Replace(task)+"/algorithm="+algorithm, func(b *testing.B) {
				Harness{}.Benchmark(b, task, algorithm, 0)
			})
		}
	}
}

// peakMemory runs work, and returns the most memory in MB that Go held meanwhile.
func peakMemory(work func()) float64 {
	debug.FreeOSMemory()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	work()
	close(done)
	return float64(<-peak) / 1e6
}

func BenchmarkScale(b *testing.B) {
	for _, c := range []struct{ runs, budget int }{{10_000, 500}, {100_000, 500}, {4, 100_000}, {4, 10_000_000}} {
		plan := Plan{Tasks: []string{"rastrigin"}, Runs: c.runs / 4, Budget: c.budget, Walks: new(0)}
		var dir string
		measure := func(stage string, work func(*testing.B)) {
			b.Run(fmt.Sprintf("runs=%d/budget=%d/stage=%s", c.runs, c.budget, stage), func(b *testing.B) {
				peak := 0.0
				for b.Loop() {
					peak = max(peak, peakMemory(func() { work(b) }))
				}
				b.ReportMetric(peak, "peak-MB")
			})
		}
		measure("run", func(inner *testing.B) {
			dir = b.TempDir()
			mustRun(inner, Harness{Dir: dir}, plan)
		})
		measure("report", func(b *testing.B) {
			study, err := results.Read(dir)
			if err == nil {
				err = report.WritePage(io.Discard, study.Analysis(), "")
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
