package figure

import (
	"fmt"
	"math"
	"slices"

	"errorscape/internal/draw"
	"errorscape/internal/figure/function"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/loaded"
	"errorscape/nn"
)

// Pointed is a place on the surface of one of a figure's plots.
type Pointed struct {
	Plot int
	X, Y float64
}

// functionPanel is the [chartPanel] that shows what a network computes: that of the selected ball, or the one under
// the pointer.
type functionPanel struct {
	panel   *function.Panel
	plot    *Plot
	subject *function.Subject
	// pointed is nil unless the panel shows the network under the pointer.
	pointed *Pointed
}

func arrangeFunctionPanel(p *Panel, with pen.Pen, frame Frame, room draw.Rect) chartPanel {
	f := functionPanel{plot: p.plot}
	plots := p.figure.Plots
	if at := frame.Pointed; at != nil && at.Plot < len(plots) && plots[at.Plot].Scene.HasNetwork() {
		f.plot, f.pointed = plots[at.Plot], at
	}
	f.subject = f.plot.function.of(f.plot.Scene, f.plot.Prepared)
	f.panel = function.Arrange(with, f.subject, room, frame.TextScale, frame.HeldChart)
	return f
}

func (f functionPanel) draw(c *Composition) {
	state := f.state(c.frame)
	if len(c.figure.Plots) > 1 {
		state.Whose = f.plot.Prepared.name(f.plot.index) + ": " + state.Whose
	}
	f.panel.Draw(state)
}

func (f functionPanel) legend() *legend.Legend { return nil }

func (f functionPanel) timeAxis() draw.Rect { return draw.Rect{} }

func (f functionPanel) cramped() bool { return f.panel.Cramped() }

func (f functionPanel) state(frame Frame) function.State {
	p := f.plot
	if f.pointed != nil {
		at := p.Near(f.pointed.X, f.pointed.Y) // as the readout has it, so that both give one loss
		params := p.samples.Surface.ParamsAt(at.X, at.Y)
		return function.State{Params: params, Whose: "The network under the pointer", Pointed: true}
	}
	if len(p.Landscape.Paths) == 0 {
		return function.State{Params: p.samples.Surface.OwnParams(), Whose: "With its own weights"}
	}
	selected := p.selected(frame)
	path, ball := p.Landscape.Paths[selected], p.Scene.Paths.NumberOf(selected)
	asked := min(frame.Step, float64(path.Steps()))
	if p.Terrain.Jumps(path, asked) { // as in the legend, since the optimizer never had the weights between
		asked = math.Floor(asked)
	}
	params, step := path.Weights(asked)
	whose := fmt.Sprintf("Ball %d at step %s", ball, legend.StepText(step))
	switch {
	case step != asked:
		whose += ", the last whose weights were kept"
	case path.Checkpoints && step != math.Floor(step):
		whose += ", between two checkpoints"
	case path.Projected:
		whose += ", with its true weights"
	}
	return function.State{Params: params, Whose: whose, Ball: ball}
}

// functionSubject is a plot's network and data, as its function panel last showed them.
type functionSubject struct {
	subject  *function.Subject
	prepared *PreparedPlot
	inputs   []string
	// first is the task's first pattern. Data from files keeps its address through edits that leave it alone.
	first *nn.Pattern
}

// of reads the data again only if they may have changed.
func (f *functionSubject) of(s loaded.Scene, prepared *PreparedPlot) *function.Subject {
	sameInputs := slices.Equal(f.inputs, s.Picture.Inputs)
	if f.prepared == prepared && sameInputs {
		return f.subject
	}
	task := s.Task()
	if f.first != &task.Patterns[0] || !sameInputs {
		inputs, _ := s.ChosenInputs() // which an edit of the network may have outdated, so that the usual ones serve
		f.subject = function.NewSubject(task, *s.Data(), inputs)
	}
	f.prepared, f.inputs, f.first = prepared, s.Picture.Inputs, &task.Patterns[0]
	f.subject.Penalty = s.Penalty.OnWeights(task.Network)
	f.subject.UnitNames = nil
	for _, layer := range s.Network.Layers[:max(len(s.Network.Layers)-1, 0)] {
		f.subject.UnitNames = append(f.subject.UnitNames, layer.Units)
	}
	return f.subject
}

// DataChart returns where the data lie in the function panel, if that is shown.
func (l Layout) DataChart() (chart function.Chart, found bool) {
	f, found := l.chart.(functionPanel)
	if !found {
		return chart, false
	}
	return f.panel.Chart, true
}

// panelWrites reports whether a function panel has the name of one of the network's inputs, units or outcomes.
func (l Layout) panelWrites(name string) bool {
	f, found := l.chart.(functionPanel)
	return found && f.subject.Writes(name)
}
