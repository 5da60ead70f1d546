package exercise

import (
	"cmp"
	"math"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// No bound is a finite decimal. A sum of products of tenths then cannot lie on one, where a machine's own rounding
// would decide the comparison.
const (
	leastSum, mostSum = 1.0 / 15, 10.0 / 3
	// leastSlope is a share of the activation's best.
	leastSlope      = 1.0 / 3
	mostProbability = 8.0 / 9
	// leastGradient is for one layer. Each further layer allows a quarter of that.
	leastGradient = 1.0 / 150
	// leastFall is a share of the loss.
	leastFall = 1.0 / 75
	// leastGap is between the sums of two units of a layer.
	leastGap = 1.0 / 3000
)

// countFaults says how far an example is from being a good exercise. It is a whole number, so that the search takes
// the same way on every machine.
func countFaults(e scene.Example) int {
	before := e.Task.Record(e.Params)
	// A fault in the forward pass brings many later ones with it, and so is mended first.
	const firstPassWeight = 1 << 16
	if faults := passFaults(e.Task.Network, before); faults > 0 {
		return firstPassWeight * faults
	}
	return gradientFaults(e.Task.Network, before) + updateFaults(e, before)
}

// passFaults counts the units that are dead, saturated, at a kink or like another.
func passFaults(network nn.Network, record nn.Record) (faults int) {
	pattern := record.Patterns[0]
	for l, layer := range pattern.Layers {
		bestSlope := cmp.Or(network.Layers[l].Activation.PeakSlope, 1)
		for unit, z := range layer.Z {
			faults += count(math.Abs(z) < leastSum, math.Abs(z) > mostSum, layer.Slope[unit] < leastSlope*bestSlope)
			for _, other := range layer.Z[:unit] {
				faults += count(math.Abs(z-other) < leastGap)
			}
		}
	}
	for _, probability := range pattern.Softmax {
		faults += count(probability > mostProbability)
	}
	return faults
}

// gradientFaults counts the gradients that are too small, and those that are far too small several times.
func gradientFaults(network nn.Network, record nn.Record) (faults int) {
	least := math.Ldexp(leastGradient, -2*(len(network.Layers)-1))
	for _, gradient := range record.Gradient {
		size := math.Abs(gradient)
		faults += count(size < least, size < least/2, size < least/4, size < least/16)
	}
	return faults
}

// updateFaults also tries twice the rate, so that the step does not overshoot the lowest loss on its way.
func updateFaults(e scene.Example, before nn.Record) int {
	stepped := func(rate float64) nn.Record {
		params := make([]float64, len(e.Params))
		for i, gradient := range before.Gradient {
			params[i] = e.Params[i] - rate*gradient
		}
		return e.Task.Record(params)
	}
	after, further := stepped(e.Rate), stepped(2*e.Rate)
	wanted := (1 - leastFall) * before.Loss
	return passFaults(e.Task.Network, after) + count(after.Loss > wanted, further.Loss > wanted)
}

func count(conditions ...bool) (met int) {
	for _, condition := range conditions {
		if condition {
			met++
		}
	}
	return met
}
