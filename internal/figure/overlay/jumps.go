package overlay

import (
	"image/color"
	"math"

	"errorscape/internal/draw"
	"errorscape/internal/figure/content"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// cast throws the shadow of a jump to the right, away from the light, so that it shows even along the line of sight.
// Up close perspective does that, and the shadow lies straight below, on the ground that the jump leaves out.
func (p Paths) cast() plot.Cast {
	if p.shadowOpacity() == 0 {
		return nil
	}
	right, _, _ := p.View.Axes()
	return p.terrain().Cast(right.Vec2().Mul(0.25 * (1 - p.closeness())))
}

// jumpShade returns the opacity of the shadows of a trail's jumps. Up close they are darker, but only if its jumps are
// in the picture, since a shadow that nothing casts would look like a stain.
func (p Paths) jumpShade(trail *content.Trail) float32 {
	const far, near, wellSeen = 52.0 / 255, 0.35, 150 // the last in units
	nearness := p.closeness()
	shade := far * (1 - nearness)
	if nearness == 0 || p.Draft && p.crowded() { // whose shadows would cost more than they show
		return shade * p.shadowOpacity()
	}
	whole := draw.Rect{Max: p.View.Size}
	var seen float32
	for segment := range p.Projected(trail.Airborne, math.MaxFloat32, whole) {
		if seen += segment.lengthIn(whole) / (wellSeen * p.Pen.Unit); seen >= 1 {
			break
		}
	}
	return (shade + near*nearness*min(seen, 1)) * p.shadowOpacity()
}

// jumpShadow returns the ribbon of a trail's shadow, which sharpens as the camera nears.
func (p Paths) jumpShadow(trail seenTrail) picture.Ribbon {
	nearness := p.closeness()
	shade := color.NRGBA{A: uint8(255*trail.shade + 0.5)}
	return picture.Ribbon{
		Lines:   trail.shadow,
		Until:   float32(p.Step),
		Core:    shade,
		Outline: shade,
		Width:   (1.9 - 1.1*nearness) * p.ribbonWidth(),
		Growth:  p.tubeGrowth(),
		Blur:    1.3 - 0.8*nearness,
	}
}
