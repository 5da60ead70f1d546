package edit

import (
	"cmp"
	"maps"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/probe"
	"errorscape/nn"
)

// SetParameter gives a value to a parameter of a scene's [loaded.Scene.Equation].
func SetParameter(s loaded.Scene, name string, value float64) (_ loaded.Scene, err error) {
	s.Scene, err = s.Equation().WithParameter(name, value)
	return s, err
}

// SetFormula shows a formula in place of any surface, under the same view, paths and words. The formula's new
// parameters are left unset; call [RefitRates] once they are set.
//
// One in a single variable is a curve, unless the scene already shows such a formula as a surface.
func SetFormula(s loaded.Scene, text string) (loaded.Scene, error) {
	f, isCurve := expr.ParseCurve(text)
	if !isCurve {
		return SetSurfaceFormula(s, text)
	}
	if _, wasCurve := expr.ParseCurve(s.Surface.Formula); wasCurve && !s.Surface.OneVariable() {
		if surface, err := SetSurfaceFormula(s, text); err == nil && surface.Equation().Formula().Varies() {
			return surface, nil
		}
	}
	return setFormula(s, text, f, 1), nil
}

// SetSurfaceFormula is [SetFormula] for a surface, even if that is level along one axis.
func SetSurfaceFormula(s loaded.Scene, text string) (loaded.Scene, error) {
	f, err := expr.Parse(text)
	if err != nil {
		return s, err
	}
	if err := f.CheckAxes(); err != nil {
		return s, err
	}
	return setFormula(s, text, f, 2), nil
}

func setFormula(s loaded.Scene, text string, f *expr.Formula, variables int) loaded.Scene {
	old, before := s.Equation(), s.Surface.Variables()
	if s.Surface.OneVariable() && s.Surface.X.Range == nil {
		s = withOpenStarts(s)
	}
	switch {
	case old == nil:
		s = readyForFormula(s)
	case old.Formula().Axes() != f.Axes(): // the labels were for other variables
		s.Surface.X.Label, s.Surface.Y.Label = "", ""
	}
	if variables != before {
		s = withVariables(s, variables)
	}
	if variables == 2 {
		s.Surface.Y = s.Surface.Y.WithDefaultRange(-scene.FormulaReach, scene.FormulaReach)
	}
	s.Surface.Formula, s.Surface.Curve = text, variables == 1
	s.Surface.Parameters = maps.Clone(s.Surface.Parameters)
	maps.DeleteFunc(s.Surface.Parameters, func(name string, _ float64) bool {
		return !slices.Contains(f.Parameters(), name)
	})
	return s.WithKindDefaults().WithinPanels()
}

// readyForFormula takes a scene's source away, and with it all that a formula has no use for.
func readyForFormula(old loaded.Scene) loaded.Scene {
	s := old
	s.Paths = old.Paths.Trained()
	s.Surface.X = scene.Axis{Range: old.Surface.X.Range}
	s.Surface.Y = scene.Axis{Range: old.Surface.Y.Range}
	if old.Traits().ReadsFiles {
		// The ranges, starts and rates were chosen for what the files held.
		s.Surface.X.Range, s.Surface.Y.Range = nil, nil
		s.Surface.Grid = []int{scene.DefaultGrid, scene.DefaultGrid}
		s.Training.Optimizer = scene.NameOf(old.OptimizerOf(scene.Path{}))
		s.Training.Rate = nil
		s.Training.Rates = nil
		s = Race(s, scene.Paths{{}}, nil)
	} else {
		s = ChangePath(s, scene.EveryPath, func(p *scene.Path) { p.Start = old.PlaceOf(*p) })
	}
	s = ChangePath(s, scene.EveryPath, func(p *scene.Path) {
		p.Set = nil
		p.Batch, p.Shuffle = nil, nil
	})
	s.Training.Batch, s.Training.Shuffle = nil, nil
	s.Surface.Z.Scale = cmp.Or(s.Surface.Z.Scale, scene.ScaleLinear)
	s.Surface.Z.Label = ""
	s.Picture.Levels = nil
	s.Tour = tourWithoutLessons(s.Scene)
	if s.Title == old.Definition().Defaults().Title {
		s.Title = ""
	}
	if s.Picture.HasLesson() {
		s.Picture.Panel = scene.PanelDescent
	}
	s.Scene = scene.WithoutSource(s.Scene)
	s, _ = s.WithContents(nil) // which cannot fail
	return s
}

// tourWithoutLessons takes the lessons out of a tour. It returns nil if all the tour's words come from a built-in.
func tourWithoutLessons(s scene.Scene) []scene.Stop {
	if hasOnlyQuotedTour(s) {
		return nil
	}
	tour := slices.Clone(s.Tour)
	for i := range tour {
		tour[i].LessonCycle, tour[i].LessonStep = 0, 0
		if tour[i].HasLesson() {
			tour[i].Panel = scene.PanelDescent
		}
	}
	return tour
}

// hasOnlyQuotedTour reports whether the tour has words, all of which come from a built-in.
func hasOnlyQuotedTour(s scene.Scene) bool {
	texts := scene.Scene{Tour: s.Tour}.Texts()
	isOwn := func(text string) bool { return !s.Quoted.Has(text) }
	return len(texts) > 0 && !slices.ContainsFunc(texts, isOwn)
}

// RefitRates leaves the rates that depend on steepness to suit a scene's surface, unless it took them over from an
// old formula that is about as steep. Paths that have a rate of their own keep it.
func RefitRates(s, old loaded.Scene) loaded.Scene {
	if old.Equation() != nil && old.Surface.Variables() == s.Surface.Variables() {
		ratio := s.Definition().DefaultRate(nn.GD) / old.Definition().DefaultRate(nn.GD)
		if ratio > 0.45 && ratio < 3 {
			return s
		}
	}
	bySteepness := func(o nn.Optimizer) bool { return !o.Info().Adaptive && !o.Info().Rate.Everywhere }
	if bySteepness(s.OptimizerOf(scene.Path{})) {
		s.Training.Rate = nil
	}
	s.Training.Rates = maps.Clone(s.Training.Rates)
	for _, o := range nn.Optimizers() {
		if bySteepness(o) {
			delete(s.Training.Rates, scene.NameOf(o))
		}
	}
	return s
}

// DropLostStarts drops the paths that start outside the plot or in a hole of a scene's [loaded.Scene.Function].
// If that is all of them, they start at the default place instead, and moved is true.
func DropLostStarts(s loaded.Scene) (_ loaded.Scene, moved bool) {
	height := s.Function().NewFunction()
	ranges := [2][]float64{s.Surface.X.Range, s.Surface.Y.Range}
	kept := slices.DeleteFunc(slices.Clone(s.Paths), func(path scene.Path) bool {
		for axis, value := range path.Start {
			if ends := ranges[axis]; ends != nil && (value < ends[0] || value > ends[1]) {
				return true
			}
		}
		return path.Start != nil && probe.InHole(height, s.StartOf(path))
	})
	if len(kept) == 0 && len(s.Paths) > 0 {
		return Race(s, scene.Paths{{Start: s.StartOf(scene.Path{})[:s.Surface.Variables()]}}, nil), true
	}
	s.Paths = kept
	return s, false
}
