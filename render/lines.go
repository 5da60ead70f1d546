package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

// segments is uploaded lines.
type segments struct {
	ends floatBuffer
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
	return segments{ends: newFloatBuffer(gl.RGBA32F, values), starts: starts}
}

func (s segments) release() { s.ends.release() }

// lineRenderer draws lines in the box.
type lineRenderer struct {
	program  *program
	quads    *quads
	segments cache[*picture.Lines, segments]
	// farthest is a depth texture that hides nothing.
	farthest uint32
}

func newLineRenderer(p *program, q *quads) *lineRenderer {
	return &lineRenderer{program: p, quads: q, segments: newCache(newSegments), farthest: newFarthestDepth()}
}

func (l *lineRenderer) release() { gl.DeleteTextures(1, &l.farthest) }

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

// drawPlain paints lines over whatever the bound target holds.
func (l *lineRenderer) drawPlain(view camera.View, lines *picture.Lines, paint color.NRGBA, width float32) {
	beginOverMesh(l.program, view, l.farthest)
	l.program.setVec2("layer", mgl32.Vec2{1, 0}) // the farthest depth, so that a depth test leaves them behind the mesh
	ribbon := picture.Ribbon{Lines: lines, Until: math.MaxFloat32, Core: paint, Outline: paint, Width: width}
	l.paint(l.setRibbon(ribbon), ribbon)
	gl.Disable(gl.BLEND)
}

// drawRibbons draws each ribbon over those before it, into a bound area whose depth is freshly cleared.
// What the depth texture occluders hides is drawn in faint dashes.
//
// A ribbon's segments overlap, and blending a pixel twice would roughen its
// edges and blotch its faint parts. So the area's depth ranks the segments by their
// distance from each pixel, and a second pass lets only the nearest one paint.
func (l *lineRenderer) drawRibbons(view camera.View, ribbons []picture.Ribbon, occluders uint32) {
	const ranks = 512 // as in line.frag
	beginOverMesh(l.program, view, occluders)
	gl.Enable(gl.DEPTH_TEST)
	rank := 1 / float32(ranks*len(ribbons)+1)
	for i, ribbon := range ribbons {
		nearest := float32(ranks * (len(ribbons) - 1 - i))
		count := l.setRibbon(ribbon)
		l.program.setVec2("layer", mgl32.Vec2{(nearest + 0.5) * rank, rank})
		l.paint(count, picture.Ribbon{}) // clear paint spares a software renderer the compile of a colour mask
		l.program.setVec2("layer", mgl32.Vec2{nearest * rank, rank})
		l.paint(count, ribbon)
	}
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
}

// setRibbon sets all of a ribbon but its paints, and returns how many of its segments have begun.
func (l *lineRenderer) setRibbon(ribbon picture.Ribbon) (begun int) {
	uploaded := l.segments.get(ribbon.Lines)
	p := l.program
	p.setTexture("segments", 0, gl.TEXTURE_BUFFER, uploaded.ends.texture)
	p.setFloat("until", ribbon.Until)
	p.setFloat("radius", ribbon.Width/2)
	p.setFloat("outlineWidth", ribbon.OutlineWidth)
	p.setVec2("growth", mgl32.Vec2{ribbon.Growth.From, max(ribbon.Growth.Most, 1)})
	p.setFloat("blur", ribbon.Blur)
	p.setFloat("slack", ribbon.Slack)
	p.setFloat("hiddenOpacity", ribbon.HiddenOpacity)
	p.setFloat("shadowReach", 0)
	if ribbon.Shadow > 0 {
		p.setFloat("shadowReach", 2)
	}
	begun, _ = slices.BinarySearch(uploaded.starts, ribbon.Until)
	return begun
}

// paint draws so many segments of the ribbon that has been set, in another's paints.
func (l *lineRenderer) paint(count int, paints picture.Ribbon) {
	l.program.setVec4("core", premultiplied(paints.Core))
	l.program.setVec4("outline", premultiplied(paints.Outline))
	l.program.setFloat("shadowOpacity", paints.Shadow)
	l.quads.draw(count)
}
