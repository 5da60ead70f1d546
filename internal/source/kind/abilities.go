package kind

import (
	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Weights is the ability of a surface that is the loss of a network from package nn.
type Weights interface {
	// Task returns the network, its loss and its patterns.
	Task() nn.Task
	// Parameters resolves the names of its weights and biases.
	Parameters() scene.Parameters
	// Patterns counts the examples, and DefaultBatch says how many of them a step learns from, or 0 for all.
	Patterns() int
	DefaultBatch() int
	// Frozen marks the parameters that training leaves alone. It may be nil if there are none.
	Frozen() ([]bool, error)
	// WithPlane puts two other parameters on the axes, with ranges that are yet to be chosen.
	WithPlane(x, y nn.Parameter) scene.Scene
}

// Numbers is the ability to edit a network's weights, patterns and rate.
type Numbers interface {
	// Quantity finds a number by the name that files and flags use.
	Quantity(name string) (quantity.Quantity, error)
	// WithNumbers makes changes, and checks the result.
	WithNumbers(changes ...scene.Change) (scene.Scene, error)
	// WithNumbersFor is WithNumbers for one path, which need not exist. A parameter or a rate that the path gives
	// itself is changed there. A range grows to keep the path's start in the plot.
	WithNumbersFor(path int, changes ...scene.Change) (scene.Scene, error)
	// Balanced returns a change together with any others that it forces.
	Balanced(change scene.Change) []scene.Change
}

// Function is the ability of a surface whose only variables are x and y, so that a path may start anywhere.
type Function interface {
	Function() nn.Objective
}

// Equation is the ability to show the surface as mathematics, and to vary the parameters in that.
type Equation interface {
	// Formula returns the parsed formula, with its parameters' values.
	Formula() *expr.Formula
	// Unset lists the parameters that have no value yet.
	Unset() []string
	// WithParameter gives a parameter a value, by any spelling that a formula may have.
	WithParameter(name string, value float64) (scene.Scene, error)
}

// FileBacked is the ability of a surface that comes from files. Only its first three methods may be called before
// they are read.
type FileBacked interface {
	// Accepts reports whether all of some flags apply to this kind, and WithFlags applies them.
	Accepts(flags Flags) bool
	WithFlags(flags Flags) (scene.Scene, error)
	// Read reads the files, whose names start from a folder. It refuses any that lacks the scene's fingerprint.
	Read(folder string) (Contents, error)
	// CompleteFromFiles checks and fills in all that depends on what they hold.
	CompleteFromFiles() (scene.Scene, error)
	// RecordedSteps returns the number of steps in each run that they hold.
	RecordedSteps() []int
	// RecordedStart returns a trained path that starts where one of those runs does.
	RecordedStart(run int) scene.Path
	// Pinned names exactly the files that were read, in place of any folders and patterns, with their fingerprints.
	Pinned() scene.Scene
	// Assumptions returns sentences that tell the user how the files were understood.
	Assumptions() []string
}

// Portable is the ability of a [FileBacked] surface to be read where there is no disk.
type Portable interface {
	// ReadFrom is [FileBacked.Read] for files of arrays that are given by their names.
	ReadFrom(files map[string][]byte) (Contents, error)
}

// Followed is the ability of a [FileBacked] surface to follow a file that another program keeps replacing.
type Followed interface {
	// FollowedFile is its name in the scene.
	FollowedFile() string
	// Holds reports whether some contents are of the very version that has been read.
	Holds(contents Contents) bool
	// WithoutFileDefaults leaves open again all that was only filled in from the file.
	WithoutFileDefaults() scene.Scene
}

// Remakeable is the ability to make another model of files that have been read.
type Remakeable interface {
	// Remade returns the contents that suit the scene's keys, which are its own if those have not changed.
	Remade() (Contents, error)
	// WithSuitedPlane leaves a plane that the model can no longer have. It gives a new model that has only two
	// parameters those as its axes.
	WithSuitedPlane(isNew bool) scene.Scene
	// WithSuitedPrecision trains a large model in float32, unless the scene has a precision. It is only for a new
	// model, since another precision would give a stored scene another run.
	WithSuitedPrecision() scene.Scene
}

// Flags is what the command line says about a scene's files. Their names start from the current folder.
type Flags struct {
	// Keys has a value for each key that a flag sets, and is otherwise zero.
	Keys scene.Scene
	// Checkpoints is more files of weights, into which a shell has expanded a pattern.
	Checkpoints []string
	// Height names the metric to show, or is empty.
	Height string
	// ForModels names the flags that were given, of those that need a model.
	ForModels []string
	// Relocate makes the names in some keys start from the scene's folder.
	Relocate func(keys scene.Scene) scene.Scene
}

// Metrics is the ability to choose what the height measures.
type Metrics interface {
	// Metrics lists the choices, and ShownMetric returns the index of the present one.
	Metrics() []Metric
	ShownMetric() int
	// WithMetric shows the metric with a key, on a scale of its own. [FileBacked.CompleteFromFiles] checks it.
	WithMetric(key string) scene.Scene
}

// Metric is one thing that a height can measure.
type Metric struct{ Key, Label string }

// Directions is the ability to choose a plane through many weights by its directions.
type Directions interface {
	// Directions returns one of [scene.NamedDirections], a file's name, or nothing if the axes name two parameters.
	Directions() string
	// WithDirections changes the plane. The ranges, the axes' names and the paths that start on the old plane go.
	WithDirections(directions string) scene.Scene
	// HasRun reports whether there is a training run, from which principal components can be taken.
	HasRun() bool
	// HasDirectionsFile reports whether a file of directions has been read.
	HasDirectionsFile() bool
	// SeedShapesSurface reports whether another seed would give other heights.
	SeedShapesSurface() bool
	// TrainingShapesSurface reports whether the trained paths choose the plane.
	TrainingShapesSurface() bool
}

// Summarised is the ability to describe a model and its data.
type Summarised interface {
	Summary() Summary
}

// Summary describes a model and its data.
type Summary struct {
	// Data names the data, and Assumed says in a line how it was read.
	Data, Assumed string
	// Shape spells the sizes of the layers, as in "4-8-3".
	Shape, Architecture string
	Standardised        bool

	Layers, Parameters int
	// Classes is 0 for a regression.
	Classes int
	// Checkpoints is 0 for a network that is trained here.
	Checkpoints, Runs int
	// Models is 2 or 3 if the checkpoints are so many models that a line or a plane can pass through, and else 0.
	Models int
	// Rows counts those in use, and Incomplete those that were left out for a missing value.
	Rows, Incomplete int
}
