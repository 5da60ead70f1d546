package weights

import (
	"fmt"
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Plane chooses the two parameters of a written network that are the axes, and the patterns whose loss is the height.
type Plane struct {
	UI       *ui.UI
	Commands *command.Table
	Editor   *editor.Editor
	Notices  *notice.Board

	// nextAxis is the one that a click on the diagram chooses.
	nextAxis int
}

func axisName(axis int) string { return [...]string{"x", "y"}[axis] }

func axesOf(s loaded.Scene) [2]nn.Parameter {
	x, y := s.Plane()
	return [2]nn.Parameter{x, y}
}

// Reset has the next click on the diagram choose x.
func (p *Plane) Reset() { p.nextAxis = 0 }

// NextAxis returns the name of the axis that Pick chooses.
func (p *Plane) NextAxis() string { return axisName(p.nextAxis) }

// Pick puts a parameter on x and on y by turns.
func (p *Plane) Pick(parameter nn.Parameter) {
	axis := p.nextAxis
	p.nextAxis = 1 - axis
	p.setAxis(axis, parameter)
	name := notation.Style{}.Inline(lesson.NewNames(p.Editor.Scene()).Parameter(parameter))
	p.Notices.Show(fmt.Sprintf("%s is on the %s axis; the next click chooses %s", name, axisName(axis), p.NextAxis()))
}

// setAxis puts a parameter on an axis. If it is on the other one, the two change places.
func (p *Plane) setAxis(axis int, parameter nn.Parameter) {
	axes := axesOf(p.Editor.Scene())
	if axes[axis] == parameter {
		return
	}
	if axes[1-axis] == parameter {
		axes[1-axis] = axes[axis]
	}
	axes[axis] = parameter
	s := edit.SetPlane(p.Editor.Scene(), axes[0], axes[1])
	if opened := p.Editor.Document().Opened(); axes == axesOf(opened) { // whose ranges and labels then come back
		s.Surface.X = opened.Surface.X
		s.Surface.Y = opened.Surface.Y
	}
	p.Editor.Apply(s, nil)
}

// showPattern makes the height one pattern's share of the loss, counting from 1, or the whole loss for 0.
func (p *Plane) showPattern(pattern int) {
	p.Editor.Document().Scene.Surface.Pattern = pattern
	p.Editor.Changed(false)
}

// NextPattern shows each pattern's share of the loss in turn, and then the whole again.
func (p *Plane) NextPattern() {
	if why := p.PatternObstacle(); why != "" {
		p.Notices.Show(why)
		return
	}
	s := p.Editor.Scene()
	p.showPattern((s.Surface.Pattern + 1) % (len(s.Network.Patterns) + 1))
}

// PatternObstacle returns why no pattern can be shown alone, or "".
func (p *Plane) PatternObstacle() string {
	return command.Unless(len(p.Editor.Scene().Network.Patterns) > 1, "There are no patterns to show one by one")
}

// choosers has those of the two axes, and of the pattern if there are several.
func (p *Plane) choosers(w *ui.Widgets) (items []drawer.Item) {
	s := p.Editor.Scene()
	names := lesson.NewNames(s)
	for axis, parameter := range axesOf(s) {
		const tip = "Choose a parameter, or click an edge of the diagram"
		label := axisName(axis) + " axis"
		items = append(items, drawer.Item{Width: 118 * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
			w.Chooser(label, room, label, names.Parameter(parameter), tip, func() { p.openParameters(axis, room) })
		}})
	}
	if len(s.Network.Patterns) > 1 {
		tip := p.Commands.Tip("All patterns, or one alone", "next pattern")
		symbol := lossSymbol(names, s.Surface.Pattern)
		items = append(items, drawer.Item{Width: 126 * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
			w.Chooser("pattern", room, "Height", symbol, tip, func() { p.openPatterns(room) })
		}})
	}
	return items
}

func (p *Plane) draw(w *ui.Widgets, strip draw.Rect) {
	drawer.Line(w, &strip, p.choosers(w)...)
	const hint = "Starting values: drag, or click and type"
	if w.Canvas.Width(w.Font(), hint) < strip.W()-10*w.Unit {
		w.Label(strip, hint)
	}
}

func (p *Plane) openParameters(axis int, over draw.Rect) {
	s := p.Editor.Scene()
	names, parameters := lesson.NewNames(s), s.Task().Network.Parameters()
	p.UI.OpenMenu(ui.Menu{
		Width: 620, Count: len(parameters), Chosen: slices.Index(parameters, axesOf(s)[axis]),
		Row: func(i int) (notation.Node, string) {
			parameter := parameters[i]
			unit := names.Words(parameter.Layer+1, parameter.Unit)
			if parameter.Input == nn.Bias {
				return names.Parameter(parameter), "the bias of " + unit
			}
			return names.Parameter(parameter), names.Words(parameter.Layer, parameter.Input) + " → " + unit
		},
		Choose: func(i int) { p.setAxis(axis, parameters[i]) },
	}, over)
}

func lossSymbol(names *lesson.Names, pattern int) notation.Node {
	if pattern == 0 {
		return notation.Row{names.Loss(quantity.Total)}
	}
	return names.Loss(pattern - 1)
}

func (p *Plane) openPatterns(over draw.Rect) {
	s := p.Editor.Scene()
	names := lesson.NewNames(s)
	p.UI.OpenMenu(ui.Menu{
		Width: 400, Count: len(s.Network.Patterns) + 1, Chosen: s.Surface.Pattern,
		Row: func(i int) (notation.Node, string) {
			if i == 0 {
				return lossSymbol(names, 0), "all patterns together"
			}
			pattern := s.Network.Patterns[i-1]
			return lossSymbol(names, i), fmt.Sprintf("pattern %d alone: %v → %v", i, pattern.Input, pattern.Target)
		},
		Choose: p.showPattern,
	}, over)
}
