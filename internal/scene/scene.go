// Package scene is the plain, validated data from which every picture and
// number is made, and the TOML files that hold it.
package scene

import "cmp"

// Format is the version of the scene file format.
const Format = 1

// Scene mirrors a scene file. One from [Load] is valid and has every default filled in,
// but for ranges, rates and starts that are left to suit the surface. Copies share their slices, maps
// and pointers, so edits replace those.
type Scene struct {
	Format      int      `toml:"format"`
	Title       string   `toml:"title"`
	Description string   `toml:"description"`
	Network     Network  `toml:"network"`
	Training    Training `toml:"training"`
	Surface     Surface  `toml:"surface"`
	Paths       []Path   `toml:"path"`
	Camera      Camera   `toml:"camera"`
	Picture     Picture  `toml:"picture"`
	Lesson      Lesson   `toml:"lesson"`
	Notation    Notation `toml:"notation"`
}

// Network is a perceptron, its starting parameters and what it should learn.
type Network struct {
	Loss   string   `toml:"loss"`
	Inputs []string `toml:"inputs"`
	// Outcomes names what a single output of 0 and of 1 stand for, or each of several outputs.
	Outcomes []string  `toml:"outcomes"`
	Layers   []Layer   `toml:"layer"`
	Patterns []Pattern `toml:"pattern"`
}

// Layer has one row of weights and one bias for each unit.
type Layer struct {
	Weights    [][]float64 `toml:"weights"`
	Biases     []float64   `toml:"biases"`
	Activation string      `toml:"activation"`
	Units      []string    `toml:"units"`
}

// Pattern is one example to learn.
type Pattern struct {
	Input  []float64 `toml:"input"`
	Target []float64 `toml:"target"`
}

// Training is how the paths descend, where they say nothing else. Once it is loaded, its Rate is for its own Optimizer alone.
type Training struct {
	Tuning
	Steps int `toml:"steps"`
	// Rates has the rate of each other optimizer, by name. Any that it lacks suits the surface.
	Rates map[string]float64 `toml:"rates"`
	// Frozen holds "weights", "biases" or the names of single parameters.
	Frozen []string `toml:"frozen"`
}

// Tuning is an optimizer and its [Knobs], any of which may be left out.
type Tuning struct {
	Optimizer   string   `toml:"optimizer"`
	Rate        *float64 `toml:"rate"`
	Momentum    *float64 `toml:"momentum"`
	Dampening   *float64 `toml:"dampening"`
	RateDecay   *float64 `toml:"lr_decay"`
	Accumulator *float64 `toml:"initial_accumulator"`
	Alpha       *float64 `toml:"alpha"`
	Beta1       *float64 `toml:"beta1"`
	Beta2       *float64 `toml:"beta2"`
	Epsilon     *float64 `toml:"eps"`
	WeightDecay *float64 `toml:"weight_decay"`
	Batch       *float64 `toml:"batch"`
	Seed        *float64 `toml:"seed"`
}

// Surface is a formula, or else the network's loss over a plane through its parameters.
type Surface struct {
	Formula string `toml:"formula"`
	// Parameters has a value for each letter of the formula but x and y.
	Parameters map[string]float64 `toml:"parameters"`
	X          Axis               `toml:"x"`
	Y          Axis               `toml:"y"`
	Z          HeightAxis         `toml:"z"`
	Grid       []int              `toml:"grid"`
	// Pattern, counting from 1, is the one whose share of the loss is drawn alone. 0 draws the whole loss.
	Pattern int `toml:"pattern"`
}

// Axis varies one parameter.
type Axis struct {
	Parameter string    `toml:"parameter"`
	Range     []float64 `toml:"range"`
	Label     string    `toml:"label"`
}

// HeightAxis shows the loss.
type HeightAxis struct {
	Range []float64 `toml:"range"`
	Scale string    `toml:"scale"`
	Label string    `toml:"label"`
}

// Path is one run of descent. It starts from the network's own parameters, but for those that it gives.
type Path struct {
	Start []float64          `toml:"start"`
	Set   map[string]float64 `toml:"set"`
	Tuning
	Hidden bool `toml:"hidden"`
}

// Camera is the direction of the opening view, in degrees.
type Camera struct {
	Azimuth   float64 `toml:"azimuth"`
	Elevation float64 `toml:"elevation"`
}

// TopView has x to the right and y upwards, as a map would.
func TopView() Camera { return Camera{Azimuth: 270, Elevation: 90} }

// Picture is how the scene is shown.
type Picture struct {
	Theme string `toml:"theme"`
	// Panel may be empty: the window then shows the panel, and a still does not.
	Panel string `toml:"panel"`
	// Play starts the paths when the window opens, even if the lesson follows them.
	Play    bool   `toml:"play"`
	Colours string `toml:"colours"`
	// Field shows the gradient all over, and Basins where each start ends.
	Field  bool `toml:"field"`
	Basins bool `toml:"basins"`
	// Arrows takes the selected ball's step apart. If it is left out, the descent panel brings them.
	Arrows *bool `toml:"arrows"`
}

// The values of Picture.Theme, Picture.Panel, HeightAxis.Scale and Notation.Numbering.
const (
	ThemeLight       = "light"
	ThemeDark        = "dark"
	PanelNone        = "none"
	PanelCycle       = "cycle"
	PanelDerivation  = "derivation"
	PanelDescent     = "descent"
	ScaleLinear      = "linear"
	ScaleLog         = "log"
	NumberingLayered = "layered"
	NumberingRunning = "running"
)

// HasLesson reports whether the picture's panel is a lesson.
func (p Picture) HasLesson() bool { return p.Panel == PanelCycle || p.Panel == PanelDerivation }

// HasArrows reports whether the selected ball has arrows.
func (p Picture) HasArrows() bool { return *cmp.Or(p.Arrows, new(p.Panel == PanelDescent)) }

// Lesson is what the panel teaches.
type Lesson struct {
	// Scene names a built-in whose cycle the panel replays in place of this one's, with the numbers in Set changed.
	Scene    string             `toml:"scene"`
	Set      map[string]float64 `toml:"set"`
	LossName string             `toml:"loss_name"`
	// Cycle, counting from 1, and Step are where the panel opens. A Cycle of 0 leaves that open.
	Cycle int `toml:"cycle"`
	Step  int `toml:"step"`
	// HoldBack hides each result until it is asked for.
	HoldBack bool `toml:"hold_back"`
}

// Notation is the symbols of a textbook. Any that is empty has its usual letter.
type Notation struct {
	// Numbering is layered, as in a⁽²⁾ and W⁽¹⁾, or runs on through the network, as in a₂ and w₁.
	Numbering  string `toml:"numbering"`
	Input      string `toml:"input"`
	Weight     string `toml:"weight"`
	Bias       string `toml:"bias"`
	Sum        string `toml:"sum"`
	Activation string `toml:"activation"`
	Sigmoid    string `toml:"sigmoid"`
	Target     string `toml:"target"`
	Loss       string `toml:"loss"`
	Rate       string `toml:"rate"`
}
