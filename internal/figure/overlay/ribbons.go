package overlay

import (
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// drapedSlack is how far under the surface a line may run that is draped over it in pieces of a fixed length.
const drapedSlack = 0.003

// GradientField returns the arrows that point downhill all over the surface.
func GradientField(c *Context) picture.Ribbon {
	style := c.Pen.Theme.Plain()
	return picture.Ribbon{
		Lines:        c.Mesh.Downhill(),
		Until:        1,
		Core:         theme.Fade(style.Line, 0.9),
		Outline:      theme.Fade(style.Casing, 0.5),
		Width:        2.9 * c.Pen.Unit,
		OutlineWidth: 0.8 * c.Pen.Unit,
		Slack:        drapedSlack,
	}
}

// groundRibbons returns the footprints of the projected paths, and the shadows of the jumps.
func (p Paths) groundRibbons(trails []seenTrail) (ribbons []picture.Ribbon) {
	width, until := p.ribbonWidth(), float32(p.Step)
	for i, path := range p.Order {
		if p.Plot.Paths[path].Projected {
			style := p.style(path)
			opacity := float32(0.45)
			if p.Pen.Theme.Patterned { // so that a photocopy keeps it
				opacity = 0.6
			}
			ribbons = append(ribbons, picture.Ribbon{
				Lines:         p.footprint(path),
				Until:         until,
				Core:          theme.Fade(style.Line, opacity),
				Outline:       theme.Fade(style.Casing, 0.25),
				Width:         0.62 * width,
				OutlineWidth:  0.12 * width,
				HiddenOpacity: 0.4,
				Slack:         drapedSlack,
			})
		}
		if len(trails[i].shadow.Segments) > 0 {
			ribbons = append(ribbons, p.jumpShadow(trails[i]))
		}
	}
	return ribbons
}

// trailRibbons has those of each path in the order.
func (p Paths) trailRibbons(trails []seenTrail) (ribbons []picture.Ribbon) {
	width, until := p.ribbonWidth(), float32(p.Step)
	contact := 0.55 * p.shadowOpacity()
	if p.crowded() { // whose shadows would cost more than they show
		contact = 0
	}
	for i, path := range p.Order {
		style := p.style(path)
		if p.Pen.Theme.Patterned {
			ribbons = append(ribbons, p.patternedRibbons(style, trails[i])...)
			continue
		}
		ribbons = append(ribbons, picture.Ribbon{
			Lines:         trails[i].line,
			Until:         until,
			Core:          p.trailPaint(path),
			Outline:       style.Casing,
			Width:         width,
			OutlineWidth:  0.21 * width,
			Growth:        p.tubeGrowth(),
			Shadow:        contact,
			HiddenOpacity: hiddenOpacity,
		})
	}
	return ribbons
}

func (p Paths) crowded() bool { return len(p.Order) > 4 }

func (p Paths) ribbonWidth() float32 {
	if p.crowded() {
		return p.Pen.Either(4.6, 3.8) * p.Pen.Unit
	}
	return p.Pen.Either(5.8, 4.6) * p.Pen.Unit
}

func (p Paths) footprint(path int) *picture.Lines {
	footprints := p.cache().footprints
	if footprints[path] == nil {
		footprints[path] = &picture.Lines{Segments: p.terrain().Footprint(p.Plot.Paths[path])}
	}
	return footprints[path]
}
