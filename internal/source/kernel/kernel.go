// Package kernel multiplies a layer's weights by a block of inputs, in float32 and as fast as the processor can.
// No library for Go does that: the best reach a fifth of the speed.
package kernel

import "github.com/tphakala/simd/f32"

//go:generate go run ./generate -pkg kernel -out tiles_amd64.s -stubs tiles_amd64.go

// A layer's units come in multiples of Units, and a block's examples in multiples of Lanes.
const (
	Units = 4
	Lanes = 48
)

// Multiply sets sums to weights × inputs + biases, or if rectified, to 0 where that is more.
// The weights have a row for each bias, and the sums and the inputs have a row of so many lanes for each unit.
func Multiply(sums, weights, biases, inputs []float32, lanes int, rectified bool) {
	isPadded := len(biases)%Units == 0 && lanes%Lanes == 0
	if !isPadded || len(sums) < len(biases)*lanes || len(inputs) < len(weights)/len(biases)*lanes {
		panic("kernel: the matrices do not fit")
	}
	multiply(sums, weights, biases, inputs, lanes, rectified)
}

func multiplyPortably(sums, weights, biases, inputs []float32, lanes int, rectified bool) {
	fanIn := len(weights) / len(biases)
	for unit, bias := range biases {
		row := sums[unit*lanes:][:lanes]
		clear(row)
		for i, weight := range weights[unit*fanIn:][:fanIn] {
			f32.AddScaled(row, weight, inputs[i*lanes:][:lanes])
		}
		f32.AddScalar(row, row, bias)
		if rectified {
			f32.ReLUInPlace(row)
		}
	}
}

// Mix sets sums to parts[0] + x·parts[1] + y·parts[2], or if rectified, to 0 where that is more.
func Mix(sums []float32, parts [3][]float32, x, y float32, rectified bool) {
	origin, alongX, alongY := parts[0][:len(sums)], parts[1][:len(sums)], parts[2][:len(sums)]
	done := mix(sums, origin, alongX, alongY, x, y, rectified)
	sums = sums[done:]
	if len(sums) == 0 {
		return
	}
	copy(sums, origin[done:])
	f32.AddScaled(sums, x, alongX[done:])
	f32.AddScaled(sums, y, alongY[done:])
	if rectified {
		f32.ReLUInPlace(sums)
	}
}
