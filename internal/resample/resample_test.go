package resample

import (
	"math"
	"testing"
)

func TestAResampleDrawsEachSampleAtItsOwnSizeWithReplacement(t *testing.T) {
	sizes := []int{4, 30}
	drawn := 0
	absent := 0
	for counts := range Counts(1, sizes...) {
		drawn++
		for i, count := range counts {
			total := 0
			for _, times := range count {
				total += times
			}
			if total != sizes[i] {
				t.Fatalf("sample %d of %d items was drawn %d times", i, sizes[i], total)
			}
		}
		if counts[0][0] == 0 {
			absent++
		}
	}

	// One of four items is missing from a resample with chance (3/4)^4.
	if share := float64(absent) / float64(drawn); math.Abs(share-81.0/256) > 0.04 {
		t.Errorf("the first item is absent from %.3f of the resamples, want about 0.316", share)
	}
}

func TestOneItemHasNoResamples(t *testing.T) {
	for range Counts(1, 5, 1) {
		t.Fatal("a sample of one item was resampled")
	}
}

func TestStatisticsOfAResample(t *testing.T) {
	sorted := []float64{1, 2, 4, 8}
	counts := []int{0, 2, 1, 1} // 2, 2, 4, 8
	if got := Sum(sorted, counts); got != 16 {
		t.Errorf("Sum = %v, want 16", got)
	}
	if got := SortedMedian(sorted, counts); got != 3 {
		t.Errorf("SortedMedian = %v, want 3", got)
	}
	if got := Nth(sorted, counts, 1); got != 2 {
		t.Errorf("Nth(1) = %v, want 2", got)
	}
	if got := Nth(sorted, counts, 5); !math.IsNaN(got) {
		t.Errorf("Nth(5) = %v, want NaN", got)
	}
}
