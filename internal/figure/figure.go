// Package figure lays out one or more plots and a panel, and composes them into a [picture.Picture].
// It needs no OpenGL: the window, stills and movies all hand its pictures to a back end.
//
// [Prepare] does the slow work on any goroutine, and [New] makes a [Figure] of the result. For each [Frame],
// [Figure.Arrange] decides where everything goes and [Figure.Compose] records the picture.
// Each part of a figure is a package below this one, which measures and draws that part.
package figure

import (
	"slices"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/source"
)

// Options is what a figure works with. The zero value has the built-in fonts, and computes heights on the CPU.
type Options struct {
	Fonts   *draw.Fonts
	Sampler source.Sampler
}

// Figure is a scene, ready to be drawn at any moment, size and angle. Only one goroutine at a time may use it.
// Its fields are for reading.
type Figure struct {
	// Scene is the prepared one, with the changes of [Figure.SetView].
	Scene    loaded.Scene
	Prepared *Prepared
	// Plots stand side by side, and share the frame's camera and its step.
	Plots []*Plot
	// Plot is the first of them, and stays the same for the figure's life. The frame's pose is given for it.
	Plot *Plot
	// Panel stands beside the plots, and is about the selected one.
	Panel *Panel

	canvas  *draw.Canvas
	sampler source.Sampler
}

// New makes a figure of a scene that has been through [WithOpeningCycle] and [Prepare].
func New(options Options, prepared *Prepared) (*Figure, error) {
	if options.Fonts == nil {
		options.Fonts = draw.BuiltinFonts()
	}
	if options.Sampler == nil {
		options.Sampler = source.CPUSampler{}
	}
	f := &Figure{canvas: draw.NewCanvas(options.Fonts), sampler: options.Sampler}
	f.Plot = newPlot(f, 0)
	f.Plots = []*Plot{f.Plot}
	f.Panel = &Panel{figure: f, plot: f.Plot}
	if err := f.Adopt(prepared); err != nil {
		return nil, err
	}
	return f, nil
}

// Adopt changes to another scene. On an error it keeps the old one.
// A plot whose surface is unchanged keeps its heights and its mesh.
func (f *Figure) Adopt(prepared *Prepared) error {
	if prepared.err != nil {
		return prepared.err
	}
	plots := slices.Clone(f.Plots[:min(len(f.Plots), len(prepared.plots))])
	for len(plots) < len(prepared.plots) {
		plots = append(plots, newPlot(f, len(plots)))
	}
	changes := make([]sceneChange, len(plots))
	for i, next := range prepared.plots {
		change, err := plots[i].planChange(next)
		if err != nil {
			return prepared.blame(i, err)
		}
		changes[i] = change
	}
	f.Plots = plots
	for i, change := range changes {
		plots[i].apply(change)
	}
	f.Scene = prepared.scene
	f.Prepared = prepared
	f.Panel.planned = nil
	f.Panel.follow(slices.IndexFunc(prepared.plots, func(p *PreparedPlot) bool { return p.asked.Selected }))
	return nil
}

// SetView takes a scene's title, picture, camera and lesson settings, none of which needs anything computed again.
// It keeps the panel and its chain, for which the scene was prepared.
func (f *Figure) SetView(s loaded.Scene) {
	f.Scene = withView(f.Scene, s)
	f.Scene.Title = s.Title
	f.Scene.Picture.Panel = f.Prepared.scene.Picture.Panel
	f.Scene.Picture.Chain = f.Prepared.scene.Picture.Chain
	for _, p := range f.Plots {
		p.setView(p.Prepared.viewedAs(f.Scene))
	}
}

// WithRanges gives each of a scene's sources the ranges of x and y that its plots have, if those all have the same.
func (f *Figure) WithRanges(s loaded.Scene) loaded.Scene {
	for index, source := range s.Sources() {
		own := slices.DeleteFunc(slices.Clone(f.Plots), func(p *Plot) bool { return p.Source() != index })
		differs := func(p *Plot) bool { return p.Terrain.X != own[0].Terrain.X || p.Terrain.Y != own[0].Terrain.Y }
		if len(own) > 0 && !slices.ContainsFunc(own, differs) {
			s = s.WithSource(index, withRangesOf(source, own[0].Scene))
		}
	}
	return s
}

// Costly reports whether any plot's whole grid would hold a window up.
// Frames should then be hurried, and later refined.
func (f *Figure) Costly() bool { return slices.ContainsFunc(f.Plots, (*Plot).Costly) }

// SurfaceMoves reports whether any plot's surface changes as its ball rolls.
func (f *Figure) SurfaceMoves() bool {
	return slices.ContainsFunc(f.Plots, func(p *Plot) bool { return p.Landscape.Moving })
}

// Theme returns the figure's colours.
func (f *Figure) Theme() theme.Theme { return theme.Named(f.Plot.Scene.Picture.Theme) }
