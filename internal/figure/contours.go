package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// contourLabel is a place on a contour, in the box.
type contourLabel struct {
	at    mgl32.Vec3
	value float64
	// merit is high where the line runs level across the map, with room on both sides.
	merit float32
}

// placeContourLabels spreads labels over the map and clear of the paths, the ticks' contours first.
func placeContourLabels(t *plot.Terrain, trails []trail) (labels []contourLabel) {
	type cell [2]int
	cellOf := func(x, y float32) cell { return cell{int((x + 2) * 16), int((y + 2) * 28)} }
	crossed := map[cell]bool{}
	for _, trail := range trails {
		for _, segment := range trail.Segments {
			crossed[cellOf(segment[0][0], segment[0][1])] = true
		}
	}
	free := func(l contourLabel) bool {
		for i := range 15 {
			if own := cellOf(l.at[0], l.at[1]); crossed[cell{own[0] + i%3 - 1, own[1] + i/3 - 2}] {
				return false
			}
		}
		return !slices.ContainsFunc(labels, func(other contourLabel) bool {
			apart := other.at.Sub(l.at).Vec2().Len()
			return apart < 0.24 || other.value == l.value && apart < 1.1
		})
	}
	values := t.Z.ContourValues()
	offTick := func(value float64) float64 {
		if slices.ContainsFunc(t.Z.Ticks(), func(tick float64) bool { return math.Abs(t.Z.Fraction(tick)-t.Z.Fraction(value)) < 1e-6 }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(values, func(a, b float64) int { return cmp.Compare(offTick(a), offTick(b)) })
	for _, value := range values {
		for _, candidate := range crossings(t, value) {
			if free(candidate) && (offTick(value) == 0 || candidate.merit > 0.035) {
				labels = append(labels, candidate)
			}
		}
	}
	return labels
}

// crossings is places along a contour, the best for a label first.
func crossings(t *plot.Terrain, value float64) (found []contourLabel) {
	const side, half = 48, 0.9 / 48
	count := len(t.Z.ContourValues())
	height := float32(t.Z.Fraction(value)) * plot.BoxHeight
	above := func(at mgl32.Vec2) float32 { return t.Foot(at.Vec3(0))[2] - height }
	for i := range 2 * side * side {
		var stride mgl32.Vec2
		stride[i%2] = 2 * half
		from := mgl32.Vec2{float32(i/2%side)*2*half - 0.9, float32(i/2/side)*2*half - 0.9}
		if a, b := above(from), above(from.Add(stride)); a*b < 0 {
			at := from.Add(stride.Mul(a / (a - b)))
			slope := mgl32.Vec2{above(at.Add(mgl32.Vec2{half})) - above(at.Sub(mgl32.Vec2{half})), above(at.Add(mgl32.Vec2{0, half})) - above(at.Sub(mgl32.Vec2{0, half}))}.Mul(0.5 / half)
			// The label has to fit between this contour and the next, and a plateau's contour is not drawn.
			spacing := plot.BoxHeight / float32(count) / slope.Len()
			whole := above(at.Add(mgl32.Vec2{0.06})) + above(at.Sub(mgl32.Vec2{0.06})) // which is NaN beside a hole
			if room := spacing / (1 + 1.2*mgl32.Abs(slope[0])/slope.Len()); room > 0.012 && spacing < 1 && !math.IsNaN(float64(whole)) && mgl32.Abs(above(at)) < 0.002 {
				found = append(found, contourLabel{at.Vec3(height), value, min(room, 0.09) - 0.002*at.Len()})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b contourLabel) int { return cmp.Compare(b.merit, a.merit) })
	return found
}

// drawContourLabels writes the heights on a map's contours.
func (p *Painter) drawContourLabels(view camera.View, room *labeller) {
	f, v := p.figure, p.view
	if view.Parallel < 1 || f.basins.shown != nil || !p.shows(scene.PartContours) {
		return
	}
	if v.labelled != f.ground.serial {
		v.labels, v.labelled = placeContourLabels(f.Terrain, v.trails), f.ground.serial
	}
	font, colours := p.font(canvas.Sans, 12.5), theme.MapNamed(f.Scene.Picture.Colours)
	for _, label := range v.labels {
		text := notation.Significant(label.value, 12)
		if !f.Terrain.Z.InSteps() {
			text = valueText(f.Terrain.Z, label.value, 0)
		}
		at, _ := view.Project(label.at)
		level, ink := label.at[2]/plot.BoxHeight, theme.Highlight()
		if level > 0.55 {
			ink = theme.PathOutline()
		}
		if r := canvas.Around(at, mgl32.Vec2{p.Canvas.Width(font, text) + 0.4*font.Size, 1.05 * font.Size}); room.claim(r) {
			p.Canvas.Fill(r, colours.At(level), 0.5*font.Size)
			p.Canvas.Label(font, at, canvas.Centre, ink, text)
		}
	}
}
