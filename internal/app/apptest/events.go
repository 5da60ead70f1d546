package apptest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
)

// Press presses and releases keys, one after another. A key is named by its position on a US keyboard, as in "z",
// ",", "right" or "ctrl+shift+z". It types the character that the Layout has there, unless Ctrl or Alt is held.
func (d *Driver) Press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		d.Send(d.Keystrokes(key)...)
	}
}

// Keystrokes returns the events of pressing and releasing keys; see [Driver.Press].
func (d *Driver) Keystrokes(keys ...string) (events []input.Event) {
	d.t.Helper()
	for _, key := range keys {
		position, mods := d.parseKey(key)
		events = append(events, d.Layout.Keystroke(position, input.Press, mods))
		if char, types := d.Layout.Chars[position]; types && mods == 0 {
			events = append(events, input.Char(char))
		} else if position == input.KeySpace && mods == 0 {
			events = append(events, input.Char(' '))
		}
		events = append(events, d.Layout.Keystroke(position, input.Release, mods))
	}
	return events
}

func (d *Driver) parseKey(key string) (position input.Key, mods input.Modifiers) {
	d.t.Helper()
	modifiers := map[string]input.Modifiers{"ctrl": input.Control, "shift": input.Shift, "alt": input.Alt}
	words := strings.Split(key, "+")
	for _, word := range words[:len(words)-1] {
		mods |= modifiers[word]
	}
	name := words[len(words)-1]
	if char, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		return input.Key(unicode.ToUpper(char)), mods
	}
	position, known := map[string]input.Key{
		"space": input.KeySpace, "enter": input.KeyEnter, "tab": input.KeyTab, "escape": input.KeyEscape,
		"backspace": input.KeyBackspace, "delete": input.KeyDelete, "home": input.KeyHome, "end": input.KeyEnd,
		"left": input.KeyLeft, "right": input.KeyRight, "up": input.KeyUp, "down": input.KeyDown,
		"pageup": input.KeyPageUp, "pagedown": input.KeyPageDown,
		"f1": input.KeyF1, "f5": input.KeyF5, "f11": input.KeyF11,
	}[name]
	if !known {
		d.t.Fatalf("no key is named %q", key)
	}
	return position, mods
}

// Chars returns the events of typing a text, with keys that are no shortcuts.
func Chars(text string) (events []input.Event) {
	for _, char := range text {
		events = append(events, input.Keystroke{}, input.Char(char))
	}
	return events
}

// Type types a text, all between two frames.
func (d *Driver) Type(text string) {
	d.t.Helper()
	d.Send(Chars(text)...)
}

// Find returns the control of a name, if it is on show.
func (d *Driver) Find(name string) (ui.Control, bool) {
	for _, control := range d.App.Controls() {
		if control.Name == name {
			return control, true
		}
	}
	return ui.Control{}, false
}

// Control returns the control of a name, and fails the test if there is none.
func (d *Driver) Control(name string) ui.Control {
	d.t.Helper()
	control, found := d.Find(name)
	if !found {
		var names []string
		for _, other := range d.App.Controls() {
			names = append(names, other.Name)
		}
		d.t.Fatalf("no control is named %q. There are: %q", name, names)
	}
	return control
}

// Click clicks the middle of controls, one after another.
func (d *Driver) Click(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.ClickAt(d.Control(name).Area.Centre())
	}
}

// Enter types a text over the one in a field, and ends with the Enter key.
func (d *Driver) Enter(name, text string) {
	d.t.Helper()
	d.Click(name)
	d.Press("ctrl+a", "delete")
	d.Type(text)
	d.Press("enter")
}

// Drag drags a control from its middle, some pixels to the right.
func (d *Driver) Drag(name string, pixels float32) {
	d.t.Helper()
	from := d.Control(name).Area.Centre()
	d.DragAt(from, from.Add(mgl32.Vec2{pixels, 0}))
}

// Down returns the event of pressing the primary button.
func Down() input.Event { return input.PointerButton{Action: input.Press} }

// Up returns that of releasing it.
func Up() input.Event { return input.PointerButton{Action: input.Release} }

// MoveTo moves the pointer to a pixel.
func (d *Driver) MoveTo(pixel mgl32.Vec2) {
	d.t.Helper()
	d.Send(input.PointerMove{At: pixel})
}

// ClickAt clicks a pixel. Two clicks in one place are a double click, unless time passes between them.
func (d *Driver) ClickAt(pixel mgl32.Vec2) {
	d.t.Helper()
	d.Send(input.PointerMove{At: pixel}, Down(), Up())
}

// DragAt drags from one pixel to another, with a frame half way.
func (d *Driver) DragAt(from, to mgl32.Vec2) {
	d.t.Helper()
	d.Send(input.PointerMove{At: from}, Down(), input.PointerMove{At: from.Add(to).Mul(0.5)})
	d.Send(input.PointerMove{At: to}, Up())
}

// PixelOf returns where the surface is drawn at x and y.
func (d *Driver) PixelOf(x, y float64) mgl32.Vec2 {
	d.t.Helper()
	plot := d.App.Figure().Plot
	pixel, inSight := d.App.Layout().View(d.App.View().Pose).Project(plot.Terrain.Place(plot.Near(x, y)))
	if !inSight {
		d.t.Fatalf("(%v, %v) is behind the camera", x, y)
	}
	return pixel
}
