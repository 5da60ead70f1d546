// Package kind declares what each kind of source must say about the scenes that use it, and what it may offer
// beyond that. Each kind lives in a package of its own, and package loaded chooses among them.
package kind

import (
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/nn"
)

// Kind is one way for a scene to define its heights. It has no state, and two are the same if they compare equal.
type Kind interface {
	Traits() Traits
	// Selected reports whether a scene has the key that asks for this kind.
	Selected(s scene.Scene) bool
	// Keys lists those of [scene.SourceKeys] that the kind accepts.
	Keys() []string
	// Define joins a scene to what its files hold, which is nil until they have been read. It does no work.
	Define(s scene.Scene, files Contents) Definition
}

// Traits are the facts about a kind that hold for its scenes, unless a [Definition] gives others. They need no file.
type Traits struct {
	// Name is for messages, as in "the surface is a formula".
	Name string
	// HasLesson says that a cycle can be worked through, and that the patterns can be shown one by one.
	HasLesson bool
	// HasPatterns says that the height is a loss over examples, so that a step can learn from a batch of them.
	HasPatterns bool
	// ReadsFiles says that its definitions are [FileBacked].
	ReadsFiles bool
	// RecordsPaths says that a source may bring paths that were run elsewhere, so that its scenes need train none.
	// A grid that is saved of it takes its paths along.
	RecordsPaths bool
	// Interpolated says that the heights lie between stored samples, so that no shader computes them, and the
	// height's scale changes their values.
	Interpolated bool
	// Seeded says that the seed can decide the surface, and not only the order of batches.
	Seeded bool
	// TrainsSlowly says that its paths may take too long to wait for, or to run from many starts.
	TrainsSlowly bool
	// NoPaths is the reason why no path can be trained. It is empty if one can.
	NoPaths string
	// NoArrows is the reason why a ball's step cannot be shown as arrows. It is empty if it can.
	NoArrows string
	// Optimizer trains the paths of a scene that names none.
	Optimizer nn.Optimizer
}

// LessonSource names what a scene must have for a lesson, for messages.
const LessonSource = "a network that is written in the scene"

// Definition is a scene as its kind understands it. It is never changed: a method that edits returns a new scene.
// Until Complete has succeeded, the scene may be invalid and no other method may be called.
//
// A definition may also have any of the abilities in abilities.go, which callers find by a type assertion.
type Definition interface {
	// SceneData returns the scene, which the caller must not change.
	SceneData() *scene.Scene
	Traits() Traits

	// Complete checks the kind's own keys, and fills in those that are left out. It reads no file.
	Complete() (scene.Scene, error)
	// Defaults returns values for the keys that a scene leaves out. Any may be empty.
	Defaults() Defaults
	// DefaultRate returns a learning rate that suits the surface.
	DefaultRate(o nn.Optimizer) float64

	// Source opens what supplies the heights, once any files are read. It takes over what still holds of an earlier
	// source, which may be nil.
	Source(job parallel.Job, earlier source.Source) (source.Source, error)

	// StartOf returns the values from which a path's descent starts, in a new slice. It returns nil if the path
	// starts from weights that the scene does not hold.
	StartOf(path scene.Path) []float64
	// PlaceOf returns the x and y of that start, or nil.
	PlaceOf(path scene.Path) []float64
}

// Defaults are the values that a kind chooses where a scene has none.
type Defaults struct {
	Title, HeightLabel string
	Grid               []int
	// Range is for both x and y. Without it, the ranges are chosen from the paths and the surface.
	Range []float64
}

// Contents is what a scene's files hold. It is a pointer to a value that never changes, so scenes share it.
type Contents interface {
	// IsFileContents marks the types that a [FileBacked] definition reads.
	IsFileContents()
}
