package scene

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"errorscape/internal/formula"
	"errorscape/nn"
)

// HasNetwork reports whether the surface is a network's loss, and not a formula.
func (s Scene) HasNetwork() bool { return s.Surface.Formula == "" }

// Formula is the surface of a valid scene that has no network, with its parameters' values.
func (s Scene) Formula() *formula.Formula {
	f, _ := formula.Parse(s.Surface.Formula)
	return f.With(s.Surface.Parameters)
}

func (s *Scene) completeFormula() error {
	surface := &s.Surface
	if _, err := formula.Parse(surface.Formula); err != nil {
		return at("surface.formula", err)
	}
	for _, key := range []struct {
		name  string
		given bool
	}{
		{"network", !reflect.ValueOf(s.Network).IsZero()}, {"training.frozen", len(s.Training.Frozen) > 0}, {"lesson", !reflect.ValueOf(s.Lesson).IsZero()},
		{"surface.x.parameter", surface.X.Parameter != ""}, {"surface.y.parameter", surface.Y.Parameter != ""},
	} {
		if key.given {
			return at(key.name, errors.New("this is for a network, and the surface is a formula; remove one or the other"))
		}
	}
	given := surface.Parameters
	surface.Parameters = nil
	for _, name := range slices.Sorted(maps.Keys(given)) {
		changed, err := s.WithParameter(name, given[name])
		if err != nil {
			return at("surface.parameters", err)
		}
		*s = changed
	}
	if missing := s.Unset(); missing != nil {
		return at("surface.formula", fmt.Errorf("%s needs a value; add parameters = { %[1]q = 1 } below the formula", missing[0]))
	}
	s.fillRanges()
	return nil
}

func (s *Scene) fillRanges() {
	for _, axis := range []*Axis{&s.Surface.X, &s.Surface.Y} {
		if axis.Range == nil {
			axis.Range = []float64{-10, 10}
		}
	}
}

// Unset lists the formula's parameters that have no value yet.
func (s Scene) Unset() (names []string) {
	for _, name := range s.Formula().Parameters() {
		if _, given := s.Surface.Parameters[name]; !given {
			names = append(names, name)
		}
	}
	return names
}

// WithParameter gives one of the formula's parameters a value. The letter's case matters only if the formula has both.
func (s Scene) WithParameter(name string, value float64) (Scene, error) {
	names, name := s.Formula().Parameters(), strings.TrimSpace(name)
	if !slices.Contains(names, name) {
		i := slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
		if i < 0 {
			return s, fmt.Errorf("the formula has no parameter %q; it has %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
		name = names[i]
	}
	s.Surface.Parameters = withEntry(s.Surface.Parameters, name, value)
	return s, checkNumber(value)
}

// WithFormula shows another surface under the same view and paths. The old one's title goes, and
// so does a network with its tour and its words. The formula's new parameters are left [Scene.Unset]; call [Scene.Refitted] once they are set.
func (s Scene) WithFormula(text string) (Scene, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return s, err
	}
	if old := s; old.HasNetwork() {
		s = s.WithPath(EveryPath, func(p *Path) { p.Start, p.Set, p.Batch = old.PlaceOf(*p), nil, nil })
		s.Network, s.Lesson, s.Notation = Network{}, Lesson{}, Notation{Numbering: NumberingLayered}
		s.Training.Frozen, s.Training.Batch, s.Surface.Pattern, s.Surface.Z.Label = nil, nil, 0, ""
		s.Surface.X, s.Surface.Y = Axis{Range: s.Surface.X.Range}, Axis{Range: s.Surface.Y.Range}
		s.Tour, s.Picture.Labels, s.Picture.Caption = nil, nil, ""
		s.fillRanges()
		if s.Picture.HasLesson() {
			s.Picture.Panel = PanelDescent
		}
	}
	s.Title, s.Description, s.Surface.Formula, s.Surface.Parameters = "", "", text, maps.Clone(s.Surface.Parameters)
	maps.DeleteFunc(s.Surface.Parameters, func(name string, _ float64) bool { return !slices.Contains(f.Parameters(), name) })
	return s, nil
}

// Refitted leaves the rates that depend on a formula's steepness to suit it, unless it took them over from
// an old formula that is about as steep. Paths that have a rate of their own keep it.
func (s Scene) Refitted(old Scene) Scene {
	if !old.HasNetwork() {
		if ratio := s.suitedRate(nn.GD) / old.suitedRate(nn.GD); ratio > 0.45 && ratio < 3 {
			return s
		}
	}
	if !s.optimizerOf(Path{}).Adaptive() {
		s.Training.Rate = nil
	}
	s.Training.Rates = maps.Clone(s.Training.Rates)
	for _, o := range nn.Optimizers() {
		if !o.Adaptive() {
			delete(s.Training.Rates, NameOf(o))
		}
	}
	return s
}

// WithoutLostStarts drops the paths that start outside a formula's plot or in a hole.
// If that is all of them, they start where it suits, and moved is true.
func (s Scene) WithoutLostStarts() (_ Scene, moved bool) {
	height, x, y := s.Formula().NewFunction(), s.Surface.X.Range, s.Surface.Y.Range
	kept := slices.DeleteFunc(slices.Clone(s.Paths), func(path Path) bool {
		p := path.Start
		return p != nil && (p[0] < x[0] || p[0] > x[1] || p[1] < y[0] || p[1] > y[1] || !finite(height.Loss(p)))
	})
	if len(kept) == 0 && len(s.Paths) > 0 {
		return s.Racing([]Path{{Start: s.suitedStart()}}, nil), true
	}
	s.Paths = kept
	return s, false
}
