package lesson

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

func capitalised(sentence string) string {
	letters := []rune(sentence)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// about is a sentence on the units of a column that pass a test, or nothing if none does.
func (w *writer) about(column int, test func(unit int) bool, singular, plural string) string {
	var words []string
	for unit := range w.network.FanIn(column) {
		if test(unit) {
			words = append(words, w.Names.Words(column, unit))
		}
	}
	switch count := len(words); {
	case count == 0:
		return ""
	case count == 1:
		return capitalised(fmt.Sprintf(singular, words[0]))
	case count > 2:
		words[1] = fmt.Sprintf("%d others", count-1)
	}
	return capitalised(fmt.Sprintf(plural, words[0]+" and "+words[1]))
}

func (w *writer) silentFeeds(l int, singular, plural string) string {
	return w.about(l, func(i int) bool { return w.sheet.Value(w.pass.Feed(l, i)) == 0 }, singular, plural)
}

func (w *writer) layerPass(l int) *nn.LayerRecord {
	return &w.sheet.Record(w.pass.After).Patterns[w.pass.Pattern].Layers[l]
}

func (w *writer) activationRemark(l int) string {
	pass, activation := w.layerPass(l), w.network.Layers[l].Activation
	return cmp.Or(
		w.about(l+1, func(unit int) bool { return isOff(activation, pass, unit) }, "%s is off.", "%s are off."),
		w.about(l+1, func(unit int) bool { return isSaturated(activation, pass, unit) },
			"%s is saturated: far out on the flat of the curve.", "%s are saturated: far out on the flat of the curve."))
}

func (w *writer) slopeRemark(l int) string {
	pass, activation := w.layerPass(l), w.network.Layers[l].Activation
	best := n.Significant(w.spelling(l).steepest, 2)
	return cmp.Or(
		w.about(l+1, func(unit int) bool { return isOff(activation, pass, unit) },
			"%s is off, so it passes no gradient back.", "%s are off, so they pass no gradient back."),
		w.about(l+1, func(unit int) bool { return isSaturated(activation, pass, unit) },
			"%s is saturated: its slope is far below the best, "+best+", and shrinks the gradient.",
			"%s are saturated: their slopes are far below the best, "+best+", and shrink the gradient."),
		w.about(l+1, func(unit int) bool { return w.is(l, nn.LeakyReLU()) && pass.Z[unit] <= 0 },
			"%s passes only a hundredth of the gradient back.", "%s pass only a hundredth of the gradient back."))
}

func (w *writer) largestShare() string {
	record := w.sheet.Record(w.pass.After)
	for p, pattern := range record.Patterns {
		if pattern.Loss > 0.6*record.Loss && record.Finite() {
			return fmt.Sprintf("Pattern %d makes up %s of it.", p+1, percent(pattern.Loss/record.Loss))
		}
	}
	return ""
}

// updateRemark says how many parameters changed, and why others did not.
func (w *writer) updateRemark(parameters []nn.Parameter) string {
	if w.sheet.Descent.Rate == 0 {
		return "The rate is 0, so nothing changes."
	}
	var reasons []string
	changed, cycle := 0, &w.sheet.Cycle
	for _, p := range parameters {
		if i := w.network.Index(p); cycle.Before.Params[i] != cycle.After.Params[i] {
			changed++
		} else if w.Trains(p) && len(reasons) < 2 {
			if reason := w.Names.WhyIdle(&cycle.Before, p); reason != "" && !slices.Contains(reasons, reason) {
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
func (w *writer) verdict() string {
	cycle := &w.sheet.Cycle
	switch {
	case !cycle.After.Finite():
		return "No, it overflowed: the rate is far too large."
	case w.sheet.Descent.Rate == 0:
		return "No. The rate is 0, so the update left the loss as it was."
	case cycle.Before.Loss == 0:
		return "No. It was already 0."
	case slices.Equal(cycle.Before.Params, cycle.After.Params):
		return "No. No parameter moved, so the update left the loss as it was."
	case math.Abs(cycle.RelativeChange) < 1e-13 || cycle.Change > 0 && cycle.Change < w.noise():
		return "No. It is the same, to within rounding."
	case cycle.Change < 0:
		return "Yes, by " + share(cycle.RelativeChange) + "."
	}
	return "No, it rose by " + share(cycle.RelativeChange) + ". The rate is too large here: the step overshot."
}

// noise is how much the rounding of the outputs can change a loss that has all but vanished.
func (w *writer) noise() float64 {
	size := 1.0
	for _, pattern := range w.Task.Patterns {
		size = max(size, slices.Max(pattern.Target), -slices.Min(pattern.Target))
	}
	return 1e-14 * size * math.Sqrt(w.sheet.Cycle.After.Loss)
}

// heightRemark ties a step of the derivation to the ball.
func (w *writer) heightRemark() string {
	if pattern := w.pass.Loss().Pattern; pattern != quantity.Total {
		return "The surface shows this pattern's error alone."
	}
	return "This is the height under the ball."
}
