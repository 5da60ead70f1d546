package notes

import (
	"slices"
	"strings"

	"errorscape/internal/figure/content"
	"errorscape/internal/plot"
)

// descentNote says how the paths are trained, or in a race what they have in common.
func descentNote(p *content.Plot) []string {
	if p.IsRace() {
		return raceNote(p.Paths)
	}
	s, descent := p.Land.Scene, p.Land.Descent(0)
	if len(s.Paths.Trained()) == 0 || s.Surface.Pattern != 0 && descent.Plain() {
		return nil
	}
	return []string{p.Describe(descent)}
}

func raceNote(paths []plot.Path) []string {
	shared := content.SharedSettings(paths)
	if len(shared) == 0 {
		return nil
	}
	whose := "All paths"
	if slices.ContainsFunc(paths, func(p plot.Path) bool { return p.Recorded }) {
		whose = "Paths trained here"
	}
	return []string{whose + ": " + strings.Join(shared, ", ")}
}

// projectionNote points out paths whose heights are not the surface's, or are not their own.
func projectionNote(p *content.Plot, brief bool) []string {
	height := p.Land.HeightNoun()
	projected := slices.ContainsFunc(p.Paths, func(p plot.Path) bool { return p.Projected })
	switch {
	case projected && brief:
		return []string{"Projected paths run at their true " + height + "."}
	case projected && len(p.Paths) == 1:
		return []string{
			"The path is a projection. It runs at its true " + height + ", and casts a shadow on the surface.",
		}
	case projected:
		return []string{"A path with a shadow is a projection, and runs at its true " + height + "."}
	case slices.ContainsFunc(p.Paths, func(p plot.Path) bool { return p.Recorded && !p.OwnHeights }):
		return []string{"The recorded path has no " + height + " of its own, so it is laid on the surface."}
	}
	return nil
}

// betweenNote says what is drawn between the points that a path is known to have passed.
func betweenNote(p *content.Plot) []string {
	height := p.Land.HeightNoun()
	switch {
	case slices.ContainsFunc(p.Paths, plot.Path.HasGaps):
		return []string{"Where a path has a gap between two dots, the " + height + " is not known."}
	case slices.ContainsFunc(p.Paths, func(p plot.Path) bool { return p.Checkpoints && p.Steps() > 0 }):
		return []string{"Dots are checkpoints. Between them is the " + height + " of interpolated weights."}
	}
	return nil
}
