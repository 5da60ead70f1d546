package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// percent is 0% or 100% only if it is exactly that.
func percent(share float64) string {
	switch {
	case share > 1e-9 && share < 0.0005:
		return "<0.1%"
	case share < 1-1e-9 && share >= 0.9995:
		return ">99.9%"
	}
	return strings.TrimSuffix(notation.Fixed(100*share, 1), ".0") + "%"
}

// explained is the share of a run's variance along an axis, if that is a principal component under its own name.
func explained(land *plot.Landscape, axis int) (share string, found bool) {
	cut, plot := land.Cut, land.Scene.Surface
	if cut == nil || cut.Directions != scene.DirectionsPCA || axis > 1 || axis == 1 && cut.Straight || []string{plot.X.Label, plot.Y.Label}[axis] != "" {
		return "", false
	}
	return percent(cut.Explained[axis]), true
}

func samplesNote(nx, ny int) string { return fmt.Sprintf("%d\u00a0×\u00a0%d\u00a0samples", nx, ny) }

// modelNotes says which weights are at the centre and how well they do, and along which plane it is cut.
func modelNotes(land *plot.Landscape) []string {
	s, cut := land.Scene, land.Cut
	score := "Centred on " + land.CentreName() + ": loss\u00a0" + notation.Significant(cut.Centre.Loss, 3)
	if s.Files.Model.Classes > 0 {
		score += " and accuracy\u00a0" + percent(1-cut.Wrong)
	}
	plane := "Along the directions in " + s.DirectionsName()
	switch {
	case cut.Directions == "":
		plane = "All other parameters are held"
	case cut.Directions == scene.DirectionsRandom:
		plane = fmt.Sprintf("Random filter-normalised directions, seed\u00a0%d", s.Seed())
	case cut.Straight && len(s.Files.Model.Runs) > 1:
		plane = "Along the line through the runs, and across it at random"
	case cut.Directions == scene.DirectionsPCA && len(s.Files.Model.Runs) > 1:
		plane = "Principal components of the runs together, with the variance that they explain"
	case cut.Straight:
		plane = "Along a run that is straight, and across it at random"
	case cut.Directions == scene.DirectionsPCA:
		plane = "Principal components of the run, with the variance that they explain"
	}
	if counts := s.Surface.Grid; slices.Min(counts) < 129 {
		plane += "; " + samplesNote(counts[0], counts[1])
	}
	lines := []string{score + " on " + s.DataName(), plane + "."}
	m := s.Files.Model
	if m.Checkpoints != nil {
		assumed := "Assumed to be " + m.Architecture()
		if m.Standardised {
			assumed += ", on standardised data"
		}
		lines = slices.Insert(lines, 1, assumed+".")
	}
	if m.Incomplete > 0 {
		lines = append(lines, fmt.Sprintf("Left out for a missing value: %d of %d\u00a0rows.", m.Incomplete,
			m.Incomplete+len(m.Patterns)))
	}
	return lines
}

func storedNotes(land *plot.Landscape) []string {
	g, missing := land.Scene.Files.Grid, 0
	for _, height := range g.Heights {
		if math.IsNaN(height) {
			missing++
		}
	}
	note := "Interpolated between " + samplesNote(g.Samples()[0], g.Samples()[1])
	if missing > 0 && g.Samples() == [2]int{len(g.X), len(g.Y)} {
		note += fmt.Sprintf(", with %d\u00a0missing", missing)
	}
	return []string{note}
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
