package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// The lengths on screen, in widths of its trail, at which a step's dot begins to show and has its full size.
const (
	shortestDotted = 3.5
	fullyDotted    = 5.5
)

// The same for a bead in a crowd.
const (
	shortestStride = 14
	fullStride     = 16
)

// seenTrail is a path's trail, as finely as one view needs it.
type seenTrail struct {
	line, shadow *picture.Lines
	// shade is the opacity of the shadow.
	shade    float32
	landings []plot.Landing
	// dashes and marked are for a patterned theme: the line with its gaps, and the steps that have a symbol.
	dashes *picture.Lines
	marked []int
}

// trailCache keeps the trails of one view, which serve for every step up to until.
type trailCache struct {
	key    trailKey
	order  []int
	until  float64
	trails []seenTrail
}

type trailKey struct {
	view                      camera.View
	growth                    picture.Growth
	unit                      float32
	draft, shadows, patterned bool
}

// seenTrails has one for each path in the order.
func (p Paths) seenTrails() []seenTrail {
	cache := &p.cache().trails
	key := trailKey{view: p.View, growth: p.tubeGrowth(), draft: p.Draft, shadows: p.Shadows}
	key.unit, key.patterned = p.Pen.Unit, p.Pen.Theme.Patterned
	sameView := cache.key == key && slices.Equal(cache.order, p.Order)
	if sameView && p.Step <= cache.until {
		return cache.trails
	}
	const effortOfOne, effortOfAll = 12_000, 100_000
	closeUp := plot.CloseUp{
		Sight:  plot.NewSight(p.View),
		Cast:   p.cast(),
		Until:  p.Step,
		Effort: min(effortOfOne, effortOfAll/float32(len(p.Order))),
	}
	if sameView { // so the paths play under a still camera
		closeUp.Until = math.Inf(1)
	}
	trails := make([]seenTrail, len(p.Order))
	parallel.Each(len(trails), func(i int) {
		path := p.Order[i]
		trails[i] = p.seeTrail(&p.Plot.Trails[path], closeUp)
		if key.patterned {
			trails[i].dashes = dashed(trails[i].line, p.View, p.style(path).DashesFor(patternedWidth*key.unit))
			trails[i].marked = p.markedSteps(path, trails[i])
		}
	})
	*cache = trailCache{key: key, order: p.Order, until: closeUp.Until, trails: trails}
	return trails
}

// seeTrail takes the coarse trail where its error would not show, and otherwise traces one for the view.
func (p Paths) seeTrail(trail *content.Trail, closeUp plot.CloseUp) seenTrail {
	sight := closeUp.Sight
	width, growth := p.ribbonWidth(), p.tubeGrowth()
	dotted := func(scale float32) float32 { return shortestDotted * width * growth.At(scale) }
	seen := seenTrail{line: trail.CoarseLines, shadow: &picture.Lines{}, landings: trail.Landings(sight, dotted)}
	if seen.shade = p.jumpShade(trail); seen.shade == 0 {
		closeUp.Cast = nil
	}
	allowedPixels := float32(0.2)
	if p.Draft {
		allowedPixels = 0.35
	}
	if plot.CoarseError*trail.Scale(sight) <= allowedPixels {
		seen.shadow.Segments = closeUp.Cast.Segments(trail.Airborne)
		return seen
	}
	seen.line = &picture.Lines{}
	seen.line.Segments, seen.shadow.Segments = closeUp.Trace(&trail.Trail)
	return seen
}

// stepDots has a dot after each step that is long on screen, without which a path that bounces would look like one
// that glides. The dots sink into the trail as the steps shorten.
func (p Paths) stepDots(path int, landings []plot.Landing) (dots []picture.Ball) {
	width, colour := p.ribbonWidth(), p.trailPaint(path)
	known := p.Plot.Trails[path].Known
	// Beads would hide the trails of paths that run together, so in a crowd they are spots on all but the selected one.
	// Up close spots would look like noise, and only a long stride has a bead, which shows where a jump touches down.
	spots, closeness := p.crowded() && path != p.Selected, p.closeness()
	for _, landing := range landings {
		if _, isKnown := slices.BinarySearch(known, landing.Step); isKnown || float64(landing.Step) > p.Step {
			continue
		}
		widths := landing.Pixels / (width * p.trailGrowth(landing.At))
		share := min((widths-shortestDotted)/(fullyDotted-shortestDotted), 1)
		dot := p.dot(landing.At, (0.5+0.26*share)*width, colour)
		opacity := min(6*share, 1)
		if spots {
			stride := ramp(widths, shortestStride, fullStride)
			if !p.Fading { // a still has each bead whole or not at all
				stride = mgl32.Round(stride, 0)
			}
			dot = p.asSpot(dot, 1-closeness*stride)
			opacity *= 1 - closeness*(1-stride)
		}
		dot.Core = theme.Fade(dot.Core, opacity)
		dot.Outline = theme.Fade(dot.Outline, opacity)
		if opacity > 0 {
			dots = append(dots, dot)
		}
	}
	for _, step := range known {
		position, inside := p.terrain().Position(p.Plot.Paths[path], float64(step))
		if inside && float64(step) <= p.Step && !p.overHole(path, position) {
			dot := p.dot(position, 0.76*width, colour)
			dot.HiddenOpacity = hiddenOpacity
			dots = append(dots, dot)
		}
	}
	return dots
}

// asSpot turns a bead, by a share from 0 to 1, into a flat, pale dot that is narrower than its trail.
func (p Paths) asSpot(bead picture.Ball, share float32) picture.Ball {
	pale := theme.Mix(bead.Core, theme.Highlight(), 0.75)
	radius := 0.32 * p.ribbonWidth() * p.trailGrowth(bead.Centre)
	bead.Radius += share * (radius - bead.Radius)
	bead.Core = theme.Mix(bead.Core, pale, share)
	bead.Outline = theme.Mix(bead.Outline, pale, share)
	bead.OutlineWidth *= 1 - share
	bead.Lit *= 1 - share
	return bead
}
