package figure

import (
	"slices"

	"errorscape/internal/loaded"
)

// Selection is a path of one plot. Both count from 0, and the path among that plot's own.
type Selection struct{ Plot, Path int }

// Selection returns the frame's selected path.
func (frame Frame) Selection() Selection { return Selection{Plot: frame.Plot, Path: frame.Selected} }

// selectionOf returns the path that a scene's picture selects.
func selectionOf(plots []loaded.Plot) Selection {
	index := slices.IndexFunc(plots, func(p loaded.Plot) bool { return p.Selected })
	return Selection{Plot: index, Path: selectedPath(plots[index].Scene)}
}

// selectedPath returns the index of the one that the picture of a plot's scene selects.
func selectedPath(s loaded.Scene) int { return max(s.WithinPaths().Picture.Path-1, 0) }

// PlotAt returns the plot with an index, or the nearest that the figure has.
func (f *Figure) PlotAt(index int) *Plot { return f.Plots[max(min(index, len(f.Plots)-1), 0)] }

// Source returns the index of the plot's among the [loaded.Scene.Sources].
func (p *Plot) Source() int { return p.Prepared.asked.Source }

// SourcePaths has, for each of the plot's paths, its index in its source.
func (p *Plot) SourcePaths() []int { return p.Prepared.asked.Paths }

// selected returns the path that the plot follows: a frame's selected one if it has that, and else its scene's own.
func (p *Plot) selected(frame Frame) int {
	chosen := p.figure.PlotAt(frame.Plot)
	path := max(min(frame.Selected, len(chosen.Landscape.Paths)-1), 0)
	switch {
	case chosen == p:
		return path
	case chosen.Source() == p.Source() && path < len(chosen.SourcePaths()):
		return max(slices.Index(p.SourcePaths(), chosen.SourcePaths()[path]), 0)
	}
	return selectedPath(p.Scene)
}

// selecting returns a scene whose picture selects a path of the figure, in as few words as will do.
func (f *Figure) selecting(s loaded.Scene, selection Selection) loaded.Scene {
	if !s.HasSeveralPlots() {
		s.Picture.Path = unlessOne(selection.Path + 1)
		return s
	}
	p, sources := f.PlotAt(selection.Plot), s.Sources()
	if p.Source() < len(sources) && selection.Path < len(p.SourcePaths()) {
		source := sources[p.Source()]
		source.Picture.Path = unlessOne(p.SourcePaths()[selection.Path] + 1)
		s = s.WithSource(p.Source(), source)
	}
	s.Picture.Plot = 0
	if selectionOf(s.Plots()).Plot != p.index {
		s.Picture.Plot = p.index + 1
	}
	return s
}
