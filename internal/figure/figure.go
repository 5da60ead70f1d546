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
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Options is what a figure works with. The zero value has the built-in fonts, and computes heights on the CPU.
type Options struct {
	Fonts   *draw.Fonts
	Sampler source.Sampler
}

// Figure is some scenes, ready to be drawn at any moment, size and angle. Only one goroutine at a time may use it.
type Figure struct {
	// Plots stand side by side, and share the frame's camera and its step.
	Plots []*Plot
	// Plot is the first of them, and stays the same for the figure's life. Its scene chooses the theme and the panel,
	// and the frame's pose is given for it.
	Plot *Plot
	// Panel stands beside the plots, and is about the first.
	Panel *Panel

	canvas  *draw.Canvas
	sampler source.Sampler
}

// New makes a figure with a plot for each scene. They have been through [WithOpeningCycle] and [Prepare].
func New(options Options, first *Prepared, more ...*Prepared) (*Figure, error) {
	if options.Fonts == nil {
		options.Fonts = draw.BuiltinFonts()
	}
	if options.Sampler == nil {
		options.Sampler = source.CPUSampler{}
	}
	f := &Figure{Plot: newPlot(options.Sampler), canvas: draw.NewCanvas(options.Fonts), sampler: options.Sampler}
	f.Plots = []*Plot{f.Plot}
	f.Panel = &Panel{figure: f, plot: f.Plot}
	if err := f.Adopt(first, more...); err != nil {
		return nil, err
	}
	return f, nil
}

// Adopt changes to other scenes, with a plot for each. On an error it keeps the old ones.
// A plot whose surface is unchanged keeps its heights and its mesh.
func (f *Figure) Adopt(first *Prepared, more ...*Prepared) error {
	scenes := append([]*Prepared{first}, more...)
	plots := slices.Clone(f.Plots[:min(len(f.Plots), len(scenes))])
	for len(plots) < len(scenes) {
		plots = append(plots, newPlot(f.sampler))
	}
	changes := make([]sceneChange, len(scenes))
	for i, prepared := range scenes {
		change, err := plots[i].planChange(prepared)
		if err != nil {
			return err
		}
		changes[i] = change
	}
	for i, change := range changes {
		plots[i].apply(change)
	}
	f.Plots = plots
	f.Panel.planned = nil
	return nil
}

// Theme returns the figure's colours.
func (f *Figure) Theme() theme.Theme { return theme.New(f.Plot.Scene.Picture.Theme == scene.ThemeDark) }
