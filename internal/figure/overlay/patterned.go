package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/picture"
)

// The measures of a trail in a patterned theme, in units.
const (
	patternedWidth  = 2.8
	patternedCasing = 1.9
	symbolRadius    = 4.6
	// leastMarked is the length of a step that always has a symbol.
	leastMarked = 24
)

// patternedRibbons returns a trail as a line with its style's dashes, on a casing that clears the contours away.
// Where it is hidden it is a thin, grey and unbroken thread, which no trail in plain sight is like.
func (p Paths) patternedRibbons(style theme.Style, trail seenTrail) []picture.Ribbon {
	u, until := p.Pen.Unit, float32(p.Step)
	slack := patternedCasing * u / p.scale(p.View.Target) // so that the narrower lines are hidden where the casing is
	return []picture.Ribbon{{
		Lines:         trail.line,
		Until:         until,
		Core:          style.Casing,
		Outline:       style.Casing,
		Width:         1.45 * patternedWidth * u,
		HiddenOpacity: 1,
		Thread:        theme.Mix(style.Line, style.Casing, 0.38),
		Slack:         slack,
	}, {
		Lines:   trail.line,
		Until:   until,
		Core:    style.Casing,
		Outline: style.Casing,
		Width:   (patternedWidth + 2*patternedCasing) * u,
	}, {
		Lines:   trail.dashes,
		Until:   until,
		Core:    style.Line,
		Outline: style.Line,
		Width:   patternedWidth * u,
		Slack:   slack,
	}}
}

// markedSteps chooses the steps of a trail that have a symbol: a path's checkpoints, or else the long steps and some
// others, evenly spread on screen.
func (p Paths) markedSteps(path int, trail seenTrail) (steps []int) {
	if known := p.Plot.Trails[path].Known; len(known) > 0 {
		return known
	}
	const mostMarked = 2000
	u, matrix := p.Pen.Unit, p.View.Matrix()
	left := pen.FirstSymbol(p.Plot.Number(path)) * u
	for _, segment := range trail.line.Segments {
		seen, found := seeSegment(segment, matrix, p.View.Size)
		if !found || len(steps) > mostMarked {
			continue
		}
		for ; left < seen.pixels; left += pen.SymbolSpacing * u {
			steps = append(steps, int(math.Ceil(float64(seen.at(left)[3]))))
		}
		left -= seen.pixels
	}
	for _, landing := range trail.landings[:min(len(trail.landings), mostMarked)] {
		if landing.Pixels >= leastMarked*u {
			steps = append(steps, landing.Step)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// drawSymbols marks steps of the paths that are in plain sight, clear of the balls and of each other.
func (p Paths) drawSymbols(targets Targets) {
	radius := symbolRadius * p.Pen.Unit
	placer := pen.Placer{Bounds: draw.Rect{Max: p.View.Size}}
	for _, b := range targets.balls {
		placer.Take(draw.Around(b.At, mgl32.Vec2{2, 2}.Mul(b.Radius+b.halo)))
	}
	for _, s := range targets.starts {
		placer.Take(draw.Around(s.at, mgl32.Vec2{2, 2}.Mul(startRadius*p.Pen.Unit)))
	}
	for i, trail := range slices.Backward(p.seenTrails()) {
		path := p.Order[i]
		for _, step := range trail.marked {
			spot := p.spotOfStep(path, step)
			if spot.Shown && !spot.Hidden && placer.Claim(draw.Around(spot.At, mgl32.Vec2{2, 2}.Mul(radius))) {
				p.Pen.Point(p.style(path), spot.At, radius)
			}
		}
	}
}

// spotOfStep is not shown for a step that is yet to come, or that has no place in the plot.
func (p Paths) spotOfStep(path, step int) pen.Spot {
	run := p.Plot.Paths[path]
	if float64(step) > p.Step || step > run.Steps() {
		return pen.Spot{}
	}
	position, inside := p.terrain().Position(run, float64(step))
	if !inside || p.overHole(path, position) {
		return pen.Spot{}
	}
	return p.spot(position)
}
