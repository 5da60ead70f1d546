package plot

import "math"

func mix[Real float32 | float64](a, b, share Real) Real { return a + (b-a)*share }

// abs has no branch, unlike mgl32.Abs.
func abs(value float32) float32 { return math.Float32frombits(math.Float32bits(value) &^ (1 << 31)) }

// bisect closes in on the last value that holds, between one that does and one that does not.
func bisect(inside, outside float64, rounds int, holds func(float64) bool) float64 {
	for range rounds {
		if middle := (inside + outside) / 2; holds(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}
