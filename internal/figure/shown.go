package figure

import (
	"strings"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// DropUnseenLabels takes the labels that a frame has no place for out of the figure's scene.
func (p *Painter) DropUnseenLabels(frame Frame) error {
	picture := &p.figure.Scene.Picture
	if len(picture.Labels) == 0 {
		return nil
	}
	p.flagged = nil
	if err := p.figure.mapNow(frame); err != nil {
		return err
	}
	p.Begin(frame)
	_, err := p.compose(frame)
	p.Canvas.Discard()
	picture.Labels = p.flagged
	return err
}

// Shown is the scene of the frame last begun, with no more than it takes to draw that again.
func (p *Painter) Shown(frame Frame) loaded.Scene {
	f := p.figure
	s := f.Showing(f.Scene, frame).WithoutIdleTraining()
	s.Description, s.Tour, s.Quoted, s.Picture.Play = "", nil, nil, false
	taught, notes := f.Lesson() != nil && !f.HasGuest(), ""
	if !frame.FullPanel {
		notes = strings.Join(p.notes, "\n")
	}

	titled := p.shows(scene.PartTitle)
	if frame.FullPanel {
		titled = taught && s.Picture.Panel == scene.PanelCycle
		s.Camera = scene.Camera{Azimuth: s.Camera.Azimuth, Elevation: max(s.Camera.Elevation, 0)}
	}
	if !titled {
		s.Title = ""
	}
	s.Lesson = p.shownLesson(s.Lesson, frame)
	if taught { // whose diagram has the names, and whose every line is in the notation
		return p.withShownAxes(s, frame, notes)
	}
	s = s.WithNamesOnly(func(name string) bool { return strings.Contains(notes, "“"+name+"”") })
	s.Notation = p.shownNotation(frame, notes)
	return p.withShownAxes(s, frame, notes)
}

func (p *Painter) shownLesson(settings scene.Lesson, frame Frame) scene.Lesson {
	f := p.figure
	switch {
	case f.Lesson() == nil:
		return scene.Lesson{}
	case f.HasGuest():
		settings.LossName = ""
		return settings
	}
	settings.Scene, settings.Set = "", nil
	if !strings.Contains(f.Lesson().Step(frame.LessonStep, f.Sheet(frame)).Title, settings.LossName) {
		settings.LossName = ""
	}
	return settings
}

// namesAxis reports whether the picture has the name of x, y or the height anywhere.
func (p *Painter) namesAxis(axis int, frame Frame, notes string) bool {
	listed := len(p.view.Paths) > 0 && (axis == 2 || p.view.racers == nil)
	switch {
	case p.layout.descent.shown:
		return true
	case frame.FullPanel:
		return false
	case p.shows(scene.PartAxes), p.ownLegend() && listed:
		return true
	case axis == 2:
		return p.shows(scene.PartColourBar) || p.shows(scene.PartTitle) && p.view.equation != nil
	}
	return strings.Contains(notes, " along "+plain(p.names[axis]))
}

func (p *Painter) withShownAxes(s loaded.Scene, frame Frame, notes string) loaded.Scene {
	for axis := range 3 {
		// One pattern's share has a name of its own.
		if !p.namesAxis(axis, frame, notes) || axis == 2 && p.view.Scene.Surface.Pattern != 0 {
			s = s.WithLabel(axis, "")
		}
	}
	return s
}

// shownNotation is the symbols that a picture without a lesson of its own has.
func (p *Painter) shownNotation(frame Frame, notes string) scene.Notation {
	s := p.figure.Scene
	all, shown := s.Notation, scene.Notation{Numbering: scene.NumberingLayered}
	if s.Surface.X.Parameter == "" {
		return shown
	}
	shown.Numbering = all.Numbering // by which the scene names its parameters
	x, y := s.Plane()
	for axis, biased := range []bool{x.Input == nn.Bias, y.Input == nn.Bias} {
		labelled := []string{s.Surface.X.Label, s.Surface.Y.Label}[axis] != ""
		switch {
		case labelled || !p.namesAxis(axis, frame, notes):
		case biased:
			shown.Bias = all.Bias
		default:
			shown.Weight = all.Weight
		}
	}
	namesHeight := s.Surface.Pattern != 0 || s.Surface.Z.Label == all.Loss
	if p.layout.descent.shown || namesHeight && p.namesAxis(2, frame, notes) {
		shown.Loss = all.Loss
	}
	legend := p.layout.descent.shown || !frame.FullPanel && p.ownLegend()
	if legend && p.view.racers != nil || strings.Contains(notes, " rate "+all.Rate) {
		shown.Rate = all.Rate
	}
	return shown
}
