// Package formula is the source of a surface that is typed as a formula in x and y, or of a curve in x alone.
package formula

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/probe"
	"errorscape/nn"
)

// Kind is the [kind.Kind] of scenes that have surface.formula.
type Kind struct{}

// Traits implements [kind.Kind].
func (Kind) Traits() kind.Traits { return kind.Traits{Name: "a formula", Optimizer: nn.GD} }

// Selected implements [kind.Kind].
func (Kind) Selected(s scene.Scene) bool { return s.Surface.Formula != "" }

// Keys implements [kind.Kind].
func (Kind) Keys() []string { return []string{"surface.parameters", "surface.curve"} }

// Define implements [kind.Kind].
func (Kind) Define(s scene.Scene, _ kind.Contents) kind.Definition { return &Definition{s} }

// Definition is a scene with a formula.
type Definition struct{ scene.Scene }

var _ interface {
	kind.Equation
	kind.Function
} = (*Definition)(nil)

// Source implements [kind.Definition].
func (d *Definition) Source(parallel.Job, source.Source) (source.Source, error) {
	return NewSource(d.Formula(), d.penalty()), nil
}

// SceneData implements [kind.Definition].
func (d *Definition) SceneData() *scene.Scene { return &d.Scene }

// Traits implements [kind.Definition].
func (d *Definition) Traits() kind.Traits { return Kind{}.Traits() }

// Defaults has no title, since the formula itself is shown.
func (d *Definition) Defaults() kind.Defaults {
	if d.Surface.OneVariable() { // whose range is chosen from its shape and its paths
		return kind.Defaults{Grid: []int{scene.DefaultGrid, 2}}
	}
	const reach = scene.FormulaReach
	return kind.Defaults{Grid: []int{scene.DefaultGrid, scene.DefaultGrid}, Range: []float64{-reach, reach}}
}

// checkFormula requires one variable of a curve, and no word of a second.
func (d *Definition) checkFormula() error {
	if !d.Surface.OneVariable() {
		_, err := expr.Parse(d.Surface.Formula)
		return scene.At("surface.formula", err)
	}
	if d.Surface.Y.Range != nil || d.Surface.Y.Label != "" {
		return scene.At("surface.y", errors.New("a curve has no second variable; its height is surface.z"))
	}
	if _, isCurve := expr.ParseCurve(d.Surface.Formula); isCurve {
		return nil
	}
	if _, err := expr.Parse(d.Surface.Formula); err != nil {
		return scene.At("surface.formula", err)
	}
	return scene.At("surface.curve", errors.New("a curve is a formula in one variable; delete this for a surface"))
}

// Complete requires a value for every parameter, and spells their names as the formula does.
func (d *Definition) Complete() (scene.Scene, error) {
	done := Definition{d.Scene}
	if err := d.checkFormula(); err != nil {
		return d.Scene, err
	}
	if !d.Surface.OneVariable() {
		done.Surface.Y = done.Surface.Y.WithDefaultRange(-scene.FormulaReach, scene.FormulaReach)
	}
	done.Surface.Parameters = nil
	for _, name := range slices.Sorted(maps.Keys(d.Surface.Parameters)) {
		s, err := done.WithParameter(name, d.Surface.Parameters[name])
		if err != nil {
			return s, scene.At("surface.parameters", err)
		}
		done.Scene = s
	}
	if missing := done.Unset(); missing != nil {
		unset := fmt.Errorf("%s needs a value; add parameters = { %[1]q = 1 } below the formula", missing[0])
		return done.Scene, scene.At("surface.formula", cmp.Or(done.Formula().CheckAxes(), unset))
	}
	if done.Paths == nil {
		done.Paths = scene.Paths{{}}
	}
	return done.Scene, nil
}

// DefaultRate implements [kind.Definition].
func (d *Definition) DefaultRate(o nn.Optimizer) float64 {
	if d.Surface.OneVariable() {
		return probe.CurveRate(d, d.curve(), o)
	}
	return probe.PlotRate(d, o, func() float64 { return d.plot().StableRate() })
}

func (d *Definition) curve() probe.Curve { return probe.NewCurve(d.Function(), d.Surface.X.Range) }

// StartOf implements [kind.Definition]. A curve lies at y = 0.
func (d *Definition) StartOf(path scene.Path) []float64 {
	switch {
	case len(path.Start) == 1:
		return []float64{path.Start[0], 0}
	case path.Start != nil: // which needs no parsing
		return slices.Clone(path.Start)
	case d.Surface.OneVariable():
		return []float64{d.curve().Start(), 0}
	}
	return d.plot().StartOf(path)
}

// PlaceOf implements [kind.Definition].
func (d *Definition) PlaceOf(path scene.Path) []float64 { return d.StartOf(path) }

func (d *Definition) plot() probe.Plot { return probe.Plot{Scene: &d.Scene, Function: d.Function()} }

// Function implements [kind.Function].
func (d *Definition) Function() nn.Objective { return d.penalty().AddedTo(d.Formula()) }

func (d *Definition) penalty() nn.Penalty {
	penalty := d.Penalty.OnAll()
	if d.Surface.OneVariable() {
		penalty.Exempt = []bool{false, true}
	}
	return penalty
}

// Formula implements [kind.Equation].
func (d *Definition) Formula() *expr.Formula {
	if d.Surface.OneVariable() {
		f, _ := expr.ParseCurve(d.Surface.Formula) // which is valid
		return f.With(d.Surface.Parameters)
	}
	f, _ := expr.Parse(d.Surface.Formula)
	return f.With(d.Surface.Parameters)
}

// Unset implements [kind.Equation].
func (d *Definition) Unset() (names []string) {
	for _, name := range d.Formula().Parameters() {
		if _, given := d.Surface.Parameters[name]; !given {
			names = append(names, name)
		}
	}
	return names
}

// WithParameter implements [kind.Equation]. A letter's case matters only if the formula has both.
func (d *Definition) WithParameter(name string, value float64) (scene.Scene, error) {
	s := d.Scene
	names := d.Formula().Parameters()
	name = expr.ParameterName(strings.TrimSpace(name))
	if !slices.Contains(names, name) {
		i := slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
		if i < 0 {
			has := cmp.Or(strings.Join(names, ", "), "none")
			return s, fmt.Errorf("the formula has no parameter %q; it has %s", name, has)
		}
		name = names[i]
	}
	s.Surface.Parameters = scene.WithEntry(s.Surface.Parameters, name, value)
	return s, scene.CheckNumber(value)
}
