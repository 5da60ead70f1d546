// Package scene declares the plain data from which every picture and number is made, checks it, and reads and
// edits the TOML that holds it. It opens no file and computes no height: package loaded does the rest.
package scene

// Format is the version of the scene file format.
const Format = 1

// Scene mirrors a scene file. Copies share their slices, maps and pointers, so an edit must replace those and
// never write through them.
type Scene struct {
	Format      int    `toml:"format"`
	Title       string `toml:"title,omitempty"`
	Description string `toml:"description,omitempty"`
	// Heading names the scene's plot among others. Without it the title does, unless that is the whole figure's.
	Heading  string   `toml:"heading,omitempty"`
	Split    Split    `toml:"split,omitempty"`
	Network  Network  `toml:"network,omitempty"`
	Model    Model    `toml:"model,omitempty"`
	Table    Table    `toml:"table,omitempty"`
	Penalty  Penalty  `toml:"penalty,omitempty"`
	Training Training `toml:"training"`
	Surface  Surface  `toml:"surface,omitempty"`
	Paths    Paths    `toml:"path"`
	Camera   Camera   `toml:"camera"`
	Picture  Picture  `toml:"picture,omitempty"`
	Lesson   Lesson   `toml:"lesson,omitempty"`
	Notation Notation `toml:"notation,omitempty"`
	Tour     []Stop   `toml:"tour,omitempty"`

	// BuiltIn names the built-in scene that a file quotes. Loading empties it and sets Quoted instead.
	BuiltIn string     `toml:"built_in,omitempty"`
	Quoted  *Quotation `toml:"-" json:"-"`
	// Fingerprints identifies the files that a PNG was drawn from. Reading them empties it.
	Fingerprints Fingerprints `toml:"fingerprints,omitempty"`
}

// Table settles how to read a text file of data or of a grid, where the file itself is ambiguous.
type Table struct {
	Decimal string `toml:"decimal,omitempty"`
	Header  string `toml:"header,omitempty"`
}

// The values of [Table].
const (
	DecimalPoint = "point"
	DecimalComma = "comma"
	HeaderYes    = "yes"
	HeaderNo     = "no"
)

// Tuning is an optimizer and its [Hyperparameters], any of which may be left out.
type Tuning struct {
	Optimizer   string   `toml:"optimizer,omitempty"`
	Rate        *float64 `toml:"rate,omitempty"`
	Momentum    *float64 `toml:"momentum,omitempty"`
	Dampening   *float64 `toml:"dampening,omitempty"`
	RateDecay   *float64 `toml:"lr_decay,omitempty"`
	Accumulator *float64 `toml:"initial_accumulator,omitempty"`
	Alpha       *float64 `toml:"alpha,omitempty"`
	Beta1       *float64 `toml:"beta1,omitempty"`
	Beta2       *float64 `toml:"beta2,omitempty"`
	Epsilon     *float64 `toml:"eps,omitempty"`
	WeightDecay *float64 `toml:"weight_decay,omitempty"`
	Schedule    string   `toml:"schedule,omitempty"`
	StepSize    *float64 `toml:"step_size,omitempty"`
	Gamma       *float64 `toml:"gamma,omitempty"`
	Warmup      *float64 `toml:"warmup,omitempty"`
	Batch       *float64 `toml:"batch,omitempty"`
	Shuffle     *bool    `toml:"shuffle,omitempty"`
	Noise       *float64 `toml:"noise,omitempty"`
	Seed        *float64 `toml:"seed,omitempty"`
}

// Surface is a formula, a file that holds a grid, or else a network's loss over a plane through its parameters.
type Surface struct {
	Formula string `toml:"formula,omitempty"`
	// Curve says that the formula is drawn as a function of one variable.
	Curve bool   `toml:"curve,omitempty"`
	File  string `toml:"file,omitempty"`
	// Height names one of the file's metrics. It is empty for the first.
	Height string `toml:"height,omitempty"`
	// Parameters has a value for each variable of the formula that is no axis.
	Parameters map[string]float64 `toml:"parameters,omitempty,inline"`
	X          Axis               `toml:"x,omitempty,inline"`
	Y          Axis               `toml:"y,omitempty,inline"`
	Z          HeightAxis         `toml:"z,omitempty,inline"`
	Grid       []int              `toml:"grid,omitempty"`
	// Aspect says whether x and y have one scale. An empty one stands for AspectAuto.
	Aspect string `toml:"aspect,omitempty"`
	// Pattern, counting from 1, is the one whose share of the loss is drawn alone. 0 draws the whole loss.
	Pattern int `toml:"pattern,omitempty"`
	// Backend is empty, or BackendCPU for heights in float64. No scene names a shader, since that depends on the
	// machine.
	Backend string `toml:"backend,omitempty"`
}

// Axis varies one parameter.
type Axis struct {
	Parameter string    `toml:"parameter,omitempty"`
	Range     []float64 `toml:"range,omitempty"`
	Label     string    `toml:"label,omitempty"`
}

// HeightAxis shows the loss.
type HeightAxis struct {
	Range []float64 `toml:"range,omitempty"`
	// Scale is empty where a model or a stored grid leaves it to suit the surface.
	Scale string `toml:"scale,omitempty"`
	Label string `toml:"label,omitempty"`
}

// The values of Surface.Aspect, Surface.Backend, HeightAxis.Scale and Notation.Numbering.
const (
	AspectAuto       = "auto"
	AspectEqual      = "equal"
	AspectSquare     = "square"
	BackendCPU       = "cpu"
	ScaleLinear      = "linear"
	ScaleLog         = "log"
	NumberingLayered = "layered"
	NumberingRunning = "running"
)

// Lesson is what the panel teaches.
type Lesson struct {
	// Scene names a built-in whose cycle the panel replays (the guest), with the numbers in Set changed.
	Scene    string             `toml:"scene,omitempty"`
	Set      map[string]float64 `toml:"set,omitempty,inline"`
	LossName string             `toml:"loss_name,omitempty"`
	// Variant tells an exercise's handouts from those of the same exercise with other numbers.
	Variant string `toml:"variant,omitempty"`
	// Cycle, counting from 1, and Step are where the panel opens. A Cycle of 0 leaves that open.
	Cycle int `toml:"cycle,omitempty"`
	Step  int `toml:"step,omitempty"`
	// HoldBack hides each result until it is asked for, and Revealed says that this step's has been.
	HoldBack bool `toml:"hold_back,omitempty"`
	Revealed bool `toml:"revealed,omitempty"`
}

// Held reports whether the result of the step at which the panel opens is hidden.
func (l Lesson) Held() bool { return l.HoldBack && !l.Revealed }

// Notation is the symbols of a textbook. Any that is empty has its usual letter.
type Notation struct {
	// Numbering is layered, as in a⁽²⁾ and W⁽¹⁾, or runs on through the network, as in a₂ and w₁.
	Numbering  string `toml:"numbering,omitempty"`
	Input      string `toml:"input,omitempty"`
	Weight     string `toml:"weight,omitempty"`
	Bias       string `toml:"bias,omitempty"`
	Sum        string `toml:"sum,omitempty"`
	Activation string `toml:"activation,omitempty"`
	Sigmoid    string `toml:"sigmoid,omitempty"`
	Target     string `toml:"target,omitempty"`
	Loss       string `toml:"loss,omitempty"`
	Rate       string `toml:"rate,omitempty"`
}
