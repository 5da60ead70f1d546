package scene

import (
	"fmt"
	"slices"
)

// Model is a perceptron and its data, which stay in files of their own.
type Model struct {
	Data string `toml:"data,omitempty"`
	// Test is a second file, which is read as Data is, and only measured on.
	Test string `toml:"test,omitempty"`
	// DataSeed draws the points of [GeneratedData]. Points takes the place of those that it learns from.
	DataSeed *float64    `toml:"data_seed,omitempty"`
	Points   [][]float64 `toml:"points,omitempty,multiline"`
	// Target, Ignore and Keep name columns. Keep is for features that look like identifiers.
	Target []string `toml:"target,omitempty"`
	Ignore []string `toml:"ignore,omitempty"`
	Keep   []string `toml:"keep,omitempty"`
	// Standardise is nil for the usual: true for a new network, and false for one with weights.
	Standardise *bool `toml:"standardise,omitempty"`
	// Weights is a state dict, or checkpoints: each folder or pattern is a run, and so are the files together.
	// With neither these nor Runs, a network with the Hidden sizes is trained.
	Weights        []string `toml:"weights,omitempty"`
	Hidden         []int    `toml:"hidden,omitempty"`
	Activation     string   `toml:"activation,omitempty"`
	LastActivation string   `toml:"last_activation,omitempty"`
	Loss           string   `toml:"loss,omitempty"`
	// Precision is that in which paths are trained. Empty means float64.
	Precision string `toml:"precision,omitempty"`
	// ExpectLoss is what the weights must score on the data.
	ExpectLoss ExpectedLoss `toml:"expect_loss,omitempty"`
	// Directions is one of [NamedDirections] or a file. It is empty for the usual ones, or if the axes name parameters.
	Directions string `toml:"directions,omitempty"`
	Height     string `toml:"height,omitempty"`
	Runs       []Run  `toml:"run,omitempty"`
	// Plane stands in for the paths that chose the plane, where a PNG has left those out.
	Plane FixedPlane `toml:"plane,omitempty"`
}

// The values of Model.Directions and Model.Height.
const (
	DirectionsRandom = "random"
	DirectionsPCA    = "pca"
	// DirectionsHessian is the two sharpest.
	DirectionsHessian = "hessian"
	// DirectionsThrough is the plane through three models, or the line through two.
	DirectionsThrough = "through"
	// DirectionsParameters is for a model that has only two.
	DirectionsParameters = "parameters"
	HeightLoss           = "loss"
	HeightError          = "error"
	HeightTestLoss       = "test-loss"
	HeightTestError      = "test-error"
)

// The values of Model.Precision.
const (
	PrecisionFloat64 = "float64"
	PrecisionFloat32 = "float32"
)

// Heights lists the values of Model.Height.
func Heights() []string { return []string{HeightLoss, HeightError, HeightTestLoss, HeightTestError} }

// Run is the checkpoints of one training run, in order.
type Run struct {
	// Name is empty if the run is to be named after its folder or its files.
	Name    string   `toml:"name,omitempty"`
	Weights []string `toml:"weights"`
}

// HasWeights is false for a network that is yet to be trained.
func (m Model) HasWeights() bool { return len(m.Weights) > 0 || len(m.Runs) > 0 }

// ComparesModels reports whether the checkpoints are models to pass through, and not the steps of runs.
func (m Model) ComparesModels() bool { return m.Directions == DirectionsThrough }

// DirectionsFile returns the name of the file that holds the directions, if there is one.
func (m Model) DirectionsFile() string {
	if isNamedDirections(m.Directions) {
		return ""
	}
	return m.Directions
}

// NamedDirections lists the values of Model.Directions that are no file.
func NamedDirections() []string {
	return []string{DirectionsRandom, DirectionsPCA, DirectionsHessian, DirectionsThrough, DirectionsParameters}
}

// isNamedDirections reports whether a value of Model.Directions is no file.
func isNamedDirections(directions string) bool { return slices.Contains(NamedDirections(), directions) }

// DataName returns what to call the data: a file's name without its folder, or a built-in table's name.
func (m Model) DataName() string {
	return Scene{Model: Model{Data: m.Data}}.Renamed(baseName).Model.Data
}

// DirectionsName returns what to call the file of directions.
func (m Model) DirectionsName() string { return baseName(m.Directions) }

// TestName returns what to call the file of test data.
func (m Model) TestName() string { return baseName(m.Test) }

// ShowsTrainingLoss reports whether the height is the loss that training descends.
func (m Model) ShowsTrainingLoss() bool { return m.Height == "" || m.Height == HeightLoss }

// ShowsTestSet reports whether the height is measured on the test set.
func (m Model) ShowsTestSet() bool { return m.Height == HeightTestLoss || m.Height == HeightTestError }

// ShowsErrorRate reports whether the height is the share of some rows that are put in the wrong class.
func (m Model) ShowsErrorRate() bool { return m.Height == HeightError || m.Height == HeightTestError }

// CheckHidden accepts the sizes of hidden layers, or a single 0 for none.
func CheckHidden(sizes []int) error {
	if len(sizes) == 0 || slices.Equal(sizes, []int{0}) {
		return nil
	}
	if slices.Min(sizes) < 1 || slices.Max(sizes) > MaxUnits || len(sizes) >= MaxLayers {
		return fmt.Errorf("expected up to %d sizes, each from 1 to %d, such as 32,16; or 0 for no hidden layer",
			MaxLayers-1, MaxUnits)
	}
	return nil
}
