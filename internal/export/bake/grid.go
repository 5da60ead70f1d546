package bake

import (
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/figure"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/notes"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// metricsShown returns what a plot draws, the height first: its surface, or the curves of its chart.
func (b baker) metricsShown(shown figure.Shown) (metrics gridfile.Metrics, _ error) {
	chart, isChart := shown.Content.Land.Chart()
	if !isChart {
		grid, err := b.gridOf(shown)
		return gridfile.Metrics{grid}, err
	}
	for _, series := range slices.Concat(chart.Heights, chart.Rates) {
		curve := *series.Samples.Table()
		isRate := curve.Remarks.Rate
		curve.Remarks = b.remarksOn(shown)
		curve.Remarks.Rate = isRate
		metrics = append(metrics, &curve)
	}
	return metrics, nil
}

// gridOf returns a plot's heights and all its paths. It samples only if the landscape has not.
func (b baker) gridOf(shown figure.Shown) (*gridfile.Grid, error) {
	p := shown.Content
	surface := p.Land.Surface(0, 0)
	samples, err := p.Land.Sample(b.job, b.sampler, surface, p.Land.Grid())
	if err == nil {
		err = surface.Check(samples)
	}
	if err != nil {
		return nil, err
	}
	grid := &gridfile.Grid{X: samples.X, Y: samples.Y, Heights: samples.Heights}
	grid.Names = namesOf(p)
	grid.Remarks = b.remarksOn(shown)
	for _, path := range p.Paths {
		grid.Paths = append(grid.Paths, recorded(path, pathName(p, path)))
	}
	return grid, nil
}

// namesOf calls the metric what it is, whatever the scene's label, since a grid's reader goes by that.
func namesOf(p *content.Plot) [3]string {
	names := p.Land.AxisNames()
	names[2] = source.LabelsOf(p.Land.Surface(0, 0).Source()).Axes[2]
	if s := p.Land.Scene; s.HeightIsPenalised() {
		names[2] += " +\u00a0" + content.WeightPenalty(s.Scene)
	}
	return names
}

func (b baker) remarksOn(shown figure.Shown) gridfile.Remarks {
	land := shown.Content.Land
	remarks := gridfile.Remarks{Rate: land.HeightIsRate(), Caveats: land.Caveats()}
	for _, mark := range shown.Content.Marks() {
		remarks.Marks = append(remarks.Marks, gridfile.Mark{Name: mark.Name, X: mark.X, Y: mark.Y})
	}
	for axis := range remarks.Variance {
		remarks.Variance[axis], _ = land.ExplainedVariance(axis)
	}
	if len(b.plots) > 1 {
		remarks.Measure = fmt.Sprintf("as plot %d", shown.Measure+1)
	}
	// These may name files and columns, which is allowed only of what the picture shows.
	if showsAllNotes(b.whole.Picture) {
		remarks.Subtitles = append(notes.OfSurface(shown.Content), b.lonePathNote(shown.Content)...)
	}
	return remarks
}

// lonePathNote names the only path of one of several plots, whose legend does not.
func (b baker) lonePathNote(p *content.Plot) []string {
	if len(b.plots) == 1 || len(p.Paths) != 1 || p.Paths[0].Recorded || p.Hidden(0) {
		return nil
	}
	return []string{"Trained with " + pathName(p, p.Paths[0]) + "."}
}

// showsAllNotes is false of a figure with a physical size, which has only those without which it would mislead.
func showsAllNotes(picture scene.Picture) bool {
	return picture.Shows(scene.PartNotes) && !picture.PanelOnly && picture.Page == ""
}

// pathName says how a path was trained and whether it failed, as the legend and the notes no longer can.
func pathName(p *content.Plot, path plot.Path) string {
	if path.Recorded {
		return path.Name
	}
	phrases := p.Phrases(path.Descent)
	phrases[0] = path.Descent.Optimizer.String()
	const afterRate = 2 // and before the settings, where a long name is cut
	switch {
	case path.Diverged():
		phrases = slices.Insert(phrases, afterRate, string(path.Outcome(path.Steps()+1)))
	case path.BlewUp():
		phrases = slices.Insert(phrases, afterRate, string(plot.Diverging))
	}
	return strings.Join(phrases, ", ")
}

// recorded ends before a number that is too large for a grid's file. A path that starts with one keeps its place.
func recorded(path plot.Path, name string) gridfile.Path {
	kept := gridfile.Path{Name: name, Projected: &path.Projected, Checkpoints: path.Checkpoints}
	kept.Unbroken = !path.Sparse()
	for _, point := range path.Points {
		values := point.Values()
		if slices.ContainsFunc(values[:], table.Unfit) {
			break
		}
		kept.Steps = append(kept.Steps, values[:])
	}
	if kept.Steps == nil {
		return gridfile.Path{Name: name, Steps: [][]float64{{path.Points[0].X, path.Points[0].Y}}}
	}
	passages := path.Passages()
	for _, passage := range passages[:min(len(passages), len(kept.Steps)-1)] {
		if slices.ContainsFunc(passage.Heights, table.Unfit) {
			passage = gridfile.Passage{Unknown: true}
		}
		kept.Passages = append(kept.Passages, passage)
	}
	return kept
}
