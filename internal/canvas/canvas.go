// Package canvas draws text and flat shapes through Dear ImGui, in output pixels.
package canvas

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
	"errorscape/render"
)

// Canvas is one ImGui context. Between Begin and End it is the current one, so
// ImGui's widgets may be used as well.
type Canvas struct {
	// OnText, if set, is told of every piece of text drawn and the room that it takes.
	OnText func(text string, bounds Rect)
	Fonts  *Fonts

	// outer is the context that was current when the picture was begun.
	context, outer *imgui.Context
	list           *imgui.DrawList
	faces          [faceCount]face
	atlas          *imgui.FontAtlas
	// newAtlases is those of this frame's text that have no texture yet. An atlas is replaced as it fills up.
	newAtlases []*imgui.TextureData
}

// New needs a current GL context.
func New(fonts *Fonts) (*Canvas, error) {
	c := &Canvas{Fonts: fonts, context: imgui.CreateContext()}
	io := c.IO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false) // which would need frames while nothing else does
	io.SetConfigMacOSXBehaviors(false)      // the window hands Cmd over as Ctrl
	c.atlas = io.Fonts()
	c.loadFaces(c.atlas)
	if !opengl3.InitV("#version 410 core") {
		imgui.DestroyContextV(c.context)
		return nil, errors.New("cannot start Dear ImGui's OpenGL renderer")
	}
	return c, nil
}

// Release frees the canvas.
func (c *Canvas) Release() {
	// opengl3.Shutdown would also unload the GL functions, which other and later canvases go on calling.
	io := c.IO()
	opengl3.DestroyDeviceObjects()
	io.SetBackendRendererUserData(0)
	imgui.DestroyContextV(c.context)
}

// IO makes the canvas current, and returns the place to feed its input.
func (c *Canvas) IO() *imgui.IO {
	imgui.SetCurrentContext(c.context)
	return imgui.CurrentIO()
}

// Begin starts a picture.
func (c *Canvas) Begin(size image.Point) {
	c.outer = imgui.CurrentContext()
	c.IO().SetDisplaySize(imgui.NewVec2(float32(size.X), float32(size.Y)))
	imgui.NewFrame()
	c.list = imgui.BackgroundDrawList()
	// Lines from a texture have a ragged edge at fractional widths.
	c.list.SetFlags(c.list.Flags() &^ imgui.DrawListFlagsAntiAliasedLinesUseTex)
}

// End draws all since Begin over the bound GL target.
func (c *Canvas) End() {
	imgui.Render()
	c.paint(imgui.CurrentDrawData())
}

// Discard ends a picture that was begun only to measure its text, perhaps in the middle of another canvas's.
func (c *Canvas) Discard() {
	imgui.EndFrame()
	imgui.SetCurrentContext(c.outer)
}

// Paint ends the picture if need be, and draws a part of it over the bound GL target, which has that part's size.
func (c *Canvas) Paint(part image.Rectangle) {
	imgui.Render()
	data := imgui.CurrentDrawData()
	data.SetDisplayPos(imgui.NewVec2(float32(part.Min.X), float32(part.Min.Y)))
	data.SetDisplaySize(imgui.NewVec2(float32(part.Dx()), float32(part.Dy())))
	c.paint(data)
}

func (c *Canvas) paint(data *imgui.DrawData) {
	opengl3.NewFrame() // which links a program the first time, and so is spared a canvas that only measures
	// A glyph at the atlas's edge would smear when set between pixels, so that a picture
	// would depend on the text drawn before it. Only drawing makes a new atlas's texture.
	if len(c.newAtlases) > 0 {
		corner := data.DisplayPos()
		data.SetDisplayPos(imgui.NewVec2(-1e6, -1e6))
		opengl3.RenderDrawData(data)
		data.SetDisplayPos(corner)
		for _, atlas := range c.newAtlases {
			render.ClearBeyondEdges(uint32(atlas.TexID()))
		}
		c.newAtlases = nil
	}
	opengl3.RenderDrawData(data)
}

// Clipped keeps what draw draws inside r.
func (c *Canvas) Clipped(r Rect, draw func()) {
	c.list.PushClipRectV(vec(r.Min), vec(r.Max), true)
	draw()
	c.list.PopClipRect()
}

// Fill paints a rectangle with corners of a radius.
func (c *Canvas) Fill(r Rect, paint color.NRGBA, radius float32) {
	c.list.AddRectFilledV(vec(r.Min), vec(r.Max), packed(paint), radius, 0)
}

// Card paints a rounded rectangle with an edge.
func (c *Canvas) Card(r Rect, paint, edge color.NRGBA, radius, edgeWidth float32) {
	c.Fill(r, paint, radius)
	c.list.AddRectV(vec(r.Min), vec(r.Max), packed(edge), radius, 0, edgeWidth)
}

// Gradient paints a level or upright band that changes colour from one point to
// another, and reaches across from the line between them.
func (c *Canvas) Gradient(from, to, across mgl32.Vec2, first, last color.NRGBA) {
	second, fourth := packed(last), packed(first)
	if across[0] != 0 {
		second, fourth = fourth, second
	}
	c.list.AddRectFilledMultiColor(vec(from), vec(to.Add(across)), packed(first), second, packed(last), fourth)
}

// Disc paints a circle.
func (c *Canvas) Disc(centre mgl32.Vec2, radius float32, paint color.NRGBA) {
	c.list.AddCircleFilledV(vec(centre), radius, packed(paint), sides(radius))
}

// Ring strokes a circle.
func (c *Canvas) Ring(centre mgl32.Vec2, radius, width float32, paint color.NRGBA) {
	c.list.AddCircleV(vec(centre), radius, packed(paint), sides(radius), width)
}

// sides keeps a polygon within a sixteenth of a pixel of its circle.
func sides(radius float32) int32 {
	return int32(mgl32.Clamp(9*float32(math.Sqrt(float64(max(radius, 0)))), 10, 96))
}

// Circle is a place, a size and a colour.
type Circle struct {
	Centre mgl32.Vec2
	Radius float32
	Paint  color.NRGBA
}

// Blend paints a disc whose colour runs from that of its rim to that of a circle inside it. Its edge is not smoothed.
func (c *Canvas) Blend(outer, inner Circle) {
	// ImGui's disc has a fringe, whose inner and outer vertices take turns. That is stretched into the ring.
	first := len(c.vertices())
	c.list.AddCircleFilledV(imgui.Vec2{}, 100, packed(inner.Paint), sides(outer.Radius))
	for i, added := 0, c.vertices()[first:]; i < len(added); i++ {
		circle := [2]Circle{inner, outer}[i%2]
		added[i].at, added[i].paint = circle.Centre.Add(added[i].at.Normalize().Mul(circle.Radius)), packed(circle.Paint)
	}
}

// Line strokes an open line through the points.
func (c *Canvas) Line(paint color.NRGBA, width float32, points ...mgl32.Vec2) {
	c.trace(points)
	c.list.PathStrokeV(packed(paint), 0, width)
}

// Jagged strokes a line that may turn back on itself, where Line would grow spikes.
func (c *Canvas) Jagged(paint color.NRGBA, width float32, all ...mgl32.Vec2) {
	first, points := 0, make([]mgl32.Vec2, 0, len(all))
	polyline.Simplify(len(all), func(first, point, last int) float32 {
		const allowed = 0.1 // pixels
		distance, _ := polyline.FromChord(all[first].Vec3(0), all[point].Vec3(0), all[last].Vec3(0))
		return distance / allowed
	}, func(point int) { points = append(points, all[point]) })
	for i := 1; i+1 < len(points); i++ {
		if before, after := points[i].Sub(points[i-1]), points[i+1].Sub(points[i]); before.Dot(after) < 0.5*before.Len()*after.Len() {
			c.Line(paint, width, points[first:i+1]...)
			c.list.AddCircleFilledV(vec(points[i]), width/2, packed(paint), 8)
			first = i
		}
	}
	c.Line(paint, width, points[first:]...)
}

// Polygon paints a convex shape whose points run clockwise.
func (c *Canvas) Polygon(paint color.NRGBA, points ...mgl32.Vec2) {
	c.trace(points)
	c.list.PathFillConvex(packed(paint))
}

// Arrowhead paints a triangle with its tip at a point, along a unit direction.
func (c *Canvas) Arrowhead(tip, direction mgl32.Vec2, length float32, paint color.NRGBA) {
	base, side := tip.Sub(direction.Mul(length)), mgl32.Vec2{-direction[1], direction[0]}.Mul(0.45*length)
	c.Polygon(paint, tip, base.Add(side), base.Sub(side))
}

func (c *Canvas) trace(points []mgl32.Vec2) {
	for _, point := range points {
		c.list.PathLineTo(vec(point))
	}
}

func vec(v mgl32.Vec2) imgui.Vec2 { return imgui.NewVec2(v[0], v[1]) }

func packed(c color.NRGBA) uint32 {
	return uint32(c.A)<<24 | uint32(c.B)<<16 | uint32(c.G)<<8 | uint32(c.R)
}
