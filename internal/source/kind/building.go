package kind

import (
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Buildable is the ability to change a network itself. It comes with [Weights]. Each method that edits returns a scene
// whose own keys are valid, and whose model is then to be made again; see [Remakeable].
type Buildable interface {
	// HasOwnWeights reports whether the weights are drawn here or written in the scene. If they come from files, only
	// WithLoss may be called.
	HasOwnWeights() bool
	// SharesActivation reports whether all hidden layers have the same one.
	SharesActivation() bool

	// Reshaped gives the network other hidden layers.
	Reshaped(r Reshaping) (scene.Scene, error)
	WithActivation(layer int, activation nn.Activation) (scene.Scene, error)
	// WithLoss also gives the last layer any activation that the loss needs.
	WithLoss(loss nn.Loss) (scene.Scene, error)
	// WithWeightsFrom draws the first weights from a valid seed. At least one path starts from them, if there is any.
	WithWeightsFrom(seed uint64) scene.Scene
}

// Scalable is the ability to standardise the data, or not.
type Scalable interface {
	// WithStandardised leaves open whatever was in the old units and cannot be converted.
	WithStandardised(on bool) scene.Scene
}

// Points is the ability to place the data by hand. It comes with [Supervised].
type Points interface {
	// Points returns the patterns in the data's own units, or the reason why they cannot be changed.
	// The caller must not change them.
	Points() ([]nn.Pattern, error)
	// Labels returns the target that stands for each of [Data.Classes] in those patterns.
	Labels() [][]float64
	WithPoints(points []nn.Pattern) (scene.Scene, error)
}
