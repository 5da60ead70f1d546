package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"errorscape/nn"
)

// Kind is what a scene's surface is, in words.
type Kind string

// The kinds of surface.
const (
	OfNetwork Kind = "a network that is written in the scene"
	OfFormula Kind = "a formula"
	OfModel   Kind = "a model with a data file"
	OfGrid    Kind = "a stored grid"
)

// Kind is the scene's.
func (s Scene) Kind() Kind {
	switch {
	case s.Surface.Formula != "":
		return OfFormula
	case s.Surface.File != "":
		return OfGrid
	case s.Model.Data != "":
		return OfModel
	}
	return OfNetwork
}

// HasNetwork reports whether the scene holds a network's numbers, which a lesson and an edit need.
func (s Scene) HasNetwork() bool { return s.Kind() == OfNetwork }

// HasFormula reports whether the surface is one.
func (s Scene) HasFormula() bool { return s.Kind() == OfFormula }

// HasModel reports whether the surface is the loss of a model on a file of data.
func (s Scene) HasModel() bool { return s.Kind() == OfModel }

// HasFiles reports whether the surface comes from any.
func (s Scene) HasFiles() bool { return s.HasModel() || s.Kind() == OfGrid }

// HasFunction reports whether the surface has no parameters but x and y.
func (s Scene) HasFunction() bool { return s.HasFormula() || s.Kind() == OfGrid }

// Function is the surface of a valid scene that [Scene.HasFunction].
func (s Scene) Function() nn.Objective {
	if s.HasFormula() {
		return s.Formula()
	}
	return s.Files.Grid
}

// checkForeignKeys refuses those that belong to another kind of surface.
func (s Scene) checkForeignKeys() error {
	network, both := []Kind{OfNetwork}, []Kind{OfNetwork, OfModel}
	for _, key := range []struct {
		name  string
		given bool
		kinds []Kind
	}{
		{"network", !reflect.ValueOf(s.Network).IsZero(), network}, {"lesson", !reflect.ValueOf(s.Lesson).IsZero(), network},
		{"training.frozen", len(s.Training.Frozen) > 0, both}, {"surface.x.parameter", s.Surface.X.Parameter != "", both}, {"surface.y.parameter", s.Surface.Y.Parameter != "", both},
		{"surface.parameters", s.Surface.Parameters != nil, []Kind{OfFormula}}, {"surface.file", s.Surface.File != "", []Kind{OfGrid}}, {"model", s.Model.Data != "", []Kind{OfModel}},
		{"surface.height", s.Surface.Height != "", []Kind{OfGrid}},
	} {
		if key.given && !slices.Contains(key.kinds, s.Kind()) {
			return at(key.name, fmt.Errorf("this is for %s, and the surface is %s; remove one or the other", key.kinds[0], s.Kind()))
		}
	}
	if !s.HasModel() && !reflect.ValueOf(s.Model).IsZero() {
		return at("model", errors.New(`this needs a file of data, as in data = "iris.csv"`))
	}
	return nil
}
