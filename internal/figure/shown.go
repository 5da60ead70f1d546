package figure

import (
	"strings"

	"errorscape/internal/figure/content"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// content returns what the panel's plot shows, or would if the panel did not fill the picture.
func (c *Composition) content() *content.Plot {
	return c.figure.Panel.plot.Prepared.heights[c.figure.Panel.pattern(c.frame)].content
}

// Shown returns the figure's scene with no more than it takes to draw the composition again:
// it lacks the words that the picture does not have. The figure must not have changed since it was composed.
func (c *Composition) Shown() loaded.Scene {
	f := c.figure
	if c.frame.FullPanel {
		return c.shownPlot(f.Panel.plot)
	}
	var plots []loaded.Scene
	for _, p := range f.Plots {
		plots = append(plots, c.shownPlot(p))
	}
	return f.selecting(f.Scene, c.frame.Selection()).WithShownPlots(plots)
}

// shownPlot is [Composition.Shown] for one plot alone.
func (c *Composition) shownPlot(p *Plot) loaded.Scene {
	f, frame := c.figure, c.frame
	_, hasDescentPanel := c.Layout.chart.(descentPanel)
	words := writtenWords{plot: p, content: p.Prepared.heights[p.pattern(frame)].content, descentPanel: hasDescentPanel}
	s := f.showingMoment(p.Scene, frame)
	s.Picture.Path = unlessOne(p.selected(frame) + 1)
	s = edit.DropIdleTraining(s)
	s.Description = ""
	s.Tour = nil
	s.Quoted = nil
	s.Picture.Play = false
	s.Picture.Labels = nil
	if s.Picture.Panel != scene.PanelFunction || s.CheckInputs() != nil {
		s.Picture.Inputs = nil
	}
	s.Picture.View = f.Panel.shownView(s.Picture.View)
	s.Lesson = f.Panel.shownSettings(s.Lesson, frame)

	taught := f.Panel.Lesson() != nil && !f.Panel.HasGuest() && p == f.Panel.plot
	titled := p.shows(scene.PartTitle)
	if frame.FullPanel {
		titled = taught && s.Picture.Panel == scene.PanelCycle
		s.Camera = scene.Camera{Azimuth: s.Camera.Azimuth, Elevation: max(s.Camera.Elevation, 0)}
	} else {
		l := c.Layout.plots[p.index]
		words.plotted = true
		words.ownLegend = l.hasLegend()
		words.notes = strings.Join(l.notes, "\n")
		s.Picture.Labels = c.plots[p.index].labels
	}
	if !titled {
		s.Title = ""
	}
	if !taught { // a lesson's diagram has every name, and its every line is in the notation
		s = edit.KeepNames(s, func(name string) bool { return words.quotes(name) || c.Layout.panelWrites(name) })
		s.Notation = words.notation()
	}
	for axis := range 3 {
		ownName := axis == 2 && words.showsOnePattern() // one pattern's share is not called by the height's label
		if !words.namesAxis(axis) || ownName {
			s = edit.SetLabel(s, axis, "")
		}
	}
	return s
}

// shownSettings keeps those of a lesson's settings that a frame depends on.
func (p *Panel) shownSettings(settings scene.Lesson, frame Frame) scene.Lesson {
	settings.Variant = "" // which only handouts show
	switch {
	case p.Lesson() == nil:
		return scene.Lesson{}
	case p.HasGuest():
		settings.LossName = ""
		return settings
	}
	settings.Scene = ""
	settings.Set = nil
	if !strings.Contains(p.Lesson().Step(frame.LessonStep, p.Sheet(frame)).Title, settings.LossName) {
		settings.LossName = ""
	}
	return settings
}

// writtenWords tells which of a scene's words a picture has, outside any lesson.
type writtenWords struct {
	plot    *Plot
	content *content.Plot
	// plotted is false if the panel fills the picture.
	plotted, ownLegend, descentPanel bool
	notes                            string
}

func (w writtenWords) showsOnePattern() bool { return w.content.Land.Scene.Surface.Pattern != 0 }

// quotes reports whether the notes have the name of an input or a unit.
func (w writtenWords) quotes(name string) bool { return strings.Contains(w.notes, "“"+name+"”") }

// namesAxis reports whether the name of x, y or the height stands anywhere.
func (w writtenWords) namesAxis(axis int) bool {
	hasColumn := len(w.content.Paths) > 0 && (axis == 2 || !w.content.IsRace())
	switch {
	case w.descentPanel, w.plot.Scene.Picture.Panel == scene.PanelSection:
		return true
	case w.plotted && w.plot.Scene.Picture.HasAlong() && axis < 2: // in the section's heading
		return true
	case !w.plotted:
		return false
	case w.plot.shows(scene.PartAxes), w.ownLegend && hasColumn:
		return true
	case axis == 2:
		return w.plot.hasColourBar() || w.plot.shows(scene.PartTitle) && w.content.Equation != nil
	}
	return strings.Contains(w.notes, " along "+content.Plain(w.content.AxisNames[axis]))
}

// notation returns those of the scene's symbols that are written.
func (w writtenWords) notation() scene.Notation {
	s := w.plot.Scene
	if s.Surface.X.Parameter == "" {
		return scene.Notation{Numbering: scene.NumberingLayered}
	}
	all := s.Notation
	written := scene.Notation{Numbering: all.Numbering} // by which the scene names its parameters
	x, y := s.Plane()
	labels := [2]string{s.Surface.X.Label, s.Surface.Y.Label}
	for axis, parameter := range [2]nn.Parameter{x, y} {
		switch {
		case labels[axis] != "" || !w.namesAxis(axis):
		case parameter.Input == nn.Bias:
			written.Bias = all.Bias
		default:
			written.Weight = all.Weight
		}
	}
	if !s.Penalty.IsZero() {
		written.Weight = all.Weight
	}
	heightIsSymbol := s.Surface.Pattern != 0 || s.Surface.Z.Label == all.Loss
	if w.descentPanel || heightIsSymbol && w.namesAxis(2) {
		written.Loss = all.Loss
	}
	hasRateColumn := (w.descentPanel || w.ownLegend) && w.content.IsRace()
	if hasRateColumn || strings.Contains(w.notes, " rate "+all.Rate) {
		written.Rate = all.Rate
	}
	return written
}
