package main

import "testing"

func TestATimeIsGivenRoughly(t *testing.T) {
	for seconds, want := range map[float64]string{
		1.5: "2 seconds", 119: "119 seconds", 2040: "34 minutes", 9e4: "25 hours", 2e5: "2 days", 1e12: "31710 years",
	} {
		if got := roughly(seconds); got != want {
			t.Errorf("%v s is %s, want %s", seconds, got, want)
		}
	}
}
