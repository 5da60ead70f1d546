// Package canvas pairs a [draw.Canvas] with the Dear ImGui context that the window's controls use.
//
// Deprecated: use package draw, and render.ListRenderer.
package canvas

import (
	"image"
	"image/color"
	"unsafe"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/render"
)

type (
	Rect   = draw.Rect
	Font   = draw.Font
	Face   = draw.Face
	Fonts  = draw.Fonts
	Block  = draw.Block
	Circle = draw.Circle
)

const (
	Sans, Bold, Roman, Italic = draw.Sans, draw.Bold, draw.Roman, draw.Italic
	Left, Centre, Right       = draw.Left, draw.Centre, draw.Right
)

func XYWH(x, y, width, height float32) Rect { return draw.XYWH(x, y, width, height) }
func Around(centre, size mgl32.Vec2) Rect   { return draw.Around(centre, size) }
func NewFonts(extra []byte) (*Fonts, error) { return draw.NewFonts(extra) }

// Canvas is one ImGui context. Between Begin and End it is the current one.
type Canvas struct {
	*draw.Canvas
	OnText func(text string, bounds Rect)

	context, outer *imgui.Context
	font           *imgui.Font
	renderer       *render.ListRenderer
	size           image.Point
}

// New needs a current GL context.
func New(fonts *Fonts) (*Canvas, error) {
	c := &Canvas{Canvas: draw.NewCanvas(fonts), context: imgui.CreateContext(), renderer: render.NewListRenderer()}
	io := c.IO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false)
	io.SetConfigMacOSXBehaviors(false)
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	file := dejavusans.TTF
	c.font = io.Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&file[0])), int32(len(file)), 0, config, nil)
	opengl3.InitV("#version 410 core")
	return c, nil
}

func (c *Canvas) Release() {
	io := c.IO()
	opengl3.DestroyDeviceObjects()
	io.SetBackendRendererUserData(0)
	imgui.DestroyContextV(c.context)
	c.renderer.Release()
}

func (c *Canvas) IO() *imgui.IO {
	imgui.SetCurrentContext(c.context)
	return imgui.CurrentIO()
}

func (c *Canvas) Begin(size image.Point) {
	c.outer, c.size = imgui.CurrentContext(), size
	c.IO().SetDisplaySize(imgui.NewVec2(float32(size.X), float32(size.Y)))
	imgui.NewFrame()
	c.Reset()
}

// End draws all since Begin over the bound GL target.
func (c *Canvas) End() {
	c.Paint(image.Rectangle{Max: c.size})
	imgui.Render()
	if data := imgui.CurrentDrawData(); data.TotalVtxCount() > 0 {
		opengl3.NewFrame()
		opengl3.RenderDrawData(data)
	}
}

func (c *Canvas) Discard() {
	imgui.EndFrame()
	imgui.SetCurrentContext(c.outer)
}

// Paint draws a part of the picture over the bound GL target.
func (c *Canvas) Paint(part image.Rectangle) {
	if err := c.renderer.DrawBound(c.List(), part); err != nil {
		panic(err)
	}
	if c.OnText != nil {
		for _, text := range c.List().Texts() {
			c.OnText(text.Text, text.Bounds)
		}
	}
}

func (c *Canvas) Turned(at, direction mgl32.Vec2, paint func(origin mgl32.Vec2)) {
	c.Canvas.Turned(at, direction, func() { paint(mgl32.Vec2{}) })
}

func (c *Canvas) Fitting(f Font, text string, value float64, width float32) string {
	return typeset.Fitting(c.Fonts, f, text, value, width)
}

func vec(v mgl32.Vec2) imgui.Vec2 { return imgui.NewVec2(v[0], v[1]) }

func packed(c color.NRGBA) uint32 {
	return uint32(c.A)<<24 | uint32(c.B)<<16 | uint32(c.G)<<8 | uint32(c.R)
}
