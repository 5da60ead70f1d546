package builder

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/app/ui"
	"errorscape/internal/figure/function"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/nn"
)

// scatter is a scene's points, in the data's own units, as they lie on a chart.
type scatter struct {
	chart  function.Chart
	points []nn.Pattern
	// labels has the targets that a point can be given, and names has theirs if they are classes. It is nil where the
	// target is the chart's y, and can be any number.
	labels [][]float64
	names  []string
	// probable says that a target must be from 0 to 1.
	probable bool
}

// newScatter returns the reason if the points cannot be changed.
func newScatter(s loaded.Scene, chart function.Chart) (scatter, error) {
	isOthers := func(p loaded.Plot) bool { return p.Selected && p.Source > 0 }
	if len(s.Others) > 0 && slices.ContainsFunc(s.Plots(), isOthers) {
		return scatter{}, errors.New("only the first source's points can be changed")
	}
	points, err := s.Points().Points()
	if err != nil {
		return scatter{}, err
	}
	if max(chart.Inputs[0], chart.Inputs[1]) >= len(points[0].Input) {
		return scatter{}, errors.New("the panel does not show these points yet")
	}
	data := scatter{chart: chart, points: points, labels: s.Points().Labels(), names: s.Data().Classes}
	data.probable = s.Task().Loss.SkipsSigmoid
	if data.labels == nil && chart.Inputs[1] != function.NoInput {
		for _, point := range points {
			data.labels = append(data.labels, point.Target)
		}
		slices.SortFunc(data.labels, slices.Compare)
		data.labels = slices.CompactFunc(data.labels, slices.Equal)
	}
	return data, nil
}

// pixel returns where the point with an index is.
func (d scatter) pixel(index int) mgl32.Vec2 {
	point := d.points[index]
	y := point.Target[0]
	if second := d.chart.Inputs[1]; second != function.NoInput {
		y = point.Input[second]
	}
	return d.chart.Pixel(point.Input[d.chart.Inputs[0]], y)
}

// nearest returns the index of the point nearest to a pixel, if any is within a distance. The last is on top.
func (d scatter) nearest(at mgl32.Vec2, within float32) (index int, found bool) {
	for i := range d.points {
		if distance := d.pixel(i).Sub(at).Len(); distance <= within {
			index, found, within = i, true, distance
		}
	}
	return index, found
}

// labelOf returns the index of a point's label, or −1.
func (d scatter) labelOf(index int) int {
	return slices.IndexFunc(d.labels, func(label []float64) bool { return slices.Equal(label, d.points[index].Target) })
}

// blank returns a point that is yet to be placed. The inputs that the chart does not show are at their means.
func (d scatter) blank(label int) nn.Pattern {
	point := nn.Pattern{Input: make([]float64, len(d.points[0].Input)), Target: d.points[0].Target}
	for _, other := range d.points {
		floats.Add(point.Input, other.Input)
	}
	for i := range point.Input {
		point.Input[i] /= float64(len(d.points))
	}
	if d.labels != nil {
		point.Target = d.labels[label%len(d.labels)]
	}
	return point
}

// placed returns a copy of a point that lies at a pixel, or as near to it as the chart reaches.
func (d scatter) placed(point nn.Pattern, at mgl32.Vec2) nn.Pattern {
	x, y := d.chart.Value(at)
	x, y = onScale(x, d.chart.X), onScale(y, d.chart.Y)
	point = nn.Pattern{Input: slices.Clone(point.Input), Target: slices.Clone(point.Target)}
	point.Input[d.chart.Inputs[0]] = x
	switch second := d.chart.Inputs[1]; {
	case second != function.NoInput:
		point.Input[second] = y
	case len(d.labels) == 2:
		point.Target = slices.MinFunc(d.labels, func(a, b []float64) int {
			return cmp.Compare(math.Abs(a[0]-y), math.Abs(b[0]-y))
		})
	case d.labels != nil:
	case d.probable:
		point.Target[0] = min(max(y, 0), 1)
	default:
		point.Target[0] = y
	}
	return point
}

// onScale brings a value within a scale, and rounds it to about a pixel.
func onScale(value float64, scale plot.Scale) float64 {
	return ui.RoundedWithin(min(max(value, scale.Lo), scale.Hi), scale.Hi-scale.Lo)
}

// tip says what the mouse does on a point, or beside the points where it would place one with a label.
func (d scatter) tip(onPoint bool, label int) string {
	switch {
	case onPoint && len(d.labels) > 1:
		return "Drag to move it, click to relabel it, or Shift-click to remove it"
	case onPoint:
		return "Drag to move it, or Shift-click to remove it"
	case len(d.names) > 0 && len(d.labels) > 0 && d.chart.Inputs[1] != function.NoInput:
		return "Click to place a point of “" + d.names[label%len(d.names)] + "”"
	}
	return "Click to place a point"
}
