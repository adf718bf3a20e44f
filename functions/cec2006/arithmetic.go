package cec2006

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/portable"
)

// sum adds terms from left to right. It rounds each, so that no processor fuses a product with the addition.
func sum(terms ...float64) float64 {
	total := 0.0
	for _, term := range terms {
		total += float64(term)
	}
	return total
}

func sq(x float64) float64 { return float64(x * x) }

func pow(x float64, n int) float64 { return portable.Pow(x, n) }

func sin(x float64) float64 { return portable.SinPi(x / math.Pi) }

func cos(x float64) float64 { return portable.SinPi(x/math.Pi + 0.5) }

func sumOfSquares(x []float64) float64 {
	total := 0.0
	for _, xi := range x {
		total += sq(xi)
	}
	return total
}

func product(x []float64) float64 { return float64(floats.Prod(x)) }
