// Package loaded turns a scene's plain data into something that can be plotted: it chooses the kind of source,
// fills in the defaults, and reads the files that the scene names.
package loaded

import (
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// Scene is a valid scene together with what its files hold. Its defaults are filled in, but for the ranges, rates
// and starts that are left to suit the surface; see [Scene.WithDefaults].
//
// It is a value. Copies share the files' contents, so an edit costs little and undo is a list of scenes. Two can be
// compared with reflect.DeepEqual.
type Scene struct {
	scene.Scene
	// Folder is where the names of its files start from.
	Folder string
	// Others are the scenes whose plots stand beside its own. They hold none in turn; see [Scene.Plots].
	Others []Scene

	// contents is nil until the files have been read.
	contents kind.Contents
	// builtIn is the scene that Quoted names, or nil.
	builtIn *Scene
}

// Definition returns the scene as its kind understands it.
func (s Scene) Definition() kind.Definition { return kindOf(s.Scene).Define(s.Scene, s.contents) }

// Source opens what supplies the heights. It takes over what still holds of an earlier source, which may be nil.
func (s Scene) Source(job parallel.Job, earlier source.Source) (source.Source, error) {
	return s.Definition().Source(job, earlier)
}

// Traits returns the facts about the scene's kind of source.
func (s Scene) Traits() kind.Traits { return s.Definition().Traits() }

// SameKind reports whether two scenes get their heights in the same way.
func (s Scene) SameKind(other Scene) bool { return kindOf(s.Scene) == kindOf(other.Scene) }

// Weights returns nil unless the surface is the loss of a network from package nn.
func (s Scene) Weights() kind.Weights {
	ability, _ := s.Definition().(kind.Weights)
	return ability
}

// Data returns nil unless the scene has a network with patterns to learn, and any files have been read.
func (s Scene) Data() *kind.Data {
	if ability, ok := s.Definition().(kind.Supervised); ok && !s.Unread() {
		return new(ability.Data())
	}
	return nil
}

// Numbers returns nil unless the scene has weights and patterns that can be edited.
func (s Scene) Numbers() kind.Numbers {
	ability, _ := s.Definition().(kind.Numbers)
	return ability
}

// Equation returns nil unless the surface can be written as a formula.
func (s Scene) Equation() kind.Equation {
	ability, _ := s.Definition().(kind.Equation)
	return ability
}

// Metrics returns nil unless the height can be chosen among metrics, of which there may be only one.
func (s Scene) Metrics() kind.Metrics {
	ability, _ := s.Definition().(kind.Metrics)
	return ability
}

// Directions returns nil unless the plane can be chosen by its directions.
func (s Scene) Directions() kind.Directions {
	ability, _ := s.Definition().(kind.Directions)
	return ability
}

// Function returns nil unless x and y are the surface's only variables.
func (s Scene) Function() nn.Objective {
	if ability, ok := s.Definition().(kind.Function); ok {
		return ability.Function()
	}
	return nil
}

// Summary returns nil unless the scene has a model and its data.
func (s Scene) Summary() *kind.Summary {
	if ability, ok := s.Definition().(kind.Summarised); ok {
		return new(ability.Summary())
	}
	return nil
}

// Merged applies whatever differs between from and to, key by key. The result may be invalid.
func (s Scene) Merged(from, to Scene) Scene {
	s.Scene = scene.Merge(s.Scene, from.Scene, to.Scene)
	s.Others = mergedOthers(s.Others, from.Others, to.Others)
	if s.Quoted == to.Quoted {
		s.builtIn = to.builtIn
	}
	switch {
	case !s.Traits().ReadsFiles:
		s.contents = nil
	case from.contents != to.contents:
		s.contents = to.contents
		s.Folder = to.Folder
	}
	return s
}
