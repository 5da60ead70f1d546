package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// onSection returns the position in a box at a share of the way along a section, and at a share of the height.
func onSection(box *plot.Box, section plot.Section, along, level float64) mgl32.Vec3 {
	position := box.Place(section.Point(box.Scale(section.Axis).Value(along), box.Z.Lo))
	position[2] = plot.BoxHeight * float32(level)
	return position
}

func crossesBox(box *plot.Box, section plot.Section) bool {
	return box.Covers(section.Point(box.Scale(section.Axis).Value(0.5), 0))
}

// SectionLines returns a section's profile as it lies on the surface, which is flat where the box cuts it off.
func SectionLines(box *plot.Box, section plot.Section, profile plot.Profile) *picture.Lines {
	lines := &picture.Lines{}
	if !crossesBox(box, section) {
		return lines
	}
	end := func(shares [2]float64) mgl32.Vec4 {
		return onSection(box, section, shares[0], min(max(shares[1], 0), 1)).Vec4(0)
	}
	for _, line := range profile.Lines {
		const leastLength = 0.012 // since each segment costs a software renderer several triangles
		from := end(line[0])
		for i, shares := range line[1:] {
			if to := end(shares); to.Sub(from).Len() >= leastLength || i == len(line)-2 {
				lines.Segments = append(lines.Segments, [2]mgl32.Vec4{from, to})
				from = to
			}
		}
	}
	return lines
}

// SectionRibbon draws a section's lines.
func SectionRibbon(c *Context, lines *picture.Lines) picture.Ribbon {
	return picture.Ribbon{
		Lines:         lines,
		Until:         1,
		Core:          c.Pen.Theme.Curve,
		Outline:       c.Pen.Theme.Background,
		Width:         8 * c.Pen.Unit,
		OutlineWidth:  1.8 * c.Pen.Unit,
		HiddenOpacity: hiddenOpacity,
		Slack:         drapedSlack,
	}
}

// DrawCuttingPlane draws the upright plane of a section, as a pane of glass across the box.
func DrawCuttingPlane(c *Context, section plot.Section) {
	box, p := &c.Plot.Box, c.Pen
	if !crossesBox(box, section) {
		return
	}
	var corners []mgl32.Vec2
	for _, shares := range [][2]float64{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
		corner, inFront := c.View.Project(onSection(box, section, shares[0], shares[1]))
		if !inFront {
			return
		}
		corners = append(corners, corner)
	}
	if c.View.Parallel == 1 { // a map sees it edge on
		return
	}
	p.Polygon(theme.Fade(theme.Mix(p.Theme.Background, p.Theme.Curve, 0.3), 0.24), corners...)
	p.Jagged(theme.Fade(p.Theme.Background, 0.7), 4*p.Unit, corners...)
	p.Jagged(p.Theme.Curve, 1.8*p.Unit, corners...)
	p.Line(theme.Fade(p.Theme.Curve, 0.3), p.Unit, corners[3], corners[0]) // which is under the surface
}
