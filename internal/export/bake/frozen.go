package bake

import (
	"fmt"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/figure/content"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
	"errorscape/nn"
)

// frozenPlots returns a source for each plot of the one with an index.
func (b baker) frozenPlots(index int) (sources []loaded.Scene, _ error) {
	own := b.whole.Sources()[index].Words().View()
	for _, shown := range b.plots {
		if shown.Plot.Source != index {
			continue
		}
		metrics, err := b.metricsShown(shown)
		if err != nil {
			return nil, err
		}
		s := frozenScene(shown, metrics[0], own)
		s.Surface.File, err = b.store(metrics)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// frozenScene starts from an empty scene, so that no key of the original comes along unless it is named here.
// The view is that of the plot's source.
func frozenScene(shown figure.Shown, grid *gridfile.Grid, view scene.View) loaded.Scene {
	p := shown.Content
	original := p.Land.Scene
	s := loaded.ForFiles(scene.Picture{})
	s.Heading = fmt.Sprintf("%.200s", shown.Plot.Heading)
	s.Title = s.Heading
	s.Surface.X = scene.Axis{Range: original.Surface.X.Range, Label: axisLabel(p, 0)}
	s.Surface.Y = scene.Axis{Range: original.Surface.Y.Range, Label: axisLabel(p, 1)}
	s.Surface.Z = scene.HeightAxis{Range: heightRange(p, grid), Scale: p.Land.HeightScale()}
	s.Surface.Z.Label = original.Surface.Z.Label
	if grid.IsLine() {
		s.Surface.Height = grid.Metric()
	} else {
		s.Surface.Aspect = p.Land.Aspect()
	}
	s.Training = trainingOn(original)
	s.Paths = scene.Paths{}
	for _, path := range original.Paths {
		s.Paths = append(s.Paths, scene.Path{Recorded: true, Hidden: path.Hidden, Number: path.Number})
	}
	s.Picture.Labels = view.Labels
	s.Picture.Path = slices.Index(shown.Plot.Paths, view.Path-1) + 1
	return s
}

// axisLabel is the scene's own for x or y, or else the symbol of a parameter, which a grid could not set.
func axisLabel(p *content.Plot, axis int) string {
	own := [2]scene.Axis{p.Land.Scene.Surface.X, p.Land.Scene.Surface.Y}[axis]
	if own.Label != "" || own.Parameter == "" {
		return own.Label
	}
	if symbol := "$" + (notation.TeX{}).Math(p.AxisNames[axis]) + "$"; mathtext.Check(symbol) == nil {
		return symbol
	}
	return ""
}

// heightRange is the box's, which also holds the samples that stood only within its slack. It is nil where a scene
// could not ask for the same scale, and the grid then finds a like one by itself.
func heightRange(p *content.Plot, grid *gridfile.Grid) []float64 {
	if own := p.Land.Scene.Surface.Z.Range; own != nil {
		return own
	}
	ends := []float64{p.Box.Z.Lo, p.Box.Z.Hi}
	sampled := plot.Span{Lo: slices.Min(grid.Heights), Hi: slices.Max(grid.Heights), Poles: p.Span.Poles}
	clipped := p.Box.Clips(sampled)
	if !clipped[0] {
		ends[0] = min(ends[0], sampled.Lo)
	}
	if !clipped[1] {
		ends[1] = max(ends[1], sampled.Hi)
	}
	if p.Box.Z.Knee != 0 || scene.CheckRange(ends) != nil {
		return nil
	}
	return ends
}

// descendsOnPlane reports whether a scene's paths step along x and y alone, as those on a grid do.
func descendsOnPlane(s loaded.Scene) bool { return s.Traits().NoArrows == "" }

// trainingOn is for the paths that are yet to be added to a scene's grid. A rate for all of a model's weights would
// not suit those.
func trainingOn(original loaded.Scene) scene.Training {
	training := scene.Training{Steps: original.Training.Steps}
	if descendsOnPlane(original) {
		training.Rates = map[string]float64{scene.NameOf(nn.GD): original.Descent().Rate}
	}
	return training
}
