package overlay

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// PenaltyRibbons returns the penalty's contours, and the bare loss's that touches one at the minimum. With all, it has
// the bare loss's others too.
func PenaltyRibbons(c *Context, all bool) (ribbons []picture.Ribbon) {
	add := func(lines *picture.Lines, core color.NRGBA, width, outline float32) {
		if len(lines.Segments) == 0 {
			return
		}
		ribbons = append(ribbons, picture.Ribbon{
			Lines:        lines,
			Until:        1,
			Core:         core,
			Outline:      theme.Fade(theme.PathOutline(), 0.6),
			Width:        (width + 2*outline) * c.Pen.Unit,
			OutlineWidth: outline * c.Pen.Unit,
			Slack:        drapedSlack,
		})
	}
	contours := c.Mesh.Penalty()
	if all {
		add(contours.BareLines.Others, theme.Fade(theme.Highlight(), 0.5), 0.9, 0)
	}
	add(contours.PenaltyLines.Others, theme.Fade(theme.Penalty(), 0.7), 1, 0.2)
	add(contours.BareLines.Touching, theme.Highlight(), 2.6, 0.8)
	add(contours.PenaltyLines.Touching, theme.Penalty(), 3, 0.8)
	return ribbons
}

// DrawPenaltyKey names the contours of [PenaltyRibbons], and marks the minima with the penalty and without it.
// If it can, it keeps off the whole of some paths.
func DrawPenaltyKey(c *Context, paths []int) {
	contours, u := c.Mesh.Penalty(), c.Pen.Unit
	if m := contours.Minimum; m != nil {
		if spot := c.spot(c.onSurface(m.X, m.Y)); c.Placer.Claim(draw.Around(spot.At, mgl32.Vec2{8 * u, 8 * u})) {
			c.Pen.Mark(spot, 5*u, theme.Penalty()) // unless a ball is on it
		}
	}
	avoided := pixelsOfPaths(c, paths)
	c.markBareMinimum(contours.BareMinimum, avoided)
	valued := func(name string, line plot.Isolines) string { return name + " " + notation.Significant(line.Value, 3) }
	named := c.nameLine(contours.Penalty.Touching, theme.Penalty(), valued("penalty", contours.Penalty), avoided)
	if !named {
		c.nameLine(contours.Penalty.Others, theme.Penalty(), "penalty", avoided)
	}
	c.nameLine(contours.Bare.Touching, theme.Highlight(), valued("loss alone", contours.Bare), avoided)
}

func (c *Context) markBareMinimum(minimum *plot.Point, avoided []mgl32.Vec2) {
	if minimum == nil {
		return
	}
	spot, u := c.spot(c.onSurface(minimum.X, minimum.Y)), c.Pen.Unit
	if !spot.Shown || !c.Placer.Claim(draw.Around(spot.At, mgl32.Vec2{8 * u, 8 * u})) {
		return
	}
	c.Pen.Mark(spot, 4.5*u, theme.Highlight())
	const name = "minimum without penalty"
	var places []mgl32.Vec2
	for _, turn := range []float32{0, 180, 90, -90, 45, -45, 135, -135} {
		direction := mgl32.Rotate2D(mgl32.DegToRad(turn)).Mul2x1(mgl32.Vec2{0, 1})
		places = append(places, spot.At.Add(direction.Mul(toOutline(c.tagSize(name), direction)+9*u)))
	}
	c.placeTag(places, theme.Highlight(), name, avoided)
}

// nameLine puts a name on a line, well away from the minimum, and reports whether there was room.
func (c *Context) nameLine(segments [][2]mgl32.Vec4, colour color.NRGBA, text string, avoided []mgl32.Vec2) bool {
	const mostPlaces, margin = 64, 0.18
	var from mgl32.Vec3
	if m := c.Mesh.Penalty().Minimum; m != nil {
		from = c.onSurface(m.X, m.Y)
	}
	var places []mgl32.Vec3
	for i := 0; i < len(segments); i += 1 + len(segments)/mostPlaces {
		at, half := segments[i][0].Vec3(), c.terrain().Half
		if mgl32.Abs(at[0]) < half[0]-margin && mgl32.Abs(at[1]) < half[1]-margin/2 {
			places = append(places, at)
		}
	}
	var farthest float32
	for _, at := range places {
		farthest = max(farthest, at.Sub(from).Vec2().Len())
	}
	// The farthest place itself is often a diamond's corner, which should be seen.
	miss := func(at mgl32.Vec3) float32 { return mgl32.Abs(at.Sub(from).Vec2().Len() - 0.8*farthest) }
	slices.SortStableFunc(places, func(a, b mgl32.Vec3) int { return cmp.Compare(miss(a), miss(b)) })
	var pixels []mgl32.Vec2
	for _, at := range places {
		if spot := c.spot(at); spot.Shown && !spot.Hidden {
			pixels = append(pixels, spot.At)
		}
	}
	return c.placeTag(pixels, colour, text, avoided)
}

// placeTag takes the first place that is free, and if it can one that is clear of some pixels.
func (c *Context) placeTag(places []mgl32.Vec2, colour color.NRGBA, text string, avoided []mgl32.Vec2) bool {
	size, margin := c.tagSize(text), 6*c.Pen.Unit
	for _, avoid := range [][]mgl32.Vec2{avoided, nil} {
		for _, place := range places {
			card := draw.Around(place, size)
			if !slices.ContainsFunc(avoid, card.Inset(-margin, -margin).Contains) && c.Placer.Claim(card) {
				c.fillTag(card, colour, text)
				return true
			}
		}
	}
	return false
}
