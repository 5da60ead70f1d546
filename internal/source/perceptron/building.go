package perceptron

import (
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// HasOwnWeights implements [kind.Buildable].
func (d *Definition) HasOwnWeights() bool { return d.Files.Model.Checkpoints == nil }

// SharesActivation implements [kind.Buildable].
func (d *Definition) SharesActivation() bool { return true }

// Reshaped keeps a plane of two parameters while the network has both.
func (d *Definition) Reshaped(r kind.Reshaping) (scene.Scene, error) {
	if err := r.Check(); err != nil {
		return d.Scene, err
	}
	s := r.Renamed(d.Scene)
	s.Model.Hidden = nil
	for _, layer := range r.To.Layers[:len(r.To.Layers)-1] {
		s.Model.Hidden = append(s.Model.Hidden, layer.Units)
	}
	if s.Model.Hidden == nil {
		s.Model.Hidden = []int{0}
	}
	lostOneAxis := (s.Surface.X.Parameter == "") != (s.Surface.Y.Parameter == "")
	if r.To.Size() == 2 || s.Model.DirectionsFile() != "" || lostOneAxis { // a line's plane is chosen once it is made
		s = onNewPlane(s, "")
	}
	return retrained(s), nil
}

// retrained drops what was only true of the run that chose a scene's plane.
func retrained(s scene.Scene) scene.Scene {
	s.Model.Plane = scene.FixedPlane{}
	switch {
	case s.Model.Directions == scene.DirectionsParameters, s.Model.HasWeights():
	case s.Surface.X.Parameter == "":
		s = onNewPlane(s, s.Model.Directions)
	default:
		s.Surface.X.Range, s.Surface.Y.Range = nil, nil
	}
	return s
}

// onNewPlane is [withDirections], but leaves a path to a scene that had any.
func onNewPlane(s scene.Scene, directions string) scene.Scene {
	trained := s.Paths.Trained()
	s = withDirections(s, directions)
	if len(s.Paths) == 0 && len(trained) > 0 {
		s.Paths = scene.Paths{{Tuning: trained[0].Tuning}}
	}
	return s
}

// WithActivation implements [kind.Buildable].
func (d *Definition) WithActivation(layer int, activation nn.Activation) (scene.Scene, error) {
	s, m := d.Scene, d.Files.Model
	switch {
	case layer < len(m.Layers)-1:
		s.Model.Activation = activation.Name
	case m.Loss.SkipsSigmoid && !activation.IsSigmoid():
		return s, fmt.Errorf("%s needs a sigmoid in the last layer", m.Loss.Name)
	default:
		s.Model.LastActivation = activation.Name
	}
	return retrained(s), nil
}

// WithLoss refuses to take a regression's values for classes.
func (d *Definition) WithLoss(loss nn.Loss) (scene.Scene, error) {
	s, m := d.Scene, d.Files.Model
	if loss.Softmax && m.Network.Outputs() == 1 && !repeatsTargets(m.Patterns) {
		return s, errors.New(loss.Name + " is for classes, and this target is a quantity")
	}
	s.Model.Loss = loss.Name
	s.Model.ExpectLoss = scene.ExpectedLoss{}
	if d.HasOwnWeights() && (loss.SkipsSigmoid || loss.Softmax) {
		s.Model.LastActivation = ""
	}
	return retrained(s), nil
}

// repeatsTargets reports whether there are at least two patterns for each different target.
func repeatsTargets(patterns []nn.Pattern) bool {
	different := map[float64]bool{}
	for _, pattern := range patterns {
		different[pattern.Target[0]] = true
	}
	return 2*len(different) <= len(patterns)
}

// WithWeightsFrom implements [kind.Buildable].
func (d *Definition) WithWeightsFrom(seed uint64) scene.Scene {
	return retrained(kind.WithSeed(d.Scene, seed))
}

// WithStandardised implements [kind.Scalable].
func (d *Definition) WithStandardised(on bool) scene.Scene {
	s := d.Scene
	s.Model.Standardise = &on
	s.Model.ExpectLoss = scene.ExpectedLoss{}
	return retrained(s)
}

// WithStandardised has each path that has a start of its own go on starting from the same line.
func (l Line) WithStandardised(on bool) scene.Scene {
	s := l.Definition.WithStandardised(on)
	other := Definition{Scene: s, Files: l.Files}
	contents, err := other.Remade()
	if err != nil || on == l.Files.Model.Standardised { // the error comes again when the scene is remade
		return s
	}
	from, to := l.Data(), contents.(*Files).Model.Data
	s.Surface.X, s.Surface.Y = scene.Axis{}, scene.Axis{}
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
		if p.Start == nil {
			return
		}
		at := func(x float64) float64 {
			sum := p.Start[0]*from.Inputs[0].Seen(to.Inputs[0].Own(x)) + p.Start[1]
			return to.Targets[0].Seen(from.Targets[0].Own(sum))
		}
		p.Start = []float64{at(1) - at(0), at(0)}
	})
	return s
}

// Points returns generated data, whose target is a class's index. A table is never changed.
func (d *Definition) Points() (patterns []nn.Pattern, _ error) {
	set, found := wholeSet(d.Model)
	switch {
	case !scene.IsBuiltInData(d.Model.Data):
		return nil, fmt.Errorf("these points are the rows of %s, and errorscape never changes your file",
			d.Model.DataName())
	case !slices.Contains(scene.GeneratedData(), d.Model.Data):
		return nil, fmt.Errorf("these points cannot be moved; those of %s can",
			scene.Listed(scene.GeneratedData(), "and"))
	case !found:
		return nil, errors.New("these points can be moved only while they have their usual features and target")
	}
	for _, point := range pointsOf(set, d.Model) {
		inputs := len(point) - 1
		patterns = append(patterns, nn.Pattern{Input: point[:inputs], Target: point[inputs:]})
	}
	return patterns, nil
}

// Labels implements [kind.Points].
func (d *Definition) Labels() (labels [][]float64) {
	set, _ := wholeSet(d.Model)
	for class := range set.Classes {
		labels = append(labels, []float64{float64(class)})
	}
	return labels
}

// WithPoints holds the points in the scene.
func (d *Definition) WithPoints(points []nn.Pattern) (scene.Scene, error) {
	s := d.Scene
	s.Model.Points = nil
	for _, point := range points {
		s.Model.Points = append(s.Model.Points, slices.Concat(point.Input, point.Target))
	}
	set, _ := wholeSet(d.Model)
	return retrained(s), set.Check(s.Model.Points)
}

// WithPoints writes the paths' starts out, which would otherwise move with the bowl.
func (l Line) WithPoints(points []nn.Pattern) (scene.Scene, error) {
	s, err := l.Definition.WithPoints(points)
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) { p.Start = l.StartOf(*p) })
	return s, err
}
