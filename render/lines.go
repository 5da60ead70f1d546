package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Lines is a set of segments.
type Lines struct {
	buffer floatBuffer
	starts []float32
}

// NewLines stores segments. The fourth number of each end is the time at which
// a growing line reaches it, and must not fall from one segment to the next.
func NewLines(segments [][2]mgl32.Vec4) *Lines {
	lines := &Lines{starts: make([]float32, len(segments))}
	values := make([]float32, 0, 8*len(segments))
	for i, segment := range segments {
		values = append(append(values, segment[0][:]...), segment[1][:]...)
		lines.starts[i] = segment[0][3]
	}
	lines.buffer = newFloatBuffer(gl.RGBA32F, values)
	return lines
}

// Release frees the lines, which may be nil.
func (l *Lines) Release() {
	if l != nil {
		l.buffer.release()
	}
}

// Ribbon is an outlined line, drawn as far as it has grown by the time Until.
type Ribbon struct {
	Lines         *Lines
	Until         float32
	Core, Outline color.NRGBA
	// Width includes the outline. Both are in pixels.
	Width, OutlineWidth float32
	// HiddenOpacity is that of a part behind the terrain.
	HiddenOpacity float32
}

// DrawLines paints plain lines over whatever the bound target holds.
func (r *Renderer) DrawLines(view camera.View, lines *Lines, paint color.NRGBA, width float32) {
	r.beginLines(view, r.farthest)
	r.drawRibbon(Ribbon{Lines: lines, Until: math.MaxFloat32, Core: paint, Outline: paint, Width: width})
	gl.Disable(gl.BLEND)
}

// DrawRibbons draws each ribbon over those before it, into a freshly cleared
// dst that has a copy of terrain at its top left. What terrain hides is drawn in faint dashes.
//
// A ribbon's segments overlap, and blending a pixel twice would roughen its
// edges and blotch its faint parts. So dst's depth ranks the segments by their
// distance from each pixel, and a second pass lets only the nearest one paint.
func (r *Renderer) DrawRibbons(dst, terrain *Target, view camera.View, ribbons []Ribbon) {
	const ranks = 512 // as in line.frag
	dst.bindArea(image.Rectangle{Max: terrain.size})
	r.beginLines(view, terrain.depth)
	gl.Enable(gl.DEPTH_TEST)
	rank := 1 / float32(ranks*len(ribbons)+1)
	for i, ribbon := range ribbons {
		nearest := float32(ranks * (len(ribbons) - 1 - i))
		// Clear paint spares a software renderer the compile that a colour mask would cost.
		ranking := ribbon
		ranking.Core, ranking.Outline = color.NRGBA{}, color.NRGBA{}
		r.line.setVec2("layer", mgl32.Vec2{(nearest + 0.5) * rank, rank})
		r.drawRibbon(ranking)
		r.line.setVec2("layer", mgl32.Vec2{nearest * rank, rank})
		r.drawRibbon(ribbon)
	}
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
}

func (r *Renderer) beginLines(view camera.View, occluders uint32) {
	p := r.line
	p.use()
	p.setMat4("view", view.Matrix())
	p.setVec2("viewport", view.Size)
	p.setVec3("eye", view.Eye())
	p.setFloat("focal", view.Focal())
	p.setTexture("occluders", 1, gl.TEXTURE_2D, occluders)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

func (r *Renderer) drawRibbon(ribbon Ribbon) {
	p := r.line
	p.setTexture("segments", 0, gl.TEXTURE_BUFFER, ribbon.Lines.buffer.texture)
	p.setFloat("hiddenOpacity", ribbon.HiddenOpacity)
	p.setFloat("until", ribbon.Until)
	p.setFloat("radius", ribbon.Width/2)
	p.setFloat("coreRadius", ribbon.Width/2-ribbon.OutlineWidth)
	p.setVec4("core", premultiplied(ribbon.Core))
	p.setVec4("outline", premultiplied(ribbon.Outline))
	begun, _ := slices.BinarySearch(ribbon.Lines.starts, ribbon.Until)
	r.drawQuads(begun)
}

// drawQuads gives each four vertices, so that the two that its triangles share are worked out once.
func (r *Renderer) drawQuads(count int) {
	if 6*count > int(r.quads.count) {
		indices := make([]uint32, 0, 12*count+1)
		for v := uint32(0); v < uint32(8*count); v += 4 {
			indices = append(indices, v, v+1, v+2, v+1, v+2, v+3)
		}
		r.quads.release()
		r.quads = newMesh(image.Point{}, indices)
	}
	if count > 0 {
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, r.quads.indices)
		gl.DrawElements(gl.TRIANGLES, int32(6*count), gl.UNSIGNED_INT, nil)
	}
}
