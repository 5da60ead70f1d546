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
)

// PenaltyRibbons returns the axes, and the contours of the penalty and of the bare loss that touch at the minimum.
// With all, it has their other contours too.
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
	add(contours.AxisLines, theme.Fade(theme.Highlight(), 0.55), 1.2, 0)
	if all {
		add(contours.BareLines.Others, theme.Fade(theme.Highlight(), 0.6), 1.3, 0)
		add(contours.PenaltyLines.Others, theme.Fade(theme.Penalty(), 0.6), 1.3, 0)
	}
	add(contours.BareLines.Touching, theme.Highlight(), 3.4, 0.6)
	add(contours.PenaltyLines.Touching, theme.Penalty(), 3.8, 0.6)
	return ribbons
}

// DrawPenaltyKey names the contours of [PenaltyRibbons], and marks the minima with the penalty and without it.
// It keeps off the whole of some paths.
func DrawPenaltyKey(c *Context, paths []int) {
	contours := c.Mesh.Penalty()
	c.markMinimum(contours.Minimum, theme.Penalty())
	c.markMinimum(contours.BareMinimum, theme.Highlight())
	avoided := pixelsOfPaths(c, paths)
	for _, line := range [][][2]mgl32.Vec4{contours.Penalty.Touching, contours.Bare.Touching, contours.Axes} {
		avoided = append(avoided, c.pixelsOf(line)...)
	}
	c.nameContour(contours.Penalty, theme.Penalty(), "penalty", avoided)
	c.nameContour(contours.Bare, theme.Highlight(), "loss alone", avoided)
}

// markMinimum does nothing if there is none, or if a ball is on it.
func (c *Context) markMinimum(minimum *plot.Point, colour color.NRGBA) {
	if minimum == nil {
		return
	}
	spot, u := c.spot(c.onSurface(minimum.X, minimum.Y)), c.Pen.Unit
	if spot.Shown && c.Placer.Claim(draw.Around(spot.At, mgl32.Vec2{8 * u, 8 * u})) {
		c.Pen.Mark(spot, 4.5*u, colour)
	}
}

// nameContour puts a name just outside the contour through the minimum, or else beside any other, as far from the
// minimum as there is room in the plot.
func (c *Context) nameContour(lines plot.Isolines, colour color.NRGBA, text string, avoided []mgl32.Vec2) {
	const mostPlaces = 48
	segments := lines.Touching
	if len(segments) == 0 {
		segments = lines.Others
	}
	size, gap := c.tagSize(text), 5*c.Pen.Unit
	centre := c.spot(c.onSurface(lines.Centre.X, lines.Centre.Y)).At
	var cards []draw.Rect
	for i := 0; i < len(segments); i += 1 + len(segments)/mostPlaces {
		position := segments[i][0].Vec3()
		spot := c.spot(position)
		if !spot.Shown || spot.Hidden || spot.At == centre {
			continue
		}
		outwards := spot.At.Sub(centre).Normalize()
		reach := (mgl32.Abs(outwards[0])*size[0]+mgl32.Abs(outwards[1])*size[1])/2 + 2*gap
		card := draw.Around(spot.At.Add(outwards.Mul(reach)), size)
		padded := card.Inset(-gap, -gap)
		if c.overPlot(padded, position[2]) && !slices.ContainsFunc(avoided, padded.Contains) {
			cards = append(cards, card)
		}
	}
	if m := c.Mesh.Penalty().Minimum; m != nil {
		from := c.spot(c.onSurface(m.X, m.Y)).At
		apart := func(card draw.Rect) float32 { return card.Centre().Sub(from).Len() }
		slices.SortStableFunc(cards, func(a, b draw.Rect) int { return cmp.Compare(apart(b), apart(a)) })
	}
	c.placeTag(cards, colour, text)
}
