package edit

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// withVariables readies a scene for a formula with another number of variables. The ranges, the starts, the steps,
// the rates and the labels were for the old picture, and go. The ways in which the paths descend stay.
func withVariables(s loaded.Scene, count int) loaded.Scene {
	usual := scene.Defaults()
	s.Surface.X, s.Surface.Y, s.Surface.Z = scene.Axis{}, scene.Axis{}, usual.Surface.Z
	s.Surface.Grid = nil
	s.Surface.Aspect = ""
	s.Training.Steps = usual.Training.Steps
	s.Training.Rate = nil
	s.Training.Rates = nil
	s.Camera = usual.Camera
	s = Race(ChangePath(s, scene.EveryPath, func(p *scene.Path) { p.Rate = nil }), scene.Paths{{}}, nil)
	s.Picture.View = viewWithVariables(s.Picture.View, count)
	s.Tour = slices.Clone(s.Tour)
	for i := range s.Tour {
		s.Tour[i].View = viewWithVariables(s.Tour[i].View, count)
		s.Tour[i].Aim = scene.Aim{}
	}
	if count == 1 {
		s.Training.Steps = scene.CurveSteps
	}
	return s.WithinPaths()
}

func viewWithVariables(v scene.View, count int) scene.View {
	v.Labels = nil
	v.Step = nil
	return v.ForVariables(count)
}

// withOpenStarts leaves open each start that was chosen for the scene's curve, so that it can suit another.
func withOpenStarts(s loaded.Scene) loaded.Scene {
	chosen := s.StartOf(scene.Path{})
	return ChangePath(s, scene.EveryPath, func(p *scene.Path) {
		if slices.Equal(s.StartOf(*p), chosen) {
			p.Start = nil
		}
	})
}
