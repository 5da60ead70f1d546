package figure

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// explained is the share of a run's variance along an axis, if that is a principal component under its own name.
func explained(land *plot.Landscape, axis int) (share string, found bool) {
	return land.ExplainedVariance(axis)
}

// pathNotes says what the heights of paths from files, and of a model's, are.
func pathNotes(land *plot.Landscape) []string {
	height := "loss"
	if land.Scene.HasModel() {
		height = strings.ToLower(land.Scene.Model.HeightLabel())
	} else if g := land.Scene.Files.Grid; g != nil && !gridfile.IsLoss(g.Metric()) {
		height = "height"
	}
	return append(projectionNote(land, height), betweenNote(land, height)...)
}

// betweenNote says what is drawn between the points that a path is known to have passed.
func betweenNote(land *plot.Landscape, height string) []string {
	hasCheckpoints := func(p plot.Path) bool { return p.Recorded && p.Steps() > 0 }
	switch {
	case slices.ContainsFunc(land.Paths, plot.Path.HasGaps):
		return []string{"Where a path has a gap between two dots, the " + height + " is not known."}
	case land.Cut != nil && slices.ContainsFunc(land.Paths, hasCheckpoints):
		return []string{"Dots are checkpoints. Between them is the " + height + " of interpolated weights."}
	}
	return nil
}

// projectionNote owns up to paths whose heights are not the surface's, or are not their own.
func projectionNote(land *plot.Landscape, height string) []string {
	switch projected := slices.ContainsFunc(land.Paths, func(p plot.Path) bool { return p.Projected }); {
	case projected && len(land.Paths) == 1:
		return []string{"The path is a projection. It runs at its true " + height + ", and casts a shadow on the surface."}
	case projected:
		return []string{"A path with a shadow is a projection, and runs at its true " + height + "."}
	case slices.ContainsFunc(land.Paths, func(p plot.Path) bool { return p.Recorded && !p.Floats }):
		return []string{"The recorded path has no " + height + " of its own, so it is laid on the surface."}
	}
	return nil
}

// drawCentre marks a model's own weights, unless a path ends there.
func (p *Painter) drawCentre(view camera.View, room *labeller) {
	if p.view.Cut == nil || !p.shows(scene.PartPaths) || slices.ContainsFunc(p.view.Scene.Paths, func(path scene.Path) bool { return path.Start == nil && !path.Hidden }) {
		return
	}
	centre, u, terrain := p.view.Centre(), p.layout.Unit, p.figure.Terrain
	position := terrain.Place(centre)
	mark := p.spot(view, position)
	if !terrain.Covers(centre) || position[2] > terrain.Ceiling() || position[2] < terrain.Floor() || !mark.shown {
		return
	}
	p.drawMark(mark, 7*u, theme.Highlight())
	name := "the model"
	if mark.hidden {
		name += ", behind"
	}
	p.tag(room, mark.at.Add(mgl32.Vec2{0, u}), mark.at.Sub(mgl32.Vec2{0, 3 * u}), theme.Highlight(), name)
}
