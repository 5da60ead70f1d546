package loaded

import (
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/formula"
	"errorscape/internal/source/network"
	"errorscape/internal/source/perceptron"
	"errorscape/internal/source/stored"
)

// SourceOf opens what supplies a scene's heights. It takes over what still holds of an earlier source, which may be nil.
func SourceOf(job parallel.Job, s Scene, earlier source.Source) (source.Source, error) {
	switch s.Kind() {
	case scene.OfFormula:
		return formula.NewSource(s.Formula()), nil
	case scene.OfGrid:
		return stored.NewSource(s.Files.Grid), nil
	case scene.OfModel:
		src, err := perceptron.NewSource(job, s, earlier)
		if err != nil {
			return nil, err
		}
		return src, nil
	}
	x, y := s.Axes()
	return network.NewSource(s.Task(), s.Params(), x, y, s.Surface.Pattern), nil
}
