package ui

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// Control describes something that responds to the pointer.
type Control struct {
	// Name stays the same from frame to frame. The second control to ask for a name has "#2" after it, and so on.
	Name, Tip string
	// Area is the part that is in sight, and has a negative side if the control has scrolled away.
	Area draw.Rect
	// Text is what a field holds, or the words on a toggle, a chooser or a row. Tabs part a row's columns.
	Text string
	// On is true of a prominent button, a toggle that is lit, and a menu's chosen row.
	On       bool
	Disabled bool
}

// control adds the callbacks, any of which may be nil.
type control struct {
	Control
	// press is called as the pointer takes hold of it, move while it keeps hold, and click if it lets go inside.
	press, move, click func()
	// release is called wherever the pointer lets go, and secondary as the secondary button goes down on it.
	release, secondary func()
	// A field has one of these.
	number *Number
	text   *Text
}

func (c *control) responds(at mgl32.Vec2) bool {
	return !c.Disabled && c.Area.W() > 0 && c.Area.H() > 0 && c.Area.Contains(at)
}

// registry is the controls of one declaration.
type registry struct {
	inOrder []*control
	byName  map[string]*control
	// scrollable is the areas that take the wheel.
	scrollable []*scroll
	unit       float32
}

func (r *registry) add(c *control) {
	asked := c.Name
	for n := 2; r.byName[c.Name] != nil; n++ {
		c.Name = asked + "#" + strconv.Itoa(n)
	}
	r.byName[c.Name] = c
	r.inOrder = append(r.inOrder, c)
}

// at is the control that responds at a point, or nil. Where two overlap, it is the first.
func (r *registry) at(point mgl32.Vec2) *control {
	for _, c := range r.inOrder {
		if c.responds(point) {
			return c
		}
	}
	return nil
}

// Find looks a control up by its name.
func (u *UI) Find(name string) (Control, bool) {
	u.refresh()
	if c, found := u.controls.byName[name]; found {
		return c.Control, true
	}
	return Control{}, false
}

// Controls lists them all, in the order of their declaration.
func (u *UI) Controls() []Control {
	u.refresh()
	all := make([]Control, len(u.controls.inOrder))
	for i, c := range u.controls.inOrder {
		all[i] = c.Control
	}
	return all
}

// Activate does what a click on a control does, if that is on show.
func (u *UI) Activate(name string) {
	u.refresh()
	if c := u.controls.byName[name]; c != nil && c.click != nil && !c.Disabled {
		c.click()
		u.stale = true
	}
}

// Pointer is where the mouse was last seen.
func (u *UI) Pointer() mgl32.Vec2 { return u.pointer.at }
