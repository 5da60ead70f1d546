package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/source/perceptron/model"
)

// Model is a perceptron and its data, which stay in files of their own.
type Model struct {
	Data string `toml:"data,omitempty"`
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
	// ExpectLoss is what the weights must score on the data.
	ExpectLoss model.ExpectedLoss `toml:"expect_loss,omitempty"`
	// Directions is random, pca or a file. It is empty for the usual ones, or if the surface's axes name parameters.
	Directions string `toml:"directions,omitempty"`
	Height     string `toml:"height,omitempty"`
	Runs       []Run  `toml:"run,omitempty"`
	// Plane is a PNG's, in place of the paths that it leaves out.
	Plane FixedPlane `toml:"plane,omitempty"`
}

// The values of Model.Directions and Model.Height.
const (
	DirectionsRandom = "random"
	DirectionsPCA    = "pca"
	HeightLoss       = "loss"
	HeightError      = "error"
)

// A new network has one hidden layer of usualHidden units. Data of more than mostUnbatched rows is learnt in batches of usualBatch.
const usualHidden, mostUnbatched, usualBatch = 16, 512, 64

// NoArrows is why a model's balls have none.
const NoArrows = "A model steps along all its weights, so no arrow on the plane could show that"

// DirectionsFile is empty unless the directions are a file's.
func (m Model) DirectionsFile() string {
	if m.Directions == DirectionsRandom || m.Directions == DirectionsPCA {
		return ""
	}
	return m.Directions
}

// CheckHidden accepts the sizes of hidden layers, or a single 0 for none.
func CheckHidden(sizes []int) error {
	if len(sizes) > 0 && !slices.Equal(sizes, []int{0}) && (slices.Min(sizes) < 1 || slices.Max(sizes) > model.MostUnits || len(sizes) >= model.MostLayers) {
		return fmt.Errorf("expected up to %d sizes, each from 1 to %d, such as 32,16; or 0 for no hidden layer", model.MostLayers-1, model.MostUnits)
	}
	return nil
}

// CheckActivation accepts the name of one.
func CheckActivation(name string) error {
	_, err := activationNamed(name)
	return err
}

// CheckLoss accepts the name of one.
func CheckLoss(name string) error {
	_, err := lossNamed(name)
	return err
}

func (s *Scene) completeModel() error {
	m := &s.Model
	if lower := strings.ToLower(m.Directions); lower == DirectionsRandom || lower == DirectionsPCA {
		m.Directions = lower
	}
	switch x, y := s.Surface.X.Parameter != "", s.Surface.Y.Parameter != ""; {
	case x != y:
		return at("surface", errors.New("name a parameter for both x and y, or for neither"))
	case x && m.Directions != "":
		return at("model.directions", errors.New("the surface's axes name parameters too; remove one or the other"))
	case m.HasWeights() && len(m.Hidden) > 0:
		return at("model.hidden", errors.New("this is for a new network, and the model has weights; remove one or the other"))
	case !m.HasWeights() && m.ExpectLoss.Text != "":
		return at("model.expect_loss", errors.New("this checks a model's weights, and there are none"))
	}
	return cmp.Or(
		m.checkRuns(),
		at("model.plane", m.Plane.check()),
		at("model.height", CheckChoice(cmp.Or(m.Height, HeightLoss), HeightLoss, HeightError)),
	)
}

// Recipe is how a valid scene's model is made, but for what its files hold.
func (m Model) Recipe() model.Recipe {
	r := model.Recipe{Targets: m.Target, Ignored: m.Ignore, Kept: m.Keep}
	r.Standardise, r.Expected = m.Standardise, m.ExpectLoss
	r.Hidden = slices.DeleteFunc(slices.Clone(m.Hidden), func(size int) bool { return size == 0 })
	if len(m.Hidden) == 0 {
		r.Hidden = []int{usualHidden}
	}
	r.Activation, _ = activationNamed(m.Activation)
	r.Last, _ = activationNamed(m.LastActivation)
	r.Loss, _ = lossNamed(m.Loss)
	return r
}

// Seed decides a model's first weights and its random directions.
func (s Scene) Seed() uint64 { return uint64(*cmp.Or(s.Training.Seed, new(0.0))) }

// HasRun reports whether a model has checkpoints, or is trained from its first weights.
func (s Scene) HasRun() bool {
	return len(s.Files.Model.Checkpoints) != 1 || slices.ContainsFunc(s.Paths, func(p Path) bool { return p.Start == nil })
}

// Directions is a model's: random, pca, a file, or empty if its axes are two parameters.
func (s Scene) Directions() string {
	switch {
	case s.Surface.X.Parameter != "":
		return ""
	case !s.HasRun():
		return cmp.Or(s.Model.Directions, DirectionsRandom)
	}
	return cmp.Or(s.Model.Directions, DirectionsPCA)
}

// WithDirections cuts a model along another plane. The ranges, the axes' names, and the paths that start at a point of the old one all go.
func (s Scene) WithDirections(directions string) Scene {
	s.Model.Directions, s.Surface.X, s.Surface.Y = directions, Axis{}, Axis{}
	s.Model.Plane = FixedPlane{}
	for p, path := range slices.Backward(s.Paths) {
		if path.Start != nil {
			s = s.WithoutPath(p)
		}
	}
	return s.WithinPaths()
}

// CheckHeight accepts what a model's surface measures.
func (s Scene) CheckHeight() error {
	if s.Model.Height == HeightError && s.Files.Model.Classes == 0 {
		return errors.New("an error rate needs classes, and this is a regression")
	}
	return nil
}

// HeightLabel names a model's height.
func (m Model) HeightLabel() string {
	if m.Height == HeightError {
		return "Error rate"
	}
	return "Loss"
}

// filesCamera sees a run go from left to right, and downhill.
func filesCamera() Camera { return Camera{Azimuth: 300, Elevation: 38} }

// ForFiles is a scene that is yet to be told its files. It has the look of another, and nothing else of that.
func ForFiles(look Picture) Scene {
	s := defaults()
	s.Camera, s.Surface.Z.Scale = filesCamera(), ""
	s.Format = Format
	s.CopyLook(Scene{Picture: look})
	return s
}
