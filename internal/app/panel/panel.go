// Package panel has the controls of the panel beside the plot: its tabs, its buttons, and its numbers that can be
// clicked. The figure draws the panel itself.
package panel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/lessons"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/app/weights"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Panel switches among the lessons and the descent panel, and lays out their controls.
type Panel struct {
	Commands     *command.Table
	Editor       *editor.Editor
	Figure       *live.Figure
	Viewport     *viewport.Viewport
	Notices      *notice.Board
	Drawer       *drawer.Drawer
	Player       *playback.Player
	Lesson       *lessons.Stepper
	PathControls *paths.Controls
	Plane        *weights.Plane
	Weights      *weights.Tables
}

func (p *Panel) showTab(kind string) {
	picture := &p.Editor.Document().Scene.Picture
	if p.Figure.Switching() || picture.Panel == kind {
		return
	}
	picture.Panel = kind
	p.Lesson.StopAutoplay()
	p.Editor.Changed(false)
}

// NextTab goes to the next panel, or brings out the first if there is none.
func (p *Panel) NextTab() {
	p.Figure.WhenCurrent(func() {
		kinds := p.Figure.Panel.Kinds()
		next := slices.Index(kinds, p.Editor.Scene().Picture.Panel) + 1
		p.showTab(kinds[next%len(kinds)])
	})
}

// ToggleFull lets the panel fill the window, or not.
func (p *Panel) ToggleFull() {
	if p.Figure.Panel.Shown() {
		p.Viewport.FullPanel = !p.Viewport.FullPanel
	} else {
		p.Notices.Show("There is no panel in this window; Tab brings one")
	}
}

// FullButton is the button for ToggleFull.
func (p *Panel) FullButton() command.Button {
	what := "panel"
	if p.Figure.Panel.Lesson() != nil {
		what = "lesson"
	}
	return command.Button{Icon: ui.CornersIcon, Tip: "Let the " + what + " fill the window, or not"}
}

// Draw declares the panel's controls, if there is a panel.
func (p *Panel) Draw(w *ui.Widgets) {
	layout := p.Viewport.Layout
	if layout.Panel.W() == 0 {
		return
	}
	if layout.Tabs.H() > 0 {
		p.drawTabs(w, layout.Tabs)
	}
	hasLesson := p.Figure.Panel.Lesson() != nil
	if hasLesson {
		p.Lesson.DrawHandles(w, layout)
	} else {
		p.Player.DrawChartHandle(w)
	}
	if layout.PanelControls.H() == 0 {
		return
	}
	strip := w.Strip(layout.PanelControls)
	if hasLesson {
		p.Lesson.DrawButtons(w, &strip)
	} else {
		p.drawDescentButtons(w, &strip)
	}
	if p.Viewport.FullPanel { // which hides the plot's toolbar
		p.Commands.DrawRight(w, &strip, "scenes", "edit")
	}
}

func (p *Panel) drawDescentButtons(w *ui.Widgets, strip *draw.Rect) {
	p.Commands.DrawRight(w, strip, "fill window")
	if p.Viewport.FullPanel {
		p.Player.DrawButtons(w, strip)
	}
	tune := func() { p.Drawer.Open(drawer.PathsPage) }
	const tip = "The selected path's optimizer and settings"
	w.Button("tune", strip.CutLeft(52*w.Unit), ui.Word("Tune"), tip, false, tune)
	p.PathControls.DrawButtons(w, strip)
	if !p.Viewport.FullPanel && strip.W() >= 74*w.Unit {
		p.Commands.DrawLeft(w, strip, "type formula")
	}
}

func (p *Panel) drawTabs(w *ui.Widgets, strip draw.Rect) {
	titles := map[string]string{
		scene.PanelCycle:      "Learning cycle",
		scene.PanelDerivation: "Follow the ball",
		scene.PanelDescent:    "Descent",
	}
	kinds := p.Figure.Panel.Kinds()
	width := strip.W() / float32(len(kinds))
	for _, kind := range kinds {
		tab, font, ink := strip.CutLeft(width), w.Font(), w.Theme.Muted
		hovered := w.Clickable("tab/"+kind, tab, "", func() { p.showTab(kind) })
		if kind == p.Figure.Plot.Scene.Picture.Panel {
			font.Face = draw.Bold
			ink = w.Theme.Ink
		} else {
			w.Canvas.Fill(tab.Snapped(), w.Theme.Rule, 0)
			if hovered {
				ink = w.Theme.Accent
			}
		}
		w.Canvas.Label(font, tab.Centre(), draw.Centre, ink, titles[kind])
	}
}

// Hotspot is a number of the lesson that is under the pointer.
type Hotspot struct {
	Of quantity.Quantity
	// Click is what a click does, and Hint says so. A number that is computed has neither.
	Click func()
	Hint  string
}

// HotspotAt returns the lesson's number at a pixel of the last frame, or the zero Hotspot.
func (p *Panel) HotspotAt(pixel mgl32.Vec2) Hotspot {
	shown := p.Figure.Panel
	if shown.Lesson() == nil || !shown.Display.Shows(shown.Lesson()) {
		return Hotspot{}
	}
	spot, found := shown.Display.At(pixel)
	if !found {
		return Hotspot{}
	}
	of := spot.Of
	if spot.InDiagram && !shown.HasGuest() && !p.Viewport.FullPanel {
		what := "this weight"
		if spot.Parameter.Input == nn.Bias {
			what = "its bias"
		}
		hint := "Click to put " + what + " on the " + p.Plane.NextAxis() + " axis"
		return Hotspot{Of: of, Hint: hint, Click: func() { p.Plane.Pick(spot.Parameter) }}
	}
	trained := of.Kind == quantity.Parameter && p.Lesson.Place().Cycle > 0 && shown.Lesson().Trains(of.Parameter)
	if of.Given() && !trained {
		return Hotspot{Of: of, Hint: "Click to change it", Click: func() { p.Weights.TypeInto(of) }}
	}
	return Hotspot{Of: of}
}
