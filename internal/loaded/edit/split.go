package edit

import (
	"cmp"
	"fmt"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// SplitOf returns the name of the first split that any of a scene's sources has, or nothing.
func SplitOf(s loaded.Scene) (name string) {
	for _, source := range s.Sources() {
		name = cmp.Or(name, source.Split.By)
	}
	return name
}

// CanSplit reports, at little cost, whether [SetSplit] is worth trying.
func CanSplit(s loaded.Scene, split loaded.Split) bool {
	for _, source := range s.Sources() {
		if split.Suits(source) {
			return true
		}
	}
	return false
}

// SetSplit splits each source that can be, or with [scene.SplitNone] none. One that would make a single plot is
// given paths that differ, or both penalties.
func SetSplit(whole loaded.Scene, name string) (loaded.Scene, error) {
	var refusal error
	s := whole
	for index, source := range whole.Sources() {
		source.Split = source.Split.WithBy(name)
		switch {
		case source.CheckSplit() == nil:
		case name == scene.SplitPenalty:
			const usual = 0.01
			given := source.Penalty
			source.Penalty.L1, source.Penalty.L2 = cmp.Or(given.L1, given.L2, usual), cmp.Or(given.L2, given.L1, usual)
		default:
			source = withRivals(source, name)
		}
		if err := source.CheckSplit(); err != nil {
			refusal = cmp.Or(refusal, err)
			source = whole.Sources()[index]
			source.Split = scene.Split{}
		}
		s = s.WithSource(index, source)
	}
	if name != scene.SplitNone && SplitOf(s) == "" {
		return whole, fmt.Errorf("not split: %w", refusal)
	}
	return s, s.CheckPlotCount()
}

// withRivals replaces the trained paths by a few from the selected one's start, which differ as a split needs.
func withRivals(s loaded.Scene, split string) loaded.Scene {
	if len(s.Paths) == 0 {
		return s
	}
	selected := max(s.WithinPaths().Picture.Path-1, 0)
	start := StartsAt(s, selected)
	alone := Race(s, start, []nn.Optimizer{s.OptimizerOf(start[0])})
	switch split {
	case scene.SplitRate:
		rate := s.DescentOf(start[0]).Rate
		const digits = 6
		s = RaceRates(alone, []float64{notation.Round(rate/10, digits), rate, notation.Round(rate*10, digits)})
	case scene.SplitOptimizer:
		s = Race(s, start, []nn.Optimizer{nn.GD, nn.Momentum, nn.Adam})
	case scene.SplitSchedule:
		shapes := []float64{float64(nn.Constant), float64(nn.Stepped), float64(nn.Cosine)}
		s = RaceValues(alone, scene.HyperparameterNamed(scene.ScheduleKey), shapes)
	}
	return s.WithinPaths()
}
