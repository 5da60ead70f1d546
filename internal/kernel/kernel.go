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

// Multiply sets sums to weights × inputs + biases. The weights have a row for each bias, and
// the sums and the inputs have a row of so many lanes for each unit.
func Multiply(sums, weights, biases, inputs []float32, lanes int) {
	if len(biases)%Units != 0 || lanes%Lanes != 0 || len(sums) < len(biases)*lanes || len(inputs) < len(weights)/len(biases)*lanes {
		panic("kernel: the matrices do not fit")
	}
	multiply(sums, weights, biases, inputs, lanes)
}

func portably(sums, weights, biases, inputs []float32, lanes int) {
	fanIn := len(weights) / len(biases)
	for unit, bias := range biases {
		row := sums[unit*lanes:][:lanes]
		clear(row)
		for i, weight := range weights[unit*fanIn:][:fanIn] {
			f32.AddScaled(row, weight, inputs[i*lanes:][:lanes])
		}
		f32.AddScalar(row, row, bias)
	}
}
