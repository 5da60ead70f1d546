package lesson

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// remarks says what happened to the numbers of one pass. Each remark is empty if there is nothing to say.
type remarks struct {
	names *Names
	sheet *quantity.Sheet
	pass  quantity.Pass
}

// about is a sentence on the units of a column that pass a test, or nothing if none does.
func (r remarks) about(column int, test func(unit int) bool, singular, plural string) string {
	var words []string
	for unit := range r.names.network.FanIn(column) {
		if test(unit) {
			words = append(words, r.names.Words(column, unit))
		}
	}
	switch count := len(words); {
	case count == 0:
		return ""
	case count == 1:
		return Capitalised(fmt.Sprintf(singular, words[0]))
	case count > 2:
		words[1] = fmt.Sprintf("%d others", count-1)
	}
	return Capitalised(fmt.Sprintf(plural, words[0]+" and "+words[1]))
}

// zeroFeeds is a sentence on the values of 0 that go into a layer.
func (r remarks) zeroFeeds(l int, singular, plural string) string {
	return r.about(l, func(input int) bool { return r.sheet.Value(r.pass.Feed(l, input)) == 0 }, singular, plural)
}

// aboutUnits is a sentence on the units of a layer that are in some state.
func (r remarks) aboutUnits(l int, is unitState, singular, plural string) string {
	activation := r.names.network.Layers[l].Activation
	pass := &r.sheet.Record(r.pass.After).Patterns[r.pass.Pattern].Layers[l]
	return r.about(l+1, func(unit int) bool { return is(activation, pass, unit) }, singular, plural)
}

func (r remarks) activations(l int) string {
	return cmp.Or(
		r.aboutUnits(l, isOff, "%s is off.", "%s are off."),
		r.aboutUnits(l, isSaturated,
			"%s is saturated: far out on the flat of the curve.",
			"%s are saturated: far out on the flat of the curve."))
}

func (r remarks) slopes(l int) string {
	activation := r.names.network.Layers[l].Activation
	best := n.Significant(activation.PeakSlope, 2)
	return cmp.Or(
		r.aboutUnits(l, isOff,
			"%s is off, so it passes no gradient back.",
			"%s are off, so they pass no gradient back."),
		r.aboutUnits(l, isSaturated,
			"%s is saturated: its slope is far below the best, "+best+", and shrinks the gradient.",
			"%s are saturated: their slopes are far below the best, "+best+", and shrink the gradient."),
		r.aboutUnits(l, isLeaking,
			"%s passes only "+activation.Leak+" of the gradient back.",
			"%s pass only "+activation.Leak+" of the gradient back."))
}

// downhill says which way the loss falls along a parameter.
func (r remarks) downhill(at nn.Parameter) string {
	gradient, name := r.sheet.Value(r.pass.All().Gradient(at)), inline(r.names.Parameter(at))
	switch {
	case gradient > 0:
		return "Downhill is towards a smaller " + name + "."
	case gradient < 0:
		return "Downhill is towards a larger " + name + "."
	case gradient == 0:
		return "It is level: " + r.names.WhyIdle(r.sheet.Record(false), at) + "."
	}
	return "" // it is NaN
}

// largestShare names a pattern that makes up most of the loss.
func (r remarks) largestShare() string {
	record := r.sheet.Record(r.pass.After)
	for p, pattern := range record.Patterns {
		if pattern.Loss > 0.6*record.Loss && record.Finite() {
			return fmt.Sprintf("Pattern %d makes up %s of it.", r.sheet.Pattern(p)+1, percent(pattern.Loss/record.Loss))
		}
	}
	return ""
}

// update says how many parameters changed, and why others did not.
func (r remarks) update(parameters []nn.Parameter) string {
	if r.sheet.Descent.Rate == 0 {
		return "The rate is 0, so nothing changes."
	}
	var reasons []string
	changed, cycle := 0, &r.sheet.Cycle
	for _, p := range parameters {
		i := r.names.network.Index(p)
		if cycle.Before.Params[i] != cycle.After.Params[i] {
			changed++
		} else if r.sheet.Descent.Trains(i) && len(reasons) < 2 {
			reason := r.names.WhyIdle(&cycle.Before, p)
			if reason != "" && !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	because := ""
	if reasons != nil {
		because = ": " + strings.Join(reasons, ", and ")
	}
	switch idle := len(parameters) - changed; {
	case idle == 0:
		return ""
	case changed == 0:
		return "Nothing changes" + because + "."
	case idle == 1:
		return fmt.Sprintf("One of the %d is left alone%s.", len(parameters), because)
	default:
		return fmt.Sprintf("%d of the %d are left alone%s.", idle, len(parameters), because)
	}
}

// verdict says what the update did to the loss.
func (r remarks) verdict() string {
	cycle := &r.sheet.Cycle
	switch {
	case !cycle.After.Finite():
		return "No, it overflowed: the rate is far too large."
	case r.sheet.Descent.Rate == 0:
		return "No. The rate is 0, so the update left the loss as it was."
	case cycle.Before.Loss == 0 && cycle.After.Loss > 0:
		return "No. It was 0, and the momentum carried the parameters on."
	case cycle.Before.Loss == 0:
		return "No. It was already 0."
	case slices.Equal(cycle.Before.Params, cycle.After.Params):
		return "No. No parameter moved, so the update left the loss as it was."
	case math.Abs(cycle.RelativeChange) < 1e-13 || cycle.Change > 0 && cycle.Change < r.noise():
		return "No. It is the same, to within rounding."
	case cycle.Change < 0:
		return "Yes, by " + share(cycle.RelativeChange) + "."
	case r.sheet.HasMomentum() && r.sheet.Index > 0:
		return "No, it rose by " + share(cycle.RelativeChange) + ". With momentum, a step need not go downhill."
	}
	return "No, it rose by " + share(cycle.RelativeChange) + ". The rate is too large here: the step overshot."
}

// wholeLoss says what a step that learnt from a batch did to the loss over all patterns.
func (r remarks) wholeLoss() string {
	if r.sheet.Batch == nil {
		return ""
	}
	before, after := n.Significant(r.sheet.WholeBefore, 6), n.Significant(r.sheet.WholeAfter, 6)
	return fmt.Sprintf(" Over all patterns it went from %s to %s.", before, after)
}

// noise is how much the rounding of the outputs can change a loss that has all but vanished.
func (r remarks) noise() float64 {
	size := 1.0
	for _, pattern := range r.sheet.Task.Patterns {
		size = max(size, slices.Max(pattern.Target), -slices.Min(pattern.Target))
	}
	return 1e-14 * size * math.Sqrt(r.sheet.Cycle.After.Loss)
}

// share is a percentage that does not round a real change to nothing.
func share(fraction float64) string {
	if math.Abs(fraction) < 0.00005 {
		return "less than 0.01%"
	}
	return percent(math.Abs(fraction))
}
