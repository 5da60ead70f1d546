package plane

import (
	"cmp"
	"math"
	"slices"
)

const (
	// A step of at most this share of its run's reach is short.
	shortStep = 1.0 / 48
	// A step as long as its run's reach is cut into from fewestPieces to mostPieces.
	fewestPieces, mostPieces = 12, 96
)

// Pieces says into how many pieces to cut each step of a run, to find the heights between its points. A share is
// a step's length over how far the run gets from its start. There are at most budget cuts, and a step that gets 0 stays
// unknown. With thorough, even a short step is cut once, since it may cross a narrow valley.
func Pieces(shares []float64, budget int, thorough bool) []int {
	pieces := make([]int, len(shares))
	for fineness := mostPieces; fineness >= fewestPieces; fineness /= 2 {
		cuts := 0
		for step, share := range shares {
			pieces[step] = 1
			if share > shortStep || thorough {
				pieces[step] = max(int(math.Ceil(min(share, 1)*float64(fineness))), 2)
			}
			cuts += pieces[step] - 1
		}
		if cuts <= budget {
			return pieces
		}
	}
	// The longest steps can hide most, and would leave the widest gaps.
	order := make([]int, len(shares))
	for step := range order {
		order[step] = step
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	for _, step := range order {
		switch cuts := pieces[step] - 1; {
		case cuts <= budget:
			budget -= cuts
		case shares[step] > shortStep:
			pieces[step] = 0
		default:
			pieces[step] = 1
		}
	}
	return pieces
}
