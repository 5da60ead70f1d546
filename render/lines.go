package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
)

// segments is uploaded lines.
type segments struct {
	ends texelArray
	// starts has the time at which a growing line reaches each segment.
	starts []float32
}

func newSegments(lines *picture.Lines) segments {
	starts := make([]float32, len(lines.Segments))
	values := make([]float32, 0, 8*len(lines.Segments))
	for i, segment := range lines.Segments {
		values = append(values, segment[0][:]...)
		values = append(values, segment[1][:]...)
		starts[i] = segment[0][3]
	}
	return segments{ends: newTexelArray(values), starts: starts}
}

func (s segments) release() { s.ends.release() }

// lineRenderer draws lines in the box.
type lineRenderer struct {
	// plain draws grids, and ranks the pixels of the ribbons that ribbon then paints.
	plain, ribbon *program
	quads         *quads
	segments      cache[*picture.Lines, segments]
	// farthest is a depth texture that hides nothing.
	farthest uint32
}

func newLineRenderer(p *programs, q *quads) *lineRenderer {
	return &lineRenderer{
		plain:    p.plainLine,
		ribbon:   p.line,
		quads:    q,
		segments: newCache(newSegments),
		farthest: newFarthestDepth(),
	}
}

func (l *lineRenderer) release() { gl.DeleteTexture(l.farthest) }

// retain frees the lines that none of the surfaces uses.
func (l *lineRenderer) retain(surfaces []picture.Surface) {
	for i := range surfaces {
		for _, wall := range surfaces[i].Backdrop.Walls {
			l.segments.keep(wall.Grid)
		}
		for _, ribbon := range surfaces[i].Ribbons {
			l.segments.keep(ribbon.Lines)
		}
	}
	l.segments.sweep()
}

// drawPlain paints lines in the bound target, at the farthest depth.
func (l *lineRenderer) drawPlain(view camera.View, lines *picture.Lines, paint color.NRGBA, width float32) {
	beginOverMesh(l.plain, view, l.farthest)
	ribbon := picture.Ribbon{Lines: lines, Until: math.MaxFloat32, Core: paint, Width: width}
	l.draw(l.plain, ribbon, mgl32.Vec2{1, 0})
	gl.Disable(gl.BLEND)
}

// drawRibbons draws each ribbon over those before it, into a bound area whose depth is freshly cleared.
// What the depth texture occluders hides is drawn in faint dashes.
//
// A ribbon's segments overlap, and blending a pixel twice would roughen its
// edges and blotch its faint parts. So the area's depth ranks the segments by their
// distance from each pixel, and a second pass lets only the nearest one paint.
func (l *lineRenderer) drawRibbons(view camera.View, ribbons []picture.Ribbon, occluders uint32) {
	const ranks = 512 // as in segment.glsl and line.vert
	beginOverMesh(l.plain, view, occluders)
	beginOverMesh(l.ribbon, view, occluders)
	gl.Enable(gl.DEPTH_TEST)
	rank := 1 / float32(ranks*len(ribbons)+1)
	for i, ribbon := range ribbons {
		nearest := float32(ranks * (len(ribbons) - 1 - i))
		gl.ColorMask(false, false, false, false)
		l.draw(l.plain, ribbon, mgl32.Vec2{(nearest + 0.5) * rank, rank})
		gl.ColorMask(true, true, true, true)
		l.draw(l.ribbon, ribbon, mgl32.Vec2{nearest * rank, rank})
	}
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
}

// draw draws as much of a ribbon as has grown. Layer gives the depth of rank 0, and that from one rank to the next.
func (l *lineRenderer) draw(p *program, ribbon picture.Ribbon, layer mgl32.Vec2) {
	gl.ActiveTexture(gl.TEXTURE0) // since an upload binds its texture to the active unit
	uploaded := l.segments.get(ribbon.Lines)
	p.use()
	p.setVec2("layer", layer)
	p.setTexture("segments", 0, uint32(uploaded.ends))
	p.setFloat("until", ribbon.Until)
	p.setFloat("radius", ribbon.Width/2)
	p.setFloat("outlineWidth", ribbon.OutlineWidth)
	p.setVec4("core", premultiplied(ribbon.Core))
	p.setVec4("outline", premultiplied(ribbon.Outline))
	p.setVec2("growth", mgl32.Vec2{ribbon.Growth.From, max(ribbon.Growth.Most, 1)})
	p.setFloat("blur", ribbon.Blur)
	p.setFloat("slack", ribbon.Slack)
	p.setFloat("hiddenOpacity", ribbon.HiddenOpacity)
	thread, gapOpacity := ribbon.Core, float32(0.15)
	if ribbon.Thread != (color.NRGBA{}) {
		thread, gapOpacity = ribbon.Thread, 1
	}
	p.setVec4("thread", premultiplied(thread))
	p.setFloat("gapOpacity", gapOpacity)
	p.setFloat("shadowOpacity", ribbon.Shadow)
	p.setFloat("shadowReach", 2.6*ribbon.Shadow)
	begun, _ := slices.BinarySearch(uploaded.starts, ribbon.Until)
	l.quads.draw(begun)
}
