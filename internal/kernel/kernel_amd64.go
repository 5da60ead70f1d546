package kernel

import "golang.org/x/sys/cpu"

func multiply(sums, weights, biases, inputs []float32, lanes int) {
	tile, width := tile512, Lanes
	switch {
	case cpu.X86.HasAVX512F:
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		tile, width = tile256, Lanes/2
	default:
		portably(sums, weights, biases, inputs, lanes)
		return
	}
	fanIn := len(weights) / len(biases)
	for lane := 0; lane < lanes; lane += width {
		for unit := 0; unit < len(biases); unit += Units {
			tile(&sums[unit*lanes+lane], &weights[unit*fanIn], &biases[unit], &inputs[lane], fanIn, lanes)
		}
	}
}
