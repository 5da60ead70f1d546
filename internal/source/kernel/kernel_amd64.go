package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

func multiply(sums, weights, biases, inputs []float32, lanes int, rectified bool) {
	tile, width := tile512, Lanes
	switch {
	case cpu.X86.HasAVX512F:
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		tile, width = tile256, Lanes/2
	default:
		multiplyPortably(sums, weights, biases, inputs, lanes, rectified)
		return
	}
	fanIn := len(weights) / len(biases)
	least := floor(rectified)
	for lane := 0; lane < lanes; lane += width {
		for unit := 0; unit < len(biases); unit += Units {
			tile(&sums[unit*lanes+lane], &weights[unit*fanIn], &biases[unit], &inputs[lane], fanIn, lanes, least)
		}
	}
}

// floor is the least that a sum may be.
func floor(rectified bool) float32 {
	if rectified {
		return 0
	}
	return float32(math.Inf(-1))
}

// mix returns how many of the sums it has done.
func mix(sums, origin, alongX, alongY []float32, x, y float32, rectified bool) int {
	count := len(sums) &^ 15
	if count == 0 || !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	mix256(&sums[0], &origin[0], &alongX[0], &alongY[0], count, x, y, floor(rectified))
	return count
}
