package scene

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"errorscape/internal/source/formula/expr"
	"errorscape/nn"
)

// Formula is the surface of a valid scene that has one, with its parameters' values.
func (s Scene) Formula() *expr.Formula {
	f, _ := expr.Parse(s.Surface.Formula)
	return f.With(s.Surface.Parameters)
}

func (s *Scene) completeFormula() error {
	surface := &s.Surface
	if _, err := expr.Parse(surface.Formula); err != nil {
		return at("surface.formula", err)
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
		unset := fmt.Errorf("%s needs a value; add parameters = { %[1]q = 1 } below the formula", missing[0])
		return at("surface.formula", cmp.Or(s.Formula().CheckAxes(), unset))
	}
	s.fillRanges()
	return nil
}

func (s *Scene) fillRanges() {
	s.Surface.X.fill(-10, 10)
	s.Surface.Y.fill(-10, 10)
}

func (a *Axis) fill(lo, hi float64) {
	if a.Range == nil {
		a.Range = []float64{lo, hi}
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

// WithParameter gives one of the formula's parameters a value, by any spelling that a formula may have.
// The letter's case matters only if the formula has both.
func (s Scene) WithParameter(name string, value float64) (Scene, error) {
	names, name := s.Formula().Parameters(), expr.ParameterName(strings.TrimSpace(name))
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

// WithFormula shows another surface under the same view, paths and words. A network goes, and so does a built-in's
// tour of it. The formula's new parameters are left [Scene.Unset]; call [Scene.Refitted] once they are set.
func (s Scene) WithFormula(text string) (Scene, error) {
	f, err := expr.Parse(text)
	if err != nil {
		return s, err
	}
	if err := f.CheckAxes(); err != nil {
		return s, err
	}
	if s.HasFormula() && s.Formula().Axes() != f.Axes() { // the labels were for other variables
		s.Surface.X.Label, s.Surface.Y.Label = "", ""
	}
	if old := s; !old.HasFormula() {
		s.Paths, s.Model, s.Surface.File, s.Files = s.Trained(), Model{}, "", Files{Folder: s.Files.Folder}
		s.Table, s.Surface.Height, s.Surface.Z.Scale = Table{}, "", cmp.Or(s.Surface.Z.Scale, ScaleLinear)
		if !old.HasNetwork() {
			s.Training.Optimizer, s.Training.Rate, s.Training.Rates = NameOf(old.optimizerOf(Path{})), nil, nil
			s.Surface.X.Range, s.Surface.Y.Range, s.Surface.Grid = nil, nil, []int{DefaultGrid, DefaultGrid}
			s.Paths = s.Racing([]Path{{}}, nil).Paths
		}
		s = s.WithPath(EveryPath, func(p *Path) {
			if old.HasNetwork() {
				p.Start = old.PlaceOf(*p)
			}
			p.Set, p.Batch = nil, nil
		})
		s.Network, s.Lesson, s.Notation = Network{}, Lesson{}, Notation{Numbering: NumberingLayered}
		s.Training.Frozen, s.Training.Batch, s.Surface.Pattern, s.Surface.Z.Label = nil, nil, 0, ""
		s.Surface.X, s.Surface.Y = Axis{Range: s.Surface.X.Range}, Axis{Range: s.Surface.Y.Range}
		s.Tour = s.ownTour()
		if s.Title == old.usualTitle() {
			s.Title = ""
		}
		s.fillRanges()
		if s.Picture.HasLesson() {
			s.Picture.Panel = PanelDescent
		}
	}
	s.Surface.Formula, s.Surface.Parameters = text, maps.Clone(s.Surface.Parameters)
	maps.DeleteFunc(s.Surface.Parameters, func(name string, _ float64) bool { return !slices.Contains(f.Parameters(), name) })
	return s, nil
}

// Refitted leaves the rates that depend on a formula's steepness to suit it, unless it took them over from
// an old formula that is about as steep. Paths that have a rate of their own keep it.
func (s Scene) Refitted(old Scene) Scene {
	if old.HasFormula() {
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
	height, x, y := s.Function().NewFunction(), s.Surface.X.Range, s.Surface.Y.Range
	kept := slices.DeleteFunc(slices.Clone(s.Paths), func(path Path) bool {
		p := path.Start
		return p != nil && (p[0] < x[0] || p[0] > x[1] || p[1] < y[0] || p[1] > y[1] || inHole(height, p))
	})
	if len(kept) == 0 && len(s.Paths) > 0 {
		return s.Racing([]Path{{Start: s.suitedStart()}}, nil), true
	}
	s.Paths = kept
	return s, false
}

// inHole is also true of a point with no surface beside it, such as one of x^y with a negative x and a whole y.
func inHole(f nn.Function, p []float64) bool {
	const nudge = 1e-9
	dx, dy := nudge*max(math.Abs(p[0]), 1), nudge*max(math.Abs(p[1]), 1)
	x, y := p[0], p[1]
	beside := [][]float64{{x + dx, y + dy}, {x - dx, y + dy}, {x + dx, y - dy}, {x - dx, y - dy}}
	defined := func(point []float64) bool { return finite(f.Loss(point)) }
	return !defined(p) || !slices.ContainsFunc(beside, defined)
}
