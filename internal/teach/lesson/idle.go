package lesson

import (
	"slices"

	"errorscape/nn"
)

// unitState reports whether a unit is in some state in one pattern's pass through its layer.
type unitState func(f nn.Activation, pass *nn.LayerRecord, unit int) bool

func isOff(f nn.Activation, pass *nn.LayerRecord, unit int) bool { return f.Dies && pass.Z[unit] <= 0 }

func isLeaking(f nn.Activation, pass *nn.LayerRecord, unit int) bool {
	return f.Leak != "" && pass.Z[unit] <= 0
}

// isSaturated says that a squashing unit has less than a fifth of its best slope.
func isSaturated(f nn.Activation, pass *nn.LayerRecord, unit int) bool {
	return f.PeakSlope > 0 && pass.Slope[unit] < f.PeakSlope/5
}

// always reports whether a layer's pass meets a test in every pattern.
func always(record *nn.Record, layer int, test func(*nn.LayerRecord) bool) bool {
	return !slices.ContainsFunc(record.Patterns, func(p nn.PatternRecord) bool { return !test(&p.Layers[layer]) })
}

// alwaysIs reports whether a unit is in some state for every pattern.
func (names *Names) alwaysIs(record *nn.Record, layer, unit int, is unitState) bool {
	activation := names.network.Layers[layer].Activation
	return always(record, layer, func(pass *nn.LayerRecord) bool { return is(activation, pass, unit) })
}

// WhyIdle is a clause that says why a parameter has no gradient, or nothing if it has one.
func (names *Names) WhyIdle(record *nn.Record, p nn.Parameter) string {
	index, own := names.network.Index(p), names.Words(p.Layer+1, p.Unit)
	hasNoInput := func(pass *nn.LayerRecord) bool { return pass.Input[p.Input] == 0 }
	hasNoDelta := func(pass *nn.LayerRecord) bool { return pass.Delta[p.Unit] == 0 }
	pulls := func(pattern nn.PatternRecord) bool { return pattern.Gradient[index] != 0 }
	switch {
	case record.Gradient[index] != 0:
		return ""
	case p.Input != nn.Bias && p.Layer > 0 && names.alwaysIs(record, p.Layer-1, p.Input, isOff):
		return names.Words(p.Layer, p.Input) + " is off"
	case p.Input != nn.Bias && always(record, p.Layer, hasNoInput):
		return names.Words(p.Layer, p.Input) + " is 0"
	case names.alwaysIs(record, p.Layer, p.Unit, isOff):
		return own + " is off"
	case record.Loss == 0:
		return "there is no error left"
	case slices.ContainsFunc(record.Patterns, pulls):
		return "the patterns' gradients cancel"
	case names.alwaysIs(record, p.Layer, p.Unit, isSaturated):
		return own + " is saturated"
	case always(record, p.Layer, hasNoDelta):
		return "no error gets back to " + own
	}
	return "in each pattern its input or its unit's delta is 0"
}

// WhyWeak is a clause that names a saturated unit between a parameter and the loss, or nothing if there is none.
func (names *Names) WhyWeak(record *nn.Record, p nn.Parameter) string {
	for l := p.Layer; l < len(names.network.Layers); l++ {
		unit := 0
		if l == p.Layer {
			unit = p.Unit
		} else if names.network.Layers[l].Units > 1 {
			continue
		}
		if names.alwaysIs(record, l, unit, isSaturated) {
			return names.Words(l+1, unit) + " is saturated"
		}
	}
	return ""
}
