package overlay

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// PenaltyRibbons returns the axes, and the contours of the penalty and of the bare loss that touch at the minimum.
// With all, it has their other contours too.
func PenaltyRibbons(c *Context, all bool) (ribbons []picture.Ribbon) {
	t, u := c.Pen.Theme, c.Pen.Unit
	add := func(lines *picture.Lines, style theme.Style, opacity, width, casing float32) {
		if t.Patterned { // whose black is bolder, and whose greys would be lost
			opacity, width = 1, max(0.62*width, 1.2)
		}
		if len(lines.Segments) == 0 {
			return
		}
		ribbons = append(ribbons, picture.Ribbon{
			Lines:        c.dashedContour(lines, style.DashesFor(max(width, 1.6)*u)),
			Until:        1,
			Core:         theme.Fade(style.Line, opacity),
			Outline:      theme.Fade(style.Casing, 0.6),
			Width:        (width + 2*casing) * u,
			OutlineWidth: casing * u,
			Slack:        drapedSlack,
		})
	}
	contours := c.Mesh.Penalty()
	add(contours.AxisLines, t.Plain(), 0.55, 1.2, 0)
	if all {
		add(contours.BareLines.Others, t.Plain(), 0.6, 1.3, 0)
		add(contours.PenaltyLines.Others, t.Penalty(), 0.6, 1.3, 0)
	}
	add(contours.BareLines.Touching, t.Plain(), 1, 3.4, 0.6)
	add(contours.PenaltyLines.Touching, t.Penalty(), 1, 3.8, 0.6)
	return ribbons
}

// penaltyDashes keeps the dashes of some contours in one view.
type penaltyDashes struct {
	view  camera.View
	unit  float32
	lines map[*picture.Lines]*picture.Lines
}

func (c *Context) dashedContour(lines *picture.Lines, dashes []float32) *picture.Lines {
	if dashes == nil {
		return lines
	}
	cache := &c.cache().penalty
	if cache.view != c.View || cache.unit != c.Pen.Unit {
		*cache = penaltyDashes{c.View, c.Pen.Unit, map[*picture.Lines]*picture.Lines{}}
	}
	if cache.lines[lines] == nil {
		cache.lines[lines] = dashed(chained(lines), c.View, dashes)
	}
	return cache.lines[lines]
}

// DrawPenaltyKey names the contours of [PenaltyRibbons], and marks the minima with the penalty and without it.
// It keeps off the whole of some paths.
func DrawPenaltyKey(c *Context, paths []int) {
	contours, t := c.Mesh.Penalty(), c.Pen.Theme
	c.markMinimum(contours.Minimum, t.Penalty().Fill)
	c.markMinimum(contours.BareMinimum, t.Plain().Fill)
	avoided := pixelsOfPaths(c, paths)
	for _, line := range [][][2]mgl32.Vec4{contours.Penalty.Touching, contours.Bare.Touching, contours.Axes} {
		avoided = append(avoided, c.pixelsOf(line)...)
	}
	c.nameContour(contours.Penalty, t.Penalty().Line, "penalty", avoided)
	c.nameContour(contours.Bare, t.Plain().Line, "loss alone", avoided)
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
