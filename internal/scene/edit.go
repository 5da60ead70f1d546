package scene

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Change gives one of a scene's numbers a new value.
type Change struct {
	Of    quantity.Quantity
	Value float64
}

// With makes changes to the network and its training, and checks the result.
func (s Scene) With(changes ...Change) (Scene, error) {
	s.Network.Layers, s.Network.Patterns = slices.Clone(s.Network.Layers), slices.Clone(s.Network.Patterns)
	for _, change := range changes {
		q, err := change.Of, checkNumber(change.Value)
		switch pattern, layer := &s.Network.Patterns[q.Pattern], &s.Network.Layers[q.Layer]; {
		case q.Kind == quantity.Rate:
			s, err = s.WithRateOf(nn.GD, change.Value), CheckRate(change.Value)
		case q.Kind == quantity.Input:
			pattern.Input = replaced(pattern.Input, q.Unit, change.Value)
		case q.Kind == quantity.Target:
			pattern.Target = replaced(pattern.Target, q.Unit, change.Value)
		case q.Input == nn.Bias:
			biases := make([]float64, len(layer.Weights))
			copy(biases, layer.Biases)
			biases[q.Unit], layer.Biases = change.Value, biases
		default:
			layer.Weights = slices.Clone(layer.Weights)
			layer.Weights[q.Unit] = replaced(layer.Weights[q.Unit], q.Input, change.Value)
		}
		if err != nil {
			return s, fmt.Errorf("%s: %w", Name(q), err)
		}
	}
	return s, s.Network.checkLoss()
}

func replaced(values []float64, index int, value float64) []float64 {
	values = slices.Clone(values)
	values[index] = value
	return values
}

// WithFor is [Scene.With] for one path, which need not exist. A parameter or a rate that the
// path gives itself is changed there. A range grows to keep the path's start in the plot.
func (s Scene) WithFor(path int, changes ...Change) (Scene, error) {
	var shared []Change
	for _, change := range changes {
		if change.Of.Kind == quantity.Rate && within(path, len(s.Paths)) && CheckRate(change.Value) == nil {
			if own := s.Paths[path]; own.Rate != nil || s.optimizerOf(own) != nn.GD {
				s = s.WithPath(path, func(p *Path) { p.Rate = &change.Value })
				continue
			}
		}
		if change.Of.Kind != quantity.Parameter {
			shared = append(shared, change)
			continue
		}
		if err := checkNumber(change.Value); err != nil {
			return s, fmt.Errorf("%s: %w", Name(change.Of), err)
		}
		x, y := s.Plane()
		axis := slices.Index([]nn.Parameter{x, y}, change.Of.Parameter)
		if axis >= 0 {
			[]*Axis{&s.Surface.X, &s.Surface.Y}[axis].include(change.Value)
		}
		if !within(path, len(s.Paths)) || !s.changePath(path, axis, change) {
			shared = append(shared, change)
		}
	}
	return s.With(shared...)
}

func (s *Scene) changePath(index, axis int, change Change) (changed bool) {
	path := s.Paths[index]
	key := s.keyFor(path.Set, change.Of.Parameter)
	if _, given := path.Set[key]; axis >= 0 && path.Start != nil {
		path.Start = replaced(path.Start, axis, change.Value)
	} else if given {
		path.Set = maps.Clone(path.Set)
		path.Set[key] = change.Value
	} else {
		return false
	}
	s.Paths = slices.Clone(s.Paths)
	s.Paths[index] = path
	return true
}

// keyFor is the name under which a table has a parameter, or would get it.
func (s Scene) keyFor(set map[string]float64, parameter nn.Parameter) string {
	for name := range set {
		if p, _ := s.Parameter(name); p == parameter {
			return name
		}
	}
	return parameterName(parameter)
}

func (a *Axis) include(value float64) {
	if a.Range == nil || value >= a.Range[0] && value <= a.Range[1] {
		return
	}
	margin := 0.1 * (max(a.Range[1], value) - min(a.Range[0], value))
	a.Range = []float64{max(min(a.Range[0], value-margin), -maxMagnitude), min(max(a.Range[1], value+margin), maxMagnitude)}
}

// Balanced is a change, with any others that it forces: under cross-entropy,
// a pattern's other targets share what is left of 1.
func (s Scene) Balanced(change Change) []Change {
	if loss, _ := lossNamed(s.Network.Loss); change.Of.Kind != quantity.Target || !loss.Softmax {
		return []Change{change}
	}
	targets := s.Network.Patterns[change.Of.Pattern].Target
	rest := 0.0
	for unit, target := range targets {
		if unit != change.Of.Unit {
			rest += target
		}
	}
	changes := make([]Change, len(targets))
	for unit, target := range targets {
		share := 1 / float64(len(targets)-1)
		if rest > 0 {
			share = target / rest
		}
		changes[unit] = Change{quantity.Pass{Pattern: change.Of.Pattern}.End(quantity.Target, unit), share * (1 - change.Value)}
	}
	changes[change.Of.Unit] = change
	return changes
}

// HasGuest says that the panel teaches another network than the surface's.
func (s Scene) HasGuest() bool { return s.Lesson.Scene != "" && s.Picture.Panel == PanelCycle }

// Guest is the built-in whose cycle a valid scene's panel replays, or the scene itself if it names none.
func (s Scene) Guest() Scene {
	guest, _ := s.guest()
	return guest
}

func (s Scene) guest() (guest Scene, err error) {
	if s.Lesson.Scene == "" {
		return s, nil
	}
	if guest, err = Load(s.Lesson.Scene); err != nil {
		return s, err
	}
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(s.Lesson.Set)) {
		q, nameErr := guest.Quantity(name)
		if nameErr == nil && slices.ContainsFunc(changes, func(c Change) bool { return c.Of == q }) {
			nameErr = errors.New(Name(q) + " is given twice")
		}
		changes, err = append(changes, Change{q, s.Lesson.Set[name]}), cmp.Or(err, nameErr)
	}
	if err != nil {
		return s, err
	}
	return guest.With(changes...)
}

// WithForGuest makes changes to the network of [Scene.Guest].
func (s Scene) WithForGuest(changes ...Change) (Scene, error) {
	guest := s.Guest()
	set := map[string]float64{}
	for name, value := range s.Lesson.Set {
		q, _ := guest.Quantity(name)
		set[Name(q)] = value
	}
	for _, change := range changes {
		set[Name(change.Of)] = change.Value
	}
	s.Lesson.Set = set
	_, err := s.guest()
	return s, err
}
