// Package probe chooses learning rates and starts that suit a surface, by sampling its slope and curvature.
package probe

import (
	"math"
	"slices"
	"strconv"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// FallbackRate is the rate of plain descent where nothing is known of the surface.
const FallbackRate = 0.5

// PlotRate returns a rate for an optimizer that steps in the plot's own units. An adaptive one gets a share of the
// plot's width, since its step is about as long as its rate whatever the slope. plain gives the rate of plain descent.
func PlotRate(d kind.Definition, o nn.Optimizer, plain func() float64) float64 {
	rule := o.Info().Rate
	switch {
	case rule.Everywhere:
		return rule.Model
	case rule.GDDivisor > 0:
		return kind.RateOf(d, nn.GD) / rule.GDDivisor
	case rule.WidthDivisor > 0:
		return roundedDown(width(d.SceneData().Surface) / rule.WidthDivisor)
	}
	return plain()
}

// CurveRate is [PlotRate] for a definition whose heights are a curve.
func CurveRate(d kind.Definition, curve Curve, o nn.Optimizer) float64 {
	if rate, found := curve.RateFor(o, func() float64 { return kind.RateOf(d, nn.GD) }); found {
		return rate
	}
	return PlotRate(d, o, func() float64 {
		var starts []float64
		for _, path := range d.SceneData().Paths {
			starts = append(starts, d.StartOf(path)[0])
		}
		if starts == nil {
			starts = []float64{curve.Start()}
		}
		return curve.Rate(starts)
	})
}

// StableUnder lowers a rate of plain descent, if a penalty's own curvature would make it overshoot.
func StableUnder(penalty scene.Penalty, rate float64) float64 {
	if penalty.L2*rate <= 0.25 {
		return rate
	}
	return roundedDown(0.25 / penalty.L2)
}

// width returns the plot's mean side. An open range counts as 10, because it is chosen from the paths.
func width(surface scene.Surface) float64 {
	x := surface.X.WithDefaultRange(0, 10).Range
	y := surface.Y.WithDefaultRange(0, 10).Range
	return math.Sqrt((x[1] - x[0]) * (y[1] - y[0]))
}

// Plot is a function of x and y over the ranges of a scene, which must have both.
type Plot struct {
	Scene    *scene.Scene
	Function nn.Objective
}

// StartOf returns a copy of a path's start, or else a place well inside the plot that is both high and sloping.
func (p Plot) StartOf(path scene.Path) []float64 {
	if path.Start != nil {
		return slices.Clone(path.Start)
	}
	x, y := p.Scene.Surface.X.Range, p.Scene.Surface.Y.Range
	samples := sampleOver(p.Function.NewFunction(), x, y)
	heights, slopes, _ := sortedColumns(samples)
	high := quantile(heights, 0.9)
	steep := 0.3 * quantile(slopes, 0.97)

	start := []float64{(x[0] + x[1]) / 2, (y[0] + y[1]) / 2}
	best := math.Inf(-1)
	for _, s := range samples {
		score := min(s.slope/steep, 1)
		if s.height <= high && s.inner {
			rank, _ := slices.BinarySearch(heights, s.height)
			score += 1 + 0.5*float64(rank)/float64(len(heights))
		}
		if score > best {
			start, best = s.at, score
		}
	}
	return start
}

// StableRate returns a rate for plain descent, which is stable below 2 ÷ curvature. Where there is little
// curvature, a step still crosses only a twentieth of the plot.
func (p Plot) StableRate() float64 {
	heights, slopes, curvatures := sortedColumns(p.sampleBelowStarts())
	curvature := quantile(curvatures, 0.99)
	slope := quantile(slopes, 0.9)
	// No rate is stable at a pole or a hole's rim, so those do not count. A narrow well in a flat plain does.
	plain := quantile(heights, 0.9)-quantile(heights, 0.1) < 0.02*(quantile(heights, 0.99)-quantile(heights, 0.01))
	if !plain && curvature > 10*quantile(curvatures, 0.9) {
		curvature = 2 * quantile(curvatures, 0.7)
		slope = 2 * quantile(slopes, 0.7)
	}
	rate := min(0.5/curvature, width(p.Scene.Surface)/20/slope)
	if rate > 0 && scene.CheckRate(rate) == nil {
		return roundedDown(rate)
	}
	return FallbackRate
}

// sampleBelowStarts samples where descent can go. If that is a small part of the plot, it looks for it close to
// the highest start.
func (p Plot) sampleBelowStarts() []sample {
	const enough = 20
	f := p.Function.NewFunction()
	x, y := p.Scene.Surface.X.Range, p.Scene.Surface.Y.Range
	all := sampleOver(f, x, y)
	highest, top := p.highestStart(f)
	samples := slices.Clone(all)
	for reach := 1.0 / 8; highest != nil && reach > 1e-4; reach /= 4 {
		samples = slices.DeleteFunc(samples, func(s sample) bool { return s.height > top })
		if len(samples) >= enough {
			return samples
		}
		dx, dy := reach*(x[1]-x[0]), reach*(y[1]-y[0])
		nearX := []float64{highest[0] - dx, highest[0] + dx}
		nearY := []float64{highest[1] - dy, highest[1] + dy}
		samples = sampleOver(f, nearX, nearY)
	}
	return all
}

// highestStart returns nil if no trained path starts on the surface.
func (p Plot) highestStart(f nn.Function) (highest []float64, top float64) {
	top = math.Inf(-1)
	for _, path := range p.Scene.Paths.Trained() {
		start := p.StartOf(path)
		if height := f.Loss(start); finite(height) && height > top {
			highest, top = start, height
		}
	}
	return highest, top
}

// InHole reports whether a function is undefined at a point or all round it, as x^y is for a negative x and a whole y.
func InHole(f nn.Function, point []float64) bool {
	const nudge = 1e-9
	x, y := point[0], point[1]
	dx, dy := nudge*max(math.Abs(x), 1), nudge*max(math.Abs(y), 1)
	beside := [][]float64{{x + dx, y + dy}, {x - dx, y + dy}, {x + dx, y - dy}, {x - dx, y - dy}}
	defined := func(at []float64) bool { return finite(f.Loss(at)) }
	return !defined(point) || !slices.ContainsFunc(beside, defined)
}

// sample describes a function at one place.
type sample struct {
	at []float64
	// inner says that the place is well inside the ranges.
	inner                    bool
	height, slope, curvature float64
}

// sampleOver keeps off the ranges' lines of symmetry, and out of holes.
func sampleOver(f nn.Function, x, y []float64) (samples []sample) {
	const side = 24
	nudge := 1e-6 * math.Sqrt((x[1]-x[0])*(y[1]-y[0]))
	var g, gx, gy [2]float64
	for i := range side * side {
		u, v := (float64(i%side)+0.37)/side, (float64(i/side)+0.58)/side
		at := []float64{x[0] + u*(x[1]-x[0]), y[0] + v*(y[1]-y[0])}
		f.Gradient(gx[:], []float64{at[0] + nudge, at[1]})
		f.Gradient(gy[:], []float64{at[0], at[1] + nudge})
		height := f.Gradient(g[:], at)
		xx, xy, yy := (gx[0]-g[0])/nudge, (gx[1]-g[1])/nudge, (gy[1]-g[1])/nudge
		s := sample{
			at:        at,
			inner:     max(math.Abs(u-0.5), math.Abs(v-0.5)) < 0.42,
			height:    height,
			slope:     math.Hypot(g[0], g[1]),
			curvature: math.Abs(xx+yy)/2 + math.Hypot((xx-yy)/2, xy), // the Hessian's spectral radius
		}
		if finite(s.height + s.slope + s.curvature) {
			samples = append(samples, s)
		}
	}
	return samples
}

func sortedColumns(samples []sample) (heights, slopes, curvatures []float64) {
	for _, s := range samples {
		heights = append(heights, s.height)
		slopes = append(slopes, s.slope)
		curvatures = append(curvatures, s.curvature)
	}
	slices.Sort(heights)
	slices.Sort(slopes)
	slices.Sort(curvatures)
	return heights, slopes, curvatures
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

// quantile returns NaN if there are no values.
func quantile(sorted []float64, share float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	return sorted[int(share*float64(len(sorted)-1))]
}

// roundedDown returns the nearest 1, 2 or 5 times a power of ten that is not above a value.
func roundedDown(value float64) float64 {
	text := strconv.FormatFloat(value, 'e', 3, 64)
	rounded, _ := strconv.ParseFloat(string("0122255555"[text[0]-'0'])+text[5:], 64)
	return rounded
}
