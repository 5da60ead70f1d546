package overlay

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// contourLabel is a place on a contour, in the box.
type contourLabel struct {
	at    mgl32.Vec3
	value float64
	// merit is high where the line runs level across the map, with room on both sides.
	merit float32
}

// DrawContourLabels writes the heights on the contours of a whole map, which is a parallel view from the top.
// Those are at round heights, unless some have been chosen.
func DrawContourLabels(c *Context, colours theme.Map, chosen []float64) {
	if c.View.Parallel < 1 {
		return
	}
	if chosen != nil {
		drawChosenLabels(c, colours, chosen)
		return
	}
	cache := c.cache()
	if !cache.contoursLabelled {
		cache.contourLabels = placeContourLabels(c.terrain(), c.Plot.Trails)
		cache.contoursLabelled = true
	}
	apart := c.Pen.Either(0, 62) * c.Pen.Unit // since a page's type is large beside its map
	var drawn []mgl32.Vec2
	for _, label := range cache.contourLabels {
		at, _ := c.View.Project(label.at)
		crowded := slices.ContainsFunc(drawn, func(other mgl32.Vec2) bool { return other.Sub(at).Len() < apart })
		if !crowded && drawContourLabel(c, colours, label, contourText(c.Plot.Box.Z, label.value)) {
			drawn = append(drawn, at)
		}
	}
}

// drawContourLabel reports whether there was room.
func drawContourLabel(c *Context, colours theme.Map, label contourLabel, text string) bool {
	p := c.Pen
	font := p.Font(draw.Sans, p.Either(12.5, pen.LeastType))
	at, _ := c.View.Project(label.at)
	place := draw.Around(at, mgl32.Vec2{p.Width(font, text) + 0.4*font.Size, 1.05 * font.Size})
	if !c.Placer.Claim(place) {
		return false
	}
	ground, ink := ContourColours(colours, label.at[2]/plot.BoxHeight)
	p.Fill(place, ground, 0.5*font.Size)
	p.Label(font, at, draw.Centre, ink, text)
	return true
}

// ContourColours returns the colour of a level, and one for words on that.
func ContourColours(colours theme.Map, level float32) (ground, ink color.NRGBA) {
	return colours.At(level), colours.InkAt(level, 0.55)
}

func contourText(scale plot.Scale, value float64) string {
	if scale.InSteps() {
		return notation.Significant(value, 12)
	}
	return axes.TickText(scale, value)
}

// ampleMerit is that of a place with room for a label that could be done without.
const ampleMerit = 0.035

// roundGap is the height in the box between two contours at round values.
func roundGap(t *plot.Terrain) float32 { return plot.BoxHeight / float32(len(t.Z.ContourValues())) }

// placeContourLabels spreads labels over the map and clear of the paths, the ticks' contours first.
// The other contours get one only where there is ample room.
func placeContourLabels(t *plot.Terrain, trails []content.Trail) (labels []contourLabel) {
	crossed, grid := crossedCells(trails), newSearchGrid(t)
	place := func(value float64, leastMerit float32) {
		for _, candidate := range grid.candidates(value, roundGap(t)) {
			if candidate.merit > leastMerit && !crossed.near(candidate.at) &&
				!slices.ContainsFunc(labels, candidate.crowds) {
				labels = append(labels, candidate)
			}
		}
	}
	var offTicks []float64
	for _, value := range t.Z.ContourValues() {
		isValue := func(tick float64) bool { return math.Abs(t.Z.Fraction(tick)-t.Z.Fraction(value)) < 1e-6 }
		if slices.ContainsFunc(t.Z.Ticks(), isValue) {
			place(value, -math.MaxFloat32)
		} else {
			offTicks = append(offTicks, value)
		}
	}
	for _, value := range offTicks {
		place(value, ampleMerit)
	}
	return labels
}

// crowds reports whether two labels are too near each other. Those of one height keep further apart.
func (l contourLabel) crowds(other contourLabel) bool {
	apart := other.at.Sub(l.at).Vec2().Len()
	return apart < 0.24 || other.value == l.value && apart < 1.1
}

// cellSet is some cells of a grid over the map. A label covers about three by five of them.
type cellSet map[[2]int]bool

func cellOf(x, y float32) [2]int { return [2]int{int((x + 2) * 16), int((y + 2) * 28)} }

func crossedCells(trails []content.Trail) cellSet {
	crossed := cellSet{}
	for _, trail := range trails {
		for _, segment := range trail.Segments {
			crossed[cellOf(segment[0][0], segment[0][1])] = true
		}
	}
	return crossed
}

// near reports whether a label at a position would cover any of the cells.
func (s cellSet) near(position mgl32.Vec3) bool {
	own := cellOf(position[0], position[1])
	for dy := -2; dy <= 2; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if s[[2]int{own[0] + dx, own[1] + dy}] {
				return true
			}
		}
	}
	return false
}

// Candidates are sought along the sides of a grid's cells, over all but the margin of the map.
const (
	searchCells  = 48
	searchReach  = 0.9
	searchMargin = 0.099
	halfCell     = searchReach / searchCells
)

// contour is one level of a terrain.
type contour struct {
	terrain *plot.Terrain
	// height is in the box, and gap is that between two contours.
	height, gap float32
	// roundGap is the measure of a plateau.
	roundGap float32
}

// above is how far the surface is over the contour.
func (c contour) above(at mgl32.Vec2) float32 { return c.terrain.Foot(at.Vec3(0))[2] - c.height }

// searchGrid is a terrain's heights at the corners of the cells, which all its contours share.
type searchGrid struct {
	terrain *plot.Terrain
	heights [searchCells + 1][searchCells + 1]float32
}

func searchCorner(column, row int) mgl32.Vec2 {
	return mgl32.Vec2{float32(column)*2*halfCell - searchReach, float32(row)*2*halfCell - searchReach}
}

func newSearchGrid(t *plot.Terrain) *searchGrid {
	g := &searchGrid{terrain: t}
	for row := range g.heights {
		for column := range g.heights[row] {
			g.heights[row][column] = t.Foot(searchCorner(column, row).Vec3(0))[2]
		}
	}
	return g
}

// candidates returns places along a contour, the best for a label first.
func (g *searchGrid) candidates(value float64, gap float32) (found []contourLabel) {
	t := g.terrain
	c := contour{terrain: t, height: float32(t.Z.Fraction(value)) * plot.BoxHeight, gap: gap, roundGap: roundGap(t)}
	reach := t.Half.Sub(mgl32.Vec2{searchMargin, searchMargin})
	for cell := range searchCells * searchCells {
		column, row := cell%searchCells, cell/searchCells
		from := searchCorner(column, row)
		if mgl32.Abs(from[0]) > reach[0] || mgl32.Abs(from[1]) > reach[1] {
			continue
		}
		for _, step := range [2]image.Point{{1, 0}, {0, 1}} {
			first, second := g.heights[row][column]-c.height, g.heights[row+step.Y][column+step.X]-c.height
			if !(first*second < 0) {
				continue
			}
			side := searchCorner(column+step.X, row+step.Y).Sub(from)
			at := from.Add(side.Mul(first / (first - second)))
			if room, suitable := c.roomAt(at); suitable {
				found = append(found, contourLabel{at.Vec3(c.height), value, min(room, 0.09) - 0.002*at.Len()})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b contourLabel) int { return cmp.Compare(b.merit, a.merit) })
	return found
}

// roomAt returns the room for a label between this contour and the next. A place is unsuitable if that is too little,
// on a plateau, whose contour is not drawn, beside a hole, or off the contour, as on a cliff.
func (c contour) roomAt(at mgl32.Vec2) (room float32, suitable bool) {
	rise := func(step mgl32.Vec2) float32 { return c.above(at.Add(step)) - c.above(at.Sub(step)) }
	slope := mgl32.Vec2{rise(mgl32.Vec2{halfCell, 0}), rise(mgl32.Vec2{0, halfCell})}.Mul(0.5 / halfCell)
	spacing := c.gap / slope.Len()
	room = spacing / (1 + 1.2*mgl32.Abs(slope[0])/slope.Len())
	besideHole := math.IsNaN(float64(rise(mgl32.Vec2{0.06, 0})))
	onPlateau := slope.Len() <= min(c.gap, c.roundGap)
	return room, room > 0.012 && !onPlateau && !besideHole && mgl32.Abs(c.above(at)) < 0.002
}
