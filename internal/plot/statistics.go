package plot

import (
	"math"
	"slices"
)

// sortedNumbers returns the heights that are not NaN, in rising order.
func sortedNumbers(heights []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(heights), math.IsNaN)
	slices.Sort(sorted)
	return sorted
}

// quantile returns the value that a share of a sorted list is below.
func quantile(sorted []float64, share float64) float64 {
	return sorted[int(math.Round(share*float64(len(sorted)-1)))]
}

// thinned returns about a thousand of the values, spread evenly.
func thinned(values []float64) []float64 { return everyNth(values, 1+len(values)/1000) }

func everyNth(values []float64, n int) []float64 {
	kept := make([]float64, 0, len(values)/n+2)
	for i := 0; i < len(values); i += n {
		kept = append(kept, values[i])
	}
	return kept
}

// smallSize returns a size that all but a few heights exceed, leaving out those that are 0.
func smallSize(heights []float64) float64 {
	sizes := make([]float64, 0, len(heights))
	for _, height := range heights {
		if size := math.Abs(height); size > 1e-250 {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 1
	}
	slices.Sort(sizes)
	tenth := quantile(sizes, 0.1)
	if slices.Min(heights) < -tenth && slices.Max(heights) > tenth {
		return tenth // or a log scale would cross 0 in a cliff
	}
	return quantile(sizes, 0.005)
}

// isSheet reports whether three quarters of some sorted heights lie in the lowest eighth of their range.
func isSheet(sorted []float64) bool {
	return len(sorted) > 0 && quantile(sorted, 0.75)-sorted[0] < (sorted[len(sorted)-1]-sorted[0])/8
}

// isSteep reports whether sorted heights are a flat sheet with a spike, and the sheet has a shape in its logarithms.
func isSteep(sorted []float64) bool {
	// A few stray values are better cut off.
	if !isSheet(sorted) || !isSheet(sorted[:len(sorted)-len(sorted)/50]) {
		return false
	}
	return quantile(sorted, 0.75) > 3*max(math.Abs(sorted[0]), min(smallSize(sorted), quantile(sorted, 0.1)))
}

// wantsLog is [isSteep] for any number of heights, in any order.
func wantsLog(heights []float64) bool {
	const enough = 100_000
	if len(heights) > enough {
		highest := Span{Hi: math.Inf(-1)}.including(heights).Hi
		heights = append(everyNth(heights, len(heights)/enough|1), highest)
	}
	return isSteep(sortedNumbers(heights))
}
