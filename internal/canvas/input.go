package canvas

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
)

// TextBox edits one line of text in a rectangle of the current ImGui window. It paints no ground.
func (c *Canvas) TextBox(f Font, r Rect, text *string, ink, selection color.NRGBA) {
	colours := map[imgui.Col]uint32{imgui.ColFrameBg: 0, imgui.ColNavCursor: 0, imgui.ColText: packed(ink), imgui.ColInputTextCursor: packed(ink), imgui.ColTextSelectedBg: packed(selection)}
	for part, colour := range colours {
		imgui.PushStyleColorU32(part, colour)
	}
	height := max(f.Ascent()+f.Descent(), 1)
	imgui.PushFont(c.font, height)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.NewVec2(0.35*f.Size, max(r.H()-height, 0)/2))
	imgui.SetCursorScreenPos(vec(r.Min))
	imgui.SetNextItemWidth(r.W())
	imgui.InputTextWithHint("##text", "", text, imgui.InputTextFlagsAutoSelectAll, nil)
	imgui.PopStyleVar()
	imgui.PopFont()
	imgui.PopStyleColorV(int32(len(colours)))
}

// Scrolled shows content of a size through an area of the current ImGui window, with scroll
// bars of a width and a colour if it needs them. Draw is given the content's top left corner.
func (c *Canvas) Scrolled(name string, area Rect, size mgl32.Vec2, bar float32, paint color.NRGBA, draw func(corner mgl32.Vec2)) {
	imgui.PushStyleColorU32(imgui.ColScrollbarBg, 0)
	for _, part := range []imgui.Col{imgui.ColScrollbarGrab, imgui.ColScrollbarGrabHovered, imgui.ColScrollbarGrabActive} {
		imgui.PushStyleColorU32(part, packed(paint))
	}
	imgui.PushStyleVarFloat(imgui.StyleVarScrollbarSize, max(bar, 1))
	imgui.SetCursorScreenPos(vec(area.Min))
	imgui.SetNextWindowContentSize(imgui.NewVec2(max(size[0], 1), max(size[1], 1)))
	if imgui.BeginChildStrV(name, imgui.NewVec2(max(area.W(), 1), max(area.H(), 1)), 0, imgui.WindowFlagsNoBackground|imgui.WindowFlagsHorizontalScrollbar) {
		corner := imgui.CursorScreenPos()
		c.Clipped(area, func() { draw(mgl32.Vec2{corner.X, corner.Y}) })
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	imgui.PopStyleColorV(4)
}
