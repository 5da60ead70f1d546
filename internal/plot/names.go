package plot

import (
	"cmp"

	"errorscape/internal/scene"
)

// AxisNames is what x, y and the height are called, as plain text. A network's parameter is named as in a scene file.
func (l *Landscape) AxisNames() [3]string {
	s, names := l.Scene, [3]string{"x", "y", "Loss"}
	switch s.Kind() {
	case scene.OfFormula:
		f := s.Formula()
		names = [3]string{f.Axes()[0], f.Axes()[1], f.HeightName()}
	case scene.OfGrid:
		own := s.Files.Grid.Names
		names = [3]string{cmp.Or(own[0], names[0]), cmp.Or(own[1], names[1]), s.Files.Grid.Metric()}
	case scene.OfModel:
		names[2] = s.Model.HeightLabel()
		if l.Cut.Directions == scene.DirectionsPCA {
			names[0], names[1] = "PC 1", "PC 2"
		}
		if l.Cut.Straight {
			names[1] = "Random"
		}
	}
	plot := s.Surface
	return [3]string{
		cmp.Or(plot.X.Label, plot.X.Parameter, names[0]),
		cmp.Or(plot.Y.Label, plot.Y.Parameter, names[1]),
		cmp.Or(plot.Z.Label, names[2]),
	}
}
