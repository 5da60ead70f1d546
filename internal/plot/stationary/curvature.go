package stationary

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// axis is an eigenvector of the Hessian, and its eigenvalue.
type axis struct {
	direction []float64
	curvature float64
}

// Shares of the greatest curvature: one that differences cannot tell from none, and one that is plainly there.
const (
	unseen = 1e-8
	plain  = 1e-3
)

// byCurvature has Newton's method close in along the axes that curve, and then tries the others.
func (q Question) byCurvature() Kind {
	axes, smooth := q.axes()
	if !smooth {
		return Unknown
	}
	least, greatest := axes[0].curvature, axes[len(axes)-1].curvature
	if greatest <= 0 {
		return Unknown
	}
	bendsDown, threshold := least < -plain*greatest, unseen*greatest
	if !bendsDown { // beside a curved valley of minima, its own axes seem to bend a little either way
		threshold = max(threshold, -10*least)
	}
	var curved, flat []axis
	for _, a := range axes {
		if math.Abs(a.curvature) > threshold {
			curved = append(curved, a)
		} else {
			flat = append(flat, a)
		}
	}
	point, converged := q.newton(curved)
	if !converged {
		return Unknown
	}
	loss, gradient := q.gradient(point)
	rise := greatest * q.Reach * q.Reach
	switch {
	case bendsDown && floats.Norm(gradient, 2) <= unseen*greatest*q.Reach:
		return Saddle
	case bendsDown:
		return Unknown
	case q.NonNegative && loss <= 1e-12*rise:
		return Minimum
	case q.turnsUp(point, curved[0].direction) && q.levelAlong(point, flat, greatest):
		return Minimum
	}
	return Unknown
}

func (q Question) gradient(at []float64) (loss float64, gradient []float64) {
	gradient = make([]float64, len(at))
	return q.Function.Gradient(gradient, at), gradient
}

func moved(from []float64, distance float64, direction []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(from)), from, distance, direction)
}

// axes is in order of curvature. It reports false at a kink, where differences give no symmetric Hessian.
func (q Question) axes() (axes []axis, smooth bool) {
	n := len(q.At)
	differences, at := mat.NewDense(n, n, nil), slices.Clone(q.At)
	for i, value := range q.At {
		nudge := 1e-5 * max(math.Abs(value), 1)
		at[i] = value + nudge
		_, ahead := q.gradient(at)
		at[i] = value - nudge
		_, behind := q.gradient(at)
		at[i] = value
		floats.Sub(ahead, behind)
		floats.ScaleTo(differences.RawRowView(i), 0.5/nudge, ahead)
	}
	hessian := mat.NewSymDense(n, nil)
	var skew, size float64
	for i := range n {
		for j := i; j < n; j++ {
			a, b := differences.At(i, j), differences.At(j, i)
			hessian.SetSym(i, j, (a+b)/2)
			skew, size = max(skew, math.Abs(a-b)), max(size, math.Abs(a))
		}
	}
	var eigen mat.EigenSym
	if !(skew < 1e-5*size) || !eigen.Factorize(hessian, true) {
		return nil, false
	}
	for i, curvature := range eigen.RawValues() {
		axes = append(axes, axis{mat.Col(nil, i, eigen.RawQ()), curvature})
	}
	return axes, true
}

// newton finds where the slope along some axes vanishes, and reports false if that is not within reach.
func (q Question) newton(axes []axis) (point []float64, converged bool) {
	point = slices.Clone(q.At)
	var length float64
	for range 8 {
		_, gradient := q.gradient(point)
		length = 0
		for _, a := range axes {
			step := -floats.Dot(gradient, a.direction) / a.curvature
			floats.AddScaled(point, step, a.direction)
			length = math.Hypot(length, step)
		}
		if !(floats.Distance(point, q.At, 2) <= q.Reach) {
			return nil, false
		}
	}
	return point, len(axes) > 0 && length <= 1e-4*q.Reach
}

// turnsUp reports whether the loss rises both ways along a direction, as it does not at an inflection.
func (q Question) turnsUp(point, direction []float64) bool {
	_, ahead := q.gradient(moved(point, q.Reach, direction))
	_, behind := q.gradient(moved(point, -q.Reach, direction))
	return floats.Dot(ahead, direction) > 0 && floats.Dot(behind, direction) < 0
}

// levelAlong reports whether a mixture of some axes changes nothing, near or far, as when two features are the same.
// A unit that is only saturated or switched off comes back to life somewhere on the way.
func (q Question) levelAlong(point []float64, axes []axis, greatest float64) bool {
	if len(axes) == 0 {
		return true
	}
	random, direction := rand.New(rand.NewPCG(1, 1)), make([]float64, len(point))
	for _, a := range axes {
		floats.AddScaled(direction, random.NormFloat64(), a.direction)
	}
	floats.Scale(max(floats.Norm(point, 2), 1)/floats.Norm(direction, 2), direction)
	level := q.Function.Loss(point)
	for _, distance := range []float64{0.1, -0.1, 1, -1, 10, -10} {
		loss, gradient := q.gradient(moved(point, distance, direction))
		changed := !(math.Abs(loss-level) <= 1e-12*math.Abs(level)+1e-6*greatest*q.Reach*q.Reach)
		if changed || floats.Norm(gradient, 2) > plain*greatest*q.Reach {
			return false
		}
	}
	return true
}
