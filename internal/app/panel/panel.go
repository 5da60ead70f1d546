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
	UI           *ui.UI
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

	// closed is the kind that was on show when the panel was last closed.
	closed string
}

// offeredTabs lists those that the scene can show.
func (p *Panel) offeredTabs() []scene.Option {
	kinds := p.Figure.Panel.Kinds()
	isMissing := func(t scene.Option) bool { return !slices.Contains(kinds, t.Value) }
	return slices.DeleteFunc(scene.PanelOptions(), isMissing)
}

// TabCommands returns a command that shows each kind of panel.
func (p *Panel) TabCommands() (commands []command.Command) {
	for _, t := range scene.PanelOptions() {
		commands = append(commands, command.Command{
			Name: "panel/" + t.Value, Title: t.Label + " panel", Note: t.Tip, Synonyms: "tab lesson chart",
			Run: func() { p.showTab(t.Value) },
			On:  func() bool { return p.Editor.Scene().Picture.Panel == t.Value },
			Obstacle: func() string {
				return command.Unless(slices.Contains(p.offeredTabs(), t), "This scene has no such panel")
			},
		})
	}
	return commands
}

// Toggle closes the panel, or brings back the one that was closed.
func (p *Panel) Toggle() {
	p.Figure.WhenCurrent(func() {
		if !p.Figure.Panel.Shown() {
			kinds := p.Figure.Panel.Kinds()
			p.showTab(kinds[max(slices.Index(kinds, p.closed), 0)])
			return
		}
		p.closed = p.Editor.Scene().Picture.Panel
		p.Viewport.FullPanel = false
		p.showTab(scene.PanelNone)
	})
}

// ToggleButton is the button for Toggle.
func (p *Panel) ToggleButton() command.Button {
	if p.Figure.Panel.Shown() {
		return command.Button{Icon: ui.CloseIcon, Width: 30, Tip: "Close the panel"}
	}
	return command.Button{Icon: ui.Word("Panel"), Width: 58, Tip: "Bring the panel back"}
}

func (p *Panel) showTab(kind string) {
	picture := &p.Editor.Document().Scene.Picture
	if p.Figure.Switching() || picture.Panel == kind {
		return
	}
	if picture.Panel == scene.PanelSection { // whose axis would otherwise turn the plot into a curve
		picture.Along = ""
	}
	picture.Panel = kind
	picture.PanelOnly = picture.PanelOnly && kind != scene.PanelNone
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
	if why := p.FullObstacle(); why != "" {
		p.Notices.Show(why)
		return
	}
	p.Viewport.FullPanel = !p.Viewport.FullPanel
}

// FullObstacle returns why the panel cannot fill the window, or "".
func (p *Panel) FullObstacle() string {
	return command.Unless(p.Figure.Panel.Shown(), "There is no panel in this window; Tab brings one")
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
	if w.Compact {
		p.drawCompactButtons(w, strip)
		return
	}
	p.Commands.DrawRight(w, &strip, "panel")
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
	if p.Figure.Plot.Scene.Picture.Panel == scene.PanelSection {
		p.drawAxisButtons(w, strip)
		return
	}
	if p.choosesInputs() {
		p.drawInputButtons(w, strip)
		return
	}
	p.PathControls.DrawButtons(w, strip)
	if !p.Viewport.FullPanel && strip.W() >= 74*w.Unit {
		p.Commands.DrawLeft(w, strip, "type formula")
	}
}

func (p *Panel) drawTabs(w *ui.Widgets, strip draw.Rect) {
	offered := p.offeredTabs()
	bold := draw.Font{Face: draw.Bold, Size: w.Font().Size}
	spare := strip.W()
	for _, t := range offered {
		spare -= w.Canvas.Width(bold, t.Label)
	}
	for _, t := range offered {
		width := w.Canvas.Width(bold, t.Label) + spare/float32(len(offered))
		room, font, ink := strip.CutLeft(width), w.Font(), w.Theme.Muted
		tip := p.Commands.Tip(t.Tip, "next tab")
		hovered := w.Clickable("tab/"+t.Value, room, tip, func() { p.showTab(t.Value) })
		if t.Value == p.Figure.Scene.Picture.Panel {
			font = bold
			ink = w.Theme.Ink
		} else {
			w.Canvas.Fill(room.Inset(-0.5, 0).Snapped(), w.Theme.Sunken, 0) // with no seam beside the next
			if hovered {
				ink = w.Theme.Accent
			}
		}
		w.Canvas.Label(font, room.Centre(), draw.Centre, ink, t.Label)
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
	if click, hint := p.Lesson.DiagramClick(spot); click != nil {
		return Hotspot{Of: of, Hint: hint, Click: click}
	}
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
		return Hotspot{Of: of, Hint: "Click to change it", Click: func() { p.Weights.TypeInto(p.Lesson.InScene(of)) }}
	}
	return Hotspot{Of: of}
}
