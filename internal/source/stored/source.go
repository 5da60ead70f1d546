package stored

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Source is the smooth surface through a file's grid, with the paths that the file has recorded.
type Source struct {
	*source.Interpolant
}

// NewSource returns the surface through one metric of a file.
func NewSource(grid *gridfile.Grid) *Source { return &Source{source.NewInterpolant(grid)} }

// InLogarithms implements [source.Tabulated].
func (s *Source) InLogarithms(knee float64) source.Source { return &Source{s.Logarithmic(knee)} }

// Properties implements [source.Characterised]. Only their names tell what a file's axes are.
func (s *Source) Properties() source.Properties {
	properties := s.Interpolant.Properties()
	properties.UnlikeAxes = !s.Table().AxesAlike()
	properties.Rate = s.Table().Remarks.Rate
	return properties
}

// Labels implements [source.Describer].
func (s *Source) Labels() source.Labels {
	grid := s.Table()
	labels := source.Labels{Subject: "grid", Axes: [3]string{grid.Names[0], grid.Names[1], grid.Metric()}}
	labels.Variance = grid.Remarks.Variance
	labels.Measure = grid.Remarks.Measure
	labels.Caveats = grid.Remarks.Caveats
	switch {
	case grid.Remarks.Rate:
		labels.Noun = strings.ToLower(grid.Metric())
	case !gridfile.IsLoss(grid.Metric()):
		labels.Noun = "height"
	}
	return labels
}

// Marks implements [source.Marked].
func (s *Source) Marks() (marks []source.Mark) {
	for _, mark := range s.Table().Remarks.Marks {
		point := source.Point{X: mark.X, Y: mark.Y, Loss: s.At(mark.X, mark.Y)}
		marks = append(marks, source.Mark{Name: mark.Name, Point: point})
	}
	return marks
}

// Notes implements [source.Describer]. After the file's own lines, it says how many heights are true ones, unless the
// file has spoken of its samples itself.
func (s *Source) Notes(scene.Scene) []string {
	grid := s.Table()
	missing := 0
	for _, height := range grid.Heights {
		if math.IsNaN(height) {
			missing++
		}
	}
	computed := grid.Samples()
	samples, own := source.SamplesNote(computed[0], computed[1]), slices.Clip(grid.Remarks.Subtitles)
	if grid.IsLine() {
		samples = fmt.Sprintf("%d\u00a0samples", computed[0])
	}
	counted := missing == 0 && strings.Contains(strings.Join(own, "\n"), " "+samples)
	if counted || strings.Contains(strings.Join(grid.Remarks.Caveats, "\n"), "samples") {
		return own
	}
	note := "Interpolated between " + samples
	if missing > 0 && computed[0]*computed[1] == len(grid.Heights) {
		note += fmt.Sprintf(", with %d\u00a0missing", missing)
	}
	return append(own, note)
}
