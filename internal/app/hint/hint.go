// Package hint offers a newcomer the first things to try, until one of them is tried or the hint is dismissed.
package hint

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/files/store"
)

// The card's height, and the gap around it, in control units.
const height, gap = 36, 8

// Hint is one line at the foot of the plot. It is one of the controls, so no saved picture and no presentation has it.
type Hint struct {
	Commands *command.Table
	Viewport *viewport.Viewport
	Notices  *notice.Board
	Keeper   store.Keeper
	// Wanted is false once any window has dismissed it.
	Wanted bool

	// card is where it was last drawn.
	card draw.Rect
}

// offer is a button for a command.
type offer struct{ command, label string }

// Shown reports whether the hint is wanted, and the window is as a newcomer finds it.
func (h *Hint) Shown() bool {
	flies := h.Commands.Named("fly").WhyNot() == ""
	return h.Wanted && flies && h.Viewport.Controls && !h.Viewport.FullPanel && h.Viewport.Layout.Drawer.H() == 0
}

// Height returns the room that the plot has to leave, in control units.
func (h *Hint) Height() float32 {
	if !h.Wanted || h.Commands.Named("fly").WhyNot() != "" {
		return 0
	}
	return height + gap
}

// Covers reports whether the hint lies over a pixel.
func (h *Hint) Covers(pixel mgl32.Vec2) bool { return h.Shown() && h.card.Contains(pixel) }

// Dismiss takes the hint away for good.
func (h *Hint) Dismiss() {
	if !h.Wanted {
		return
	}
	h.Wanted = false
	if err := h.Keeper.DismissHint(); err != nil {
		h.Notices.Log("The hint will come back: " + err.Error())
	}
}

// offers lists those that the scene allows.
func (h *Hint) offers() []offer {
	all := []offer{{"ride", "Ride a ball"}, {"present", "Take the tour"}, {"help", "All commands"}}
	return slices.DeleteFunc(all, func(o offer) bool { return h.Commands.Named(o.command).WhyNot() != "" })
}

// Draw declares the hint, if it is shown.
func (h *Hint) Draw(w *ui.Widgets) {
	if !h.Shown() {
		return
	}
	const keysGap = 10
	u, offers := w.Unit, h.offers()
	lead, keys := "Fly with", h.Commands.Named("fly").Inputs(h.Commands.Keymap())[0]
	keysWidth := w.KeyCapWidth(keys) + keysGap*u
	if w.Touch {
		lead, keysWidth = "Drag, pinch, double-tap", 0
	}
	dismissWidth, padding := 30*u, 3*u
	if w.Compact || w.Touch {
		dismissWidth, padding = w.Side(), 0
	}
	roomFor := func(text string) float32 { return w.Canvas.Width(w.Font(), text) + 17*u }

	width := roomFor(lead) + keysWidth + dismissWidth + 8*u
	for _, o := range offers {
		width += roomFor(o.label)
	}
	for _, leastNeeded := range []string{"help", "ride", "present"} {
		i := slices.IndexFunc(offers, func(o offer) bool { return o.command == leastNeeded })
		if i >= 0 && w.Compact && width > h.Viewport.Layout.FigureControls.W()-2*gap*u {
			width -= roomFor(offers[i].label)
			offers = slices.Delete(offers, i, i+1)
		}
	}
	corner := h.Viewport.Layout.FigureControls.Min // the small map may have the plot's other corner
	h.card = draw.XYWH(corner[0]+gap*u, corner[1]-(gap+height)*u, width, height*u).Snapped()
	w.Canvas.Card(h.card, w.Theme.Raised, w.Theme.Faint, 10*u, u)

	row := h.card.Inset(4*u, padding)
	w.Label(row.CutLeft(roomFor(lead)), lead)
	if keysWidth > 0 {
		w.KeyCap(row.CutLeft(w.KeyCapWidth(keys)), keys)
		row.CutLeft(keysGap * u)
	}
	for _, o := range offers {
		c := h.Commands.Named(o.command)
		w.Link("hint/"+o.command, row.CutLeft(roomFor(o.label)), o.label, h.Commands.Tip(c.Title, c.Name), func() {
			h.Dismiss()
			c.Run()
		})
	}
	w.Button("hint/dismiss", row, ui.CloseIcon, "Don't show this again (Esc)", false, h.Dismiss)
}
