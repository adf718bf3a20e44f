package bench

import (
	"strings"
	"testing"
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
