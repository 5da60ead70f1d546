package cli

import (
	"slices"

	"errorscape/internal/export/tables"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// outcome is what a command is about to make, as far as that is known before any path is run.
type outcome struct {
	*call
	// scene has the flags applied.
	scene loaded.Scene
	// flag is the one whose needs are being checked.
	flag string
}

func (o outcome) in(some scene.Commands) bool { return o.command&some != 0 }

// listsPart reports whether --hide or --show names a part.
func (o outcome) listsPart(flag, part string) bool { return slices.Contains(o.listedParts(flag), part) }

func (o outcome) listedParts(flag string) []string {
	var parts []string
	for _, text := range o.given.texts(flag) {
		parts = append(parts, scene.SplitParts(text)...)
	}
	return parts
}

// fixedPicture is true where nobody can press a key. In a window or a page, any other part is a key away.
func (o outcome) fixedPicture() bool {
	return o.in(scene.InRender|scene.InBench) && !o.output.format.Interactive
}

// hasPanelAlone is true of a fixed picture without its plot.
func (o outcome) hasPanelAlone() bool { return o.fixedPicture() && o.scene.Picture.PanelOnly }

func (o outcome) hasDescentPanel() bool { return o.scene.Picture.Panel == scene.PanelDescent }

func (o outcome) hasFunctionPanel() bool { return o.scene.Picture.Panel == scene.PanelFunction }

// hasOwnLesson is false of a lesson on a guest network.
func (o outcome) hasOwnLesson() bool { return o.scene.Picture.HasLesson() && !o.scene.HasGuest() }

// lessonFollowsBall is true if the lesson's cycles are the selected path's steps.
func (o outcome) lessonFollowsBall() bool {
	return o.hasOwnLesson() && len(o.scene.Paths) > 0 && o.scene.TeachesPaths()
}

// panelShowsPaths is true of the descent and function panels, and of a lesson that follows a ball.
func (o outcome) panelShowsPaths() bool {
	return o.hasDescentPanel() || o.hasFunctionPanel() || o.lessonFollowsBall()
}

// shows reports whether the plot is there, with one of its parts.
func (o outcome) shows(part string) bool { return !o.hasPanelAlone() && o.scene.Picture.Shows(part) }

func (o outcome) showsBasins() bool { return !o.hasPanelAlone() && o.scene.Picture.Basins }

// rides is true if the camera follows a ball. An orbit takes a ride's place.
func (o outcome) rides() bool { return !o.hasPanelAlone() && o.scene.Rides() && !o.frames.orbit }

// hasFrames is true of a movie, of numbered pictures, and of a deck.
func (o outcome) hasFrames() bool {
	format := o.output.format
	return o.in(scene.InRender) && (format.HasFrames() || format.Deck && o.frames.each != "")
}

// playsDescent is true if the frames choose the paths' step for themselves.
func (o outcome) playsDescent() bool {
	f := o.frames
	return o.hasFrames() && !f.ofLesson() && !f.ofTour() && (f.descent || !f.orbit)
}

// surfaceMoves is true of a network that trains parameters off its plane.
func (o outcome) surfaceMoves() bool {
	s := o.scene
	if s.Weights() == nil || s.Directions() != nil || len(s.Paths) == 0 { // a plane of directions stays where it is
		return false
	}
	x, y := s.Weights().Parameters().Axes()
	descent := s.Descent()
	for i := range s.Params() {
		if i != x && i != y && descent.Trains(i) {
			return true
		}
	}
	return false
}

// surfaceFollowsPath is true if the heights depend on which path is selected.
func (o outcome) surfaceFollowsPath() bool {
	s := o.scene
	atStart := o.in(scene.InGrid) && tables.GridStep(s) <= 0
	setsOwn := func(p scene.Path) bool { return len(p.Set) > 0 }
	return o.surfaceMoves() && !atStart || slices.ContainsFunc(s.Paths, setsOwn)
}

// trainingShapesSurface is true if the trained paths choose a network's ranges or slice, or a model's plane.
func (o outcome) trainingShapesSurface() bool {
	s := o.scene
	switch {
	case o.hasPanelAlone():
		return false
	case s.Directions() != nil:
		return s.Directions().TrainingShapesSurface()
	case s.Surface.OneVariable():
		return s.Surface.X.Range == nil
	case s.Weights() != nil:
		return s.Surface.X.Range == nil || s.Surface.Y.Range == nil || o.surfaceFollowsPath()
	}
	return false
}

// gridHasPath is true if the saved grid holds the selected path.
func (o outcome) gridHasPath() bool {
	return o.scene.Traits().RecordsPaths && len(o.scene.Paths) > 0 && o.output.format.HoldsPaths
}

func (o outcome) selectedIsTrained() bool {
	paths := o.scene.Paths
	return len(paths) > 0 && !paths[max(o.scene.Picture.Path-1, 0)].Recorded
}

// showsTraining is true if anything in the outcome depends on where the trained paths go.
func (o outcome) showsTraining() bool {
	switch {
	case o.in(scene.InGrid):
		return o.trainingShapesSurface() || o.gridHasPath() && o.selectedIsTrained()
	case o.fixedPicture():
		return o.shows(scene.PartPaths) || o.panelShowsPaths() || o.showsSection() || o.rides() ||
			o.trainingShapesSurface()
	}
	return true
}
