package app

import (
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
)

// widgets leaves hovering, pressing and dragging to ImGui, and draws in the picture's own style.
type widgets struct {
	canvas *canvas.Canvas
	theme  theme.Theme
	screen canvas.Rect
	unit   float32

	// deaf makes controls ignore the pointer, while a menu is over them.
	deaf  bool
	count int32 // of the controls so far in this frame, which gives each its ID
	tip   string
	tipAt canvas.Rect
}

func (w *widgets) side() float32     { return 36 * w.unit }
func (w *widgets) font() canvas.Font { return canvas.Font{Face: canvas.Sans, Size: 14 * w.unit} }

// strip paints the ground of a row of controls, and returns the room in it.
func (w *widgets) strip(r canvas.Rect) canvas.Rect {
	w.canvas.Fill(r, w.theme.Panel, 0)
	w.canvas.Fill(canvas.XYWH(r.Min[0], r.Min[1], r.W(), w.unit).Snapped(), w.theme.Rule, 0)
	if r.Min[0] > 0 {
		w.canvas.Fill(canvas.XYWH(r.Min[0], r.Min[1], w.unit, r.H()).Snapped(), w.theme.Rule, 0)
	}
	return r.Inset(14*w.unit, 6*w.unit)
}

// sense makes a rectangle respond to the pointer.
func (w *widgets) sense(r canvas.Rect, tip string) (clicked, hovered bool) {
	return w.senseAs(w.nextID(), r, tip)
}

func (w *widgets) nextID() int32 {
	w.count++
	return w.count
}

// senseAs is for controls that come and go, and so need an ID of their own.
func (w *widgets) senseAs(id int32, r canvas.Rect, tip string) (clicked, hovered bool) {
	imgui.BeginDisabledV(w.deaf)
	defer imgui.EndDisabled()
	imgui.PushIDInt(id)
	defer imgui.PopID()
	imgui.SetCursorScreenPos(toImGui(r.Min))
	clicked = imgui.InvisibleButton("control", imgui.NewVec2(max(r.W(), 1), max(r.H(), 1)))
	if hovered = imgui.IsItemHovered(); hovered && !imgui.IsItemActive() {
		w.tip, w.tipAt = tip, r
	}
	return clicked, hovered
}

func (w *widgets) button(r canvas.Rect, picture icon, tip string, prominent bool, act func()) {
	clicked, hovered := w.sense(r, tip)
	ink, face := w.theme.Muted, r.Inset(2*w.unit, 2*w.unit)
	switch {
	case prominent:
		w.canvas.Fill(face, w.theme.Accent, 8*w.unit)
		ink = w.theme.OnAccent
	case hovered:
		w.canvas.Fill(face, w.theme.Tint, 8*w.unit)
		ink = w.theme.Accent
	}
	picture(pen{w.canvas, r.Centre(), w.unit, ink})
	if clicked {
		act()
	}
}

// toggle is a button that is tinted while it is on.
func (w *widgets) toggle(r canvas.Rect, name, tip string, on bool, act func()) {
	w.button(r, func(p pen) {
		if on {
			w.canvas.Card(r.Inset(2*w.unit, 3*w.unit).Snapped(), w.theme.Tint, w.theme.Accent, 7*w.unit, w.unit)
			p.ink = w.theme.Accent
		}
		word(name)(p)
	}, tip, false, act)
}

// note writes from the left, and is cut short if it has to be.
func (w *widgets) note(r canvas.Rect, ink color.NRGBA, text string) {
	w.canvas.Label(w.font(), mgl32.Vec2{r.Min[0], r.Centre()[1]}, canvas.Left, ink, w.canvas.Shorten(w.font(), text, r.W()))
}

func (w *widgets) label(r canvas.Rect, text string) {
	w.canvas.Label(w.font(), r.Centre(), canvas.Centre, w.theme.Muted, text)
}

// symbol sets mathematics that starts at a point, and is centred on its height.
func (w *widgets) symbol(at mgl32.Vec2, node notation.Node) {
	typeset.Setter{Canvas: w.canvas.Canvas, Size: 17 * w.unit, Ink: w.theme.Ink}.Set(node).Draw(at.Add(mgl32.Vec2{0, 5.5 * w.unit}))
}

// chooser shows a choice, and opens a menu of the others.
func (w *widgets) chooser(r canvas.Rect, name string, chosen notation.Node, tip string, open func()) {
	w.button(r, func(p pen) {
		inner := r.Inset(9*w.unit, 0)
		at := mgl32.Vec2{inner.Min[0], inner.Centre()[1]}
		w.canvas.Label(w.font(), at, canvas.Left, p.ink, name)
		w.symbol(at.Add(mgl32.Vec2{w.canvas.Width(w.font(), name) + 8*w.unit, 0}), chosen)
		p.centre[0] = inner.Max[0] - 7*w.unit
		p.fill(-4, -2, 4, -2, 0, 3)
	}, tip, false, open)
}

func (w *widgets) scrolled(name string, area canvas.Rect, size mgl32.Vec2, draw func(corner mgl32.Vec2)) {
	w.canvas.Scrolled(name, area, size, 10*w.unit, w.theme.Faint, draw)
}

// reveal scrolls so that a rectangle is in the middle of the visible area, unless it is in sight.
func (w *widgets) reveal(r, visible canvas.Rect) {
	if by := r.Centre().Sub(visible.Centre()); !visible.Encloses(r) {
		imgui.SetScrollXFloat(imgui.ScrollX() + by[0])
		imgui.SetScrollYFloat(imgui.ScrollY() + by[1])
	}
}

func (w *widgets) slider(r canvas.Rect, tip string, fraction float64, set func(fraction float64)) (held bool) {
	track := canvas.Around(r.Centre(), mgl32.Vec2{r.W() - 28*w.unit, 4 * w.unit}).Snapped()
	if r.W() < 40*w.unit {
		return false
	}
	w.sense(r, tip)
	if held = imgui.IsItemActive(); held {
		set(float64(mgl32.Clamp((imgui.MousePos().X-track.Min[0])/track.W(), 0, 1)))
	}
	w.canvas.Fill(track, w.theme.Rule, 2*w.unit)
	done := track.CutLeft(float32(fraction) * track.W())
	w.canvas.Fill(done, w.theme.Accent, 2*w.unit)
	w.canvas.Disc(mgl32.Vec2{done.Max[0], done.Centre()[1]}, 7*w.unit, w.theme.Accent)
	return held
}

// drawTooltip puts the tip of a control in the drawer above that, where it covers no other.
func (w *widgets) drawTooltip(drawer canvas.Rect) {
	if drawer.Overlaps(w.tipAt) {
		w.tipAt.Min[1] = drawer.Min[1]
	}
	if w.tip != "" {
		w.bubble(mgl32.Vec2{w.tipAt.Centre()[0], w.tipAt.Min[1] - 8*w.unit}, w.tip)
	}
}

// bubble shows text above a point, and keeps it on screen. Too long a word
// loses its start, because a file's name is at the end of its path.
func (w *widgets) bubble(foot mgl32.Vec2, text string) {
	font, room := w.font(), min(w.screen.W()-40*w.unit, 780*w.unit)
	words := strings.Fields(currentKeymap().withOwnKeys(text))
	for i, word := range words {
		for runes := []rune(word); len(runes) > 1 && w.canvas.Width(font, words[i]) > room; {
			runes = runes[1+len(runes)/50:]
			words[i] = "…" + string(runes)
		}
	}
	lines, size := w.canvas.Wrap(font, strings.Join(words, " "), room), mgl32.Vec2{0, 30*w.unit - font.Leading()}
	lines = lines[:min(len(lines), 5)]
	for _, line := range lines {
		size = mgl32.Vec2{max(size[0], w.canvas.Width(font, line)+24*w.unit), size[1] + font.Leading()}
	}
	reach := size[0]/2 + 6*w.unit
	area := canvas.Around(mgl32.Vec2{max(min(foot[0], w.screen.W()-reach), reach), max(foot[1], size[1]) - size[1]/2}, size)
	w.canvas.Fill(area, w.theme.Ink, 8*w.unit)
	area = area.Inset(12*w.unit, 15*w.unit-font.Leading()/2)
	w.canvas.Paragraph(font, &area, w.theme.Background, lines)
}
