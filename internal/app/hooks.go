package app

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/document"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// opened is called when the figure has changed to another document.
func (p *parts) opened() {
	// These lines say how well a model does, so that the user can hold them against their own figures.
	for _, line := range p.figure.Plot.Landscape.Report() {
		p.notices.Log(line)
	}
	p.refiner.CancelUnwanted()
	p.plane.Reset()
	p.pointer.Cancel()
	p.snapshots.Open()
	if d := p.editor.Document(); !d.BuiltIn() && len(d.Scene.Tour) > 0 && !d.HasBuiltInTour() {
		p.notices.Show("F5 starts this scene's tour")
	}
}

// adopted is called when the figure has taken in an edit.
func (p *parts) adopted(previous scene.View) {
	p.refiner.CancelUnwanted()
	p.paths.Select(p.paths.Index())
	p.player.SetTimeline(p.figure.Prepared.Timeline, !p.figure.Panel.FollowsBall())
	p.lesson.Adopt(previous)
}

// replaced is called when the scene has changed other than by a control.
func (p *parts) replaced() {
	p.formula.Discard()
	p.points.Cancel()
}

// rejected is called when a document's scene could not be drawn.
func (p *parts) rejected(of *document.Document, s loaded.Scene, err error) {
	p.autosaver.Schedule()
	if of != p.editor.Document() || !p.formula.TakeBlame(s, err) {
		p.notices.Show("That can't be drawn: " + err.Error())
	}
}

// captions returns the words for the figure. It has no labels during a flight, when they would hop from side to side.
func (p *parts) captions() (string, []scene.Label) {
	caption, labels := p.tour.Captions()
	if p.navigator.InFlight() {
		return caption, nil
	}
	return caption, labels
}

// reloaded moves the camera and the clock only if the file's have changed. A tour stays at its stop.
func (p *parts) reloaded(before, after loaded.Scene) {
	opening := p.figure.Prepared.Directed(after.Camera)
	p.navigator.SetOpening(opening)
	if p.tour.Revisit() {
		return
	}
	if !reflect.DeepEqual(before.Camera, after.Camera) {
		p.navigator.GoTo(opening)
	}
	withNewMoment := before.WithoutMoment().Merged(after.WithoutMoment(), after)
	if !reflect.DeepEqual(withNewMoment, before) || before.Picture.TextSize != after.Picture.TextSize {
		p.snapshots.RestoreMoment(after)
	}
}

// leaving is called before another document is opened.
func (p *parts) leaving() {
	p.tour.Close()
	p.ui.Cancel()
}

// dropped uncovers the picture for a file that has been dropped on it.
func (p *parts) dropped() {
	p.ui.CloseMenu()
	p.palette.Close()
}

// presenting takes away what an audience should not see, such as the readout of a pointer that rests on the plot.
func (p *parts) presenting() {
	p.ui.Cancel()
	p.pointer.Leave()
}

// covered reports whether the pointer cannot reach the picture at a pixel.
func (p *parts) covered(pixel mgl32.Vec2) bool {
	card, exporting := p.exporter.Card()
	onCard := exporting && card.Contains(pixel) || p.hint.Covers(pixel)
	return onCard || p.palette.IsOpen() || p.ui.MenuOpen() || p.form.Dragging()
}
