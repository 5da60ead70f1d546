package scene

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"errorscape/internal/scene/tomltext"
)

// OmitDefaults empties each value that is the same in defaults, unless the user has written its key.
func OmitDefaults(s, defaults Scene, written tomltext.Places) Scene {
	omit := func(key string, value *string, usual string) {
		if !written.Has(key) && *value == usual {
			*value = ""
		}
	}
	omit("title", &s.Title, defaults.Title)
	omit("surface.z.label", &s.Surface.Z.Label, defaults.Surface.Z.Label)
	omit("surface.z.scale", &s.Surface.Z.Scale, defaults.Surface.Z.Scale)
	omit("surface.aspect", &s.Surface.Aspect, AspectAuto)
	omit("notation.numbering", &s.Notation.Numbering, defaults.Notation.Numbering)
	if !written.Has("surface.grid") && slices.Equal(s.Surface.Grid, defaults.Surface.Grid) {
		s.Surface.Grid = nil
	}
	s.omitDefaults(written)
	return s
}

// Revise prepares to bring a user's valid text up to date with an edited scene. before and after are what the program
// would write of the scene before the edit and after it.
func Revise(own, before, after []byte, edited Scene) *tomltext.Revision {
	var old File
	_ = toml.Unmarshal(own, &old) // which is valid
	moves := tomltext.Moves{}
	moves.Follow("path", len(old.Paths), len(edited.Paths), func(i, j int) bool {
		return samePath(old.Paths[i], edited.Paths[j])
	})
	moves.Follow("tour", len(old.Tour), len(edited.Tour), func(i, j int) bool {
		return sameStop(old.Tour[i], edited.Tour[j])
	})
	revision := tomltext.NewRevision(own, before, after, moves)
	if reflect.DeepEqual(old.Network.Patterns, edited.Network.Patterns) {
		revision.KeepInline("network", "pattern")
	}
	return revision
}

// samePath recognises a written path by its start and its optimizer.
func samePath(written, now Path) bool {
	sameOptimizer := strings.EqualFold(written.Optimizer, now.Optimizer) || written.Optimizer == AllOptimizers
	return sameOptimizer && slices.Equal(written.Start, now.Start) && maps.Equal(written.Set, now.Set)
}

// sameStop recognises a written stop by its caption, or else by its direction.
func sameStop(written, now Stop) bool {
	return written.Caption == now.Caption && (written.Caption != "" || reflect.DeepEqual(written.Azimuth, now.Azimuth))
}
