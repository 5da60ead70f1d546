package paths

import (
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Plot returns the selected plot.
func (p *Paths) Plot() *figure.Plot { return p.Figure.PlotAt(p.plot) }

// source is the index of the selected plot's among the document's sources.
func (p *Paths) source() int { return min(p.Plot().Source(), len(p.Editor.Scene().Others)) }

// Scene returns the one that has the selected path: the document's, or one that it holds.
func (p *Paths) Scene() loaded.Scene { return p.sourceIn(p.Editor.Scene()) }

func (p *Paths) sourceIn(whole loaded.Scene) loaded.Scene {
	if source := p.source(); source > 0 {
		return whole.Sources()[source]
	}
	return whole
}

// Whole returns the document's scene with an edited one in place of [Paths.Scene].
func (p *Paths) Whole(edited loaded.Scene) loaded.Scene {
	return p.Editor.Scene().WithSource(p.source(), edited)
}

func (p *Paths) apply(edited loaded.Scene) { p.Editor.Apply(p.Whole(edited), nil) }

// Index returns the selected path's index in [Paths.Scene]. It is 0 if there is no path.
func (p *Paths) Index() int { return p.selected }

// Selected returns the selected path, if the document has it.
func (p *Paths) Selected() (path scene.Path, found bool) {
	if paths := p.Scene().Paths; p.selected < len(paths) {
		return paths[p.selected], true
	}
	return scene.Path{}, false
}

// Selection returns the selected path as the figure knows it.
func (p *Paths) Selection() figure.Selection {
	return figure.Selection{
		Plot: slices.Index(p.Figure.Plots, p.Plot()),
		Path: max(slices.Index(p.Plot().SourcePaths(), p.selected), 0),
	}
}

// Choose selects a path of one of the figure's plots, or the nearest that it has.
func (p *Paths) Choose(path figure.Selection) {
	p.plot = path.Plot
	p.selected = 0
	if own := p.Plot().SourcePaths(); len(own) > 0 {
		p.selected = own[max(min(path.Path, len(own)-1), 0)]
	}
}

// ChoosePlot selects a plot. The selected path stays if the plot has it.
func (p *Paths) ChoosePlot(index int) {
	path, next := figure.Selection{Plot: index}, p.Figure.PlotAt(index)
	if next.Source() == p.Plot().Source() {
		path.Path = slices.Index(next.SourcePaths(), p.selected)
	}
	p.Choose(path)
}

// Select selects a path of [Paths.Scene], or the nearest that the figure has, and a plot that shows it.
func (p *Paths) Select(index int) {
	source, last := p.Plot().Source(), 0
	for _, plot := range p.Figure.Plots {
		if own := plot.SourcePaths(); plot.Source() == source && len(own) > 0 {
			last = max(last, slices.Max(own))
		}
	}
	p.selected = max(min(index, last), 0)
	has := func(plot *figure.Plot) bool {
		return plot.Source() == source && slices.Contains(plot.SourcePaths(), p.selected)
	}
	if first := slices.IndexFunc(p.Figure.Plots, has); first >= 0 && !has(p.Plot()) {
		p.plot = first
	}
}

// SelectNext moves the selection on through every plot's paths, or back for −1, and wraps around.
func (p *Paths) SelectNext(by int) {
	p.Figure.WhenCurrent(func() {
		var all []figure.Selection
		for index, plot := range p.Figure.Plots {
			for path := range plot.SourcePaths() {
				all = append(all, figure.Selection{Plot: index, Path: path})
			}
		}
		if len(all) > 0 {
			p.Choose(all[(max(slices.Index(all, p.Selection()), 0)+by+len(all))%len(all)])
		}
	})
}
