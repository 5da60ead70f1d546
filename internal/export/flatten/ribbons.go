package flatten

import (
	"image/color"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// ribbon paints the hidden parts of a ribbon, and over them the rest. All of that's outline lies under all of its
// core, so that it merges where it crosses itself.
func ribbon(s *sight, light light, r picture.Ribbon) draw.List {
	probeAt := func(point mgl32.Vec3) probe {
		return s.probe(point, r.Width/2*r.Growth.At(s.project(point).scale), r.Slack)
	}
	var seen, hidden []piece
	for _, p := range trace(s, r.Lines, r.Until, r.Growth, probeAt) {
		if p.seen {
			seen = append(seen, p)
		} else {
			hidden = append(hidden, p)
		}
	}
	var list draw.List
	if r.HiddenOpacity > 0 {
		for _, group := range byGrowth(hidden) {
			list = append(list, thread(r, group)...)
		}
	}
	groups, core := byGrowth(seen), r.Core
	for i, g := range groups {
		groups[i].pieces = showing(g.pieces, g.radius(r)-r.OutlineWidth)
	}
	if r.OutlineWidth > 0 {
		for _, g := range groups {
			list = append(list, g.stroke(draw.Circle{Radius: g.radius(r), Paint: r.Outline})...)
		}
		core = replacing(r.Outline, r.Core)
	}
	for _, g := range groups {
		shade := light.tube(core, g.radius(r)-r.OutlineWidth, tubeBody(g.growth), 0)
		list = append(list, g.stroke(shade)...)
	}
	for layer := 1; layer < tubeLayers; layer++ {
		for _, g := range groups {
			if body := tubeBody(g.growth); body > 0 {
				list = append(list, g.stroke(light.tube(core, g.radius(r)-r.OutlineWidth, body, layer))...)
			}
		}
	}
	return list
}

// tubeBody runs from 0 for a flat ribbon to 1 for a lit tube, as in line.frag.
func tubeBody(growth float32) float32 { return mgl32.Clamp(2.2*(growth-1.15), 0, 1) }

// becomesTube reports whether a ribbon comes near enough for that.
func becomesTube(s *sight, r picture.Ribbon) bool {
	return slices.ContainsFunc(r.Lines.Segments, func(segment [2]mgl32.Vec4) bool {
		scale := max(s.project(segment[0].Vec3()).scale, s.project(segment[1].Vec3()).scale)
		return scale > 0 && tubeBody(r.Growth.At(scale)) > 0
	})
}

// replacing returns the paint that looks like another when it lies over a third, as nearly as any can.
func replacing(under, wanted color.NRGBA) color.NRGBA {
	if wanted.A == 255 || wanted.A <= under.A {
		return wanted
	}
	underAlpha, wantedAlpha := float32(under.A)/255, float32(wanted.A)/255
	alpha := (wantedAlpha - underAlpha) / (1 - underAlpha)
	channel := func(under, wanted uint8) uint8 {
		return toByte((float32(wanted)*wantedAlpha - float32(under)*underAlpha*(1-alpha)) / alpha)
	}
	return color.NRGBA{
		R: channel(under.R, wanted.R), G: channel(under.G, wanted.G), B: channel(under.B, wanted.B),
		A: toByte(255 * alpha),
	}
}

func toByte(value float32) uint8 { return uint8(mgl32.Clamp(value+0.5, 0, 255)) }

// group is pieces that have one width.
type group struct {
	growth float32
	pieces []piece
}

// byGrowth puts the farthest group first.
func byGrowth(pieces []piece) (groups []group) {
	grouped := map[float32][]piece{}
	for _, p := range pieces {
		grouped[p.growth()] = append(grouped[p.growth()], p)
	}
	for _, growth := range slices.Sorted(maps.Keys(grouped)) {
		groups = append(groups, group{growth, grouped[growth]})
	}
	return groups
}

func (g group) radius(r picture.Ribbon) float32 { return g.growth * r.Width / 2 }

// stroke sweeps a disc along the pieces, from which its centre is an offset. An end is round unless it is cut.
func (g group) stroke(disc draw.Circle) (list draw.List) {
	var round, square draw.Path
	for _, p := range g.pieces {
		points := make([]mgl32.Vec2, len(p.points))
		for i, point := range p.points {
			points[i] = point.Add(disc.Centre)
		}
		if p.cut == [2]bool{} {
			round = append(round, draw.Contour{Points: points})
			continue
		}
		square = append(square, draw.Contour{Points: points})
		for i, end := range [2]mgl32.Vec2{points[0], points[len(points)-1]} {
			if !p.cut[i] {
				round = append(round, draw.Contour{Points: []mgl32.Vec2{end, end}})
			}
		}
	}
	stroke := draw.Stroke{Paint: disc.Paint, Width: 2 * disc.Radius, RoundJoins: true}
	if stroke.Shape = square; len(square) > 0 {
		list = append(list, stroke)
	}
	stroke.RoundCaps = true
	if stroke.Shape = round; len(round) > 0 {
		list = append(list, stroke)
	}
	return list
}

// thread paints hidden pieces as line.frag does: thin, and fainter as the camera nears.
func thread(r picture.Ribbon, g group) draw.List {
	const widthShare, gapOpacity = 0.45, 0.15
	var path draw.Path
	for _, p := range showing(g.pieces, widthShare*r.Width/2) {
		path = append(path, draw.Contour{Points: p.points})
	}
	opacity := r.HiddenOpacity / g.growth
	line := draw.Stroke{Shape: path, Width: widthShare * r.Width, RoundJoins: true}
	if r.Thread != (color.NRGBA{}) {
		line.Paint = theme.Fade(r.Thread, opacity)
		return draw.List{line}
	}
	line.Paint = theme.Fade(r.Core, gapOpacity*opacity)
	dashes := line
	dashes.Paint = replacing(line.Paint, theme.Fade(r.Core, opacity))
	period := 3.5 * g.radius(r)
	dashes.Dashes = []float32{0.56 * period, 0.44 * period}
	return draw.List{line, dashes}
}
