package app

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/canvas"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/display"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// number is a value that the drawer edits.
type number struct {
	// name tells it from all others on its page.
	name, tip string
	value     float64
	// with is the document's scene with another value, and reshapes says that this has another surface.
	with     func(value float64) (loaded.Scene, error)
	reshapes bool
	// drag is the value after a drag of so many units.
	drag func(from, distance float64) float64
}

// field is the one number or text of the drawer that is being dragged or typed, if any.
type field struct {
	of string
	// from is its value when that began.
	from                       float64
	dragging, reshapes, typing bool
	// sliding says that it is dragged by its slider, whose track is kept as it was.
	sliding bool
	track   track
	text    string
	// clicked says that the text is to be edited, and not typed over.
	clicked bool
	// The text box is active once it has the keyboard, and ending once it has been sent its last key.
	active, ending bool
	// waited counts the frames that those have taken.
	waited int
}

func (f *field) begin(n number) {
	*f = field{of: n.name, from: n.value, typing: true, text: strconv.FormatFloat(n.value, 'g', -1, 64)}
}

// byRatioDrag keeps a rate above 0.
func byRatioDrag(from, distance float64) float64 {
	return notation.Round(cmp.Or(from, 1e-3)*math.Exp(distance/60), 2)
}

// numberField is one cell of the drawer.
func (a *app) numberField(w *widgets, id int32, cell, visible canvas.Rect, n number) {
	f, font := &a.drawer.field, canvas.Font{Face: canvas.Sans, Size: 13 * w.unit}
	if a.drawer.tabbed {
		a.drawer.tabbed = false
		f.begin(n)
	}
	if f.of == n.name && f.typing {
		if !f.active {
			w.reveal(cell, visible)
		}
		if a.textBox(w, cell, id, font) {
			a.drawer.tabbed = a.acceptTyped(n) && imgui.IsKeyPressedBool(imgui.KeyKeypadEnter)
		}
		return
	}
	clicked, hovered := w.senseAs(id, cell, n.tip)
	switch active := imgui.IsItemActive(); {
	case active && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, slip*w.unit):
		if !f.dragging {
			a.beginDrag(n)
		}
		a.dragTo(n, n.drag(f.from, float64(imgui.MouseDragDeltaV(imgui.MouseButtonLeft, 0).X/w.unit)))
	case f.of == n.name && f.dragging && !f.sliding && !active:
		a.endDrag()
	case clicked:
		f.begin(n)
		a.wake()
	}

	edge := w.theme.Rule
	if hovered || f.of == n.name {
		edge = w.theme.Accent
	}
	w.canvas.Card(cell.Snapped(), w.theme.Raised, edge, 5*w.unit, w.unit)
	text := w.canvas.Fitting(font, notation.Significant(n.value, 6), n.value, cell.W()-3*w.unit)
	w.canvas.Label(font, cell.Centre(), canvas.Centre, w.theme.Ink, text)
}

func (a *app) beginDrag(n number) {
	a.drawer.field = field{of: n.name, from: n.value, dragging: true, reshapes: n.reshapes}
	if a.document.beginGesture(); a.page() < networkPage {
		a.showWholePaths()
	}
}

// dragTo stops at a value that the scene can't take.
func (a *app) dragTo(n number, value float64) {
	if value == n.value {
		return
	}
	if s, err := n.with(value); err == nil {
		a.editFurther(s, true)
	}
}

func (a *app) endDrag() {
	a.drawer.field = field{}
	a.changed(false)
}

func (a *app) acceptTyped(n number) bool {
	typed := a.drawer.field
	a.drawer.field = field{}
	value, err := scene.ParseNumber(typed.text)
	if err == nil && value != typed.from {
		var s loaded.Scene
		if s, err = n.with(value); err == nil {
			a.edit(s, nil)
		}
	}
	if err != nil {
		a.notify(n.name + ": " + strings.TrimPrefix(err.Error(), n.name+": "))
	}
	return err == nil
}

// textField edits a line of text, which takes effect when the typing ends.
func (a *app) textField(w *widgets, r canvas.Rect, name, text, hint string, set func(text string)) {
	f, id, box := &a.drawer.field, w.nextID(), r.Inset(0, 2*w.unit).Snapped()
	if f.of == name && f.typing {
		a.keepSoon()
		if a.textBox(w, box, id, w.font()) {
			typed := strings.TrimSpace(f.text)
			*f = field{}
			if err := scene.CheckText(typed); err != nil {
				a.notify(name + ": " + err.Error())
				*f = field{of: name, typing: true, text: typed, clicked: true}
			} else if typed != text {
				set(typed)
			}
		}
		return
	}
	if w.restingBox(id, box, text, hint) {
		*f = field{of: name, typing: true, text: text, clicked: true}
		a.wake()
	}
}

// restingBox is a text box that is not being typed into, with a hint if it is empty.
func (w *widgets) restingBox(id int32, box canvas.Rect, text, hint string) (clicked bool) {
	clicked, hovered := w.senseAs(id, box, "")
	edge, ink := w.theme.Rule, w.theme.Ink
	if hovered {
		edge = w.theme.Accent
	}
	if text == "" {
		text, ink = hint, w.theme.Muted
	}
	w.canvas.Card(box, w.theme.Raised, edge, 5*w.unit, w.unit)
	w.note(box.Inset(0.35*w.font().Size, 0), ink, text)
	return clicked
}

// watchTextBox draws frames until a text box is open or closed, and gives up on one that has no room to open.
func (a *app) watchTextBox() {
	if f := &a.drawer.field; f.typing && (!f.active || f.ending) {
		a.wake()
		if f.waited++; f.waited > 200 {
			*f = field{}
		}
	}
}

// textBox edits the field's text, and reports whether the typing has ended.
func (a *app) textBox(w *widgets, cell canvas.Rect, id int32, font canvas.Font) (ended bool) {
	f := &a.drawer.field
	imgui.PushIDInt(id)
	defer imgui.PopID()
	if !f.active {
		imgui.SetKeyboardFocusHere()
	}
	w.canvas.TextBox(font, cell.Snapped(), &f.text, w.theme.Ink, w.theme.Tint)
	w.canvas.Card(cell.Snapped(), w.theme.Raised, w.theme.Accent, 5*w.unit, 2*w.unit)
	active := imgui.IsItemActive()
	if active && !f.active && f.clicked {
		a.typeKey(glfw.KeyEnd, 0)
	}
	if ended, f.active = f.active && !active, active; ended {
		a.wake()
	}
	return ended
}

// typeKey hands a key to the text box. Tab goes as the keypad's Enter, which ends the typing as well.
func (a *app) typeKey(key glfw.Key, mods glfw.ModifierKey) {
	io, command := a.painter.Canvas.IO(), commanding(mods)
	a.pendingFrames += 4 // ImGui takes a queue of keys one event a frame
	if command && key == glfw.KeyV {
		io.AddInputCharactersUTF8(strings.Join(strings.Fields(display.Clipboard()), " "))
		return
	}
	own, known := map[glfw.Key]imgui.Key{
		glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow, glfw.KeyHome: imgui.KeyHome, glfw.KeyEnd: imgui.KeyEnd,
		glfw.KeyBackspace: imgui.KeyBackspace, glfw.KeyDelete: imgui.KeyDelete, glfw.KeyEscape: imgui.KeyEscape,
		glfw.KeyEnter: imgui.KeyEnter, glfw.KeyKPEnter: imgui.KeyEnter, glfw.KeyTab: imgui.KeyKeypadEnter, glfw.KeyA: imgui.KeyA, glfw.KeyZ: imgui.KeyZ,
	}[key]
	if !known {
		return
	}
	a.drawer.field.ending = own == imgui.KeyEnter || own == imgui.KeyKeypadEnter || own == imgui.KeyEscape
	for _, down := range []bool{true, false} {
		io.AddKeyEvent(imgui.ModCtrl, down && command)
		io.AddKeyEvent(imgui.ModShift, down && mods&glfw.ModShift != 0)
		io.AddKeyEvent(own, down)
	}
}
