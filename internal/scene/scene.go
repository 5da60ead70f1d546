// Package scene is the plain, validated data from which every picture and
// number is made, and the TOML files that hold it.
package scene

// Format is the version of the scene file format.
const Format = 1

// Scene mirrors a scene file. One from [Load] is valid and has every default filled in.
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
}

// Network is a perceptron, its starting parameters and what it should learn.
type Network struct {
	Loss   string   `toml:"loss"`
	Inputs []string `toml:"inputs"`
	// Outcomes names what an output of 0 and of 1 stand for.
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

// Training is how every path descends.
type Training struct {
	Rate  float64 `toml:"rate"`
	Steps int     `toml:"steps"`
	// Frozen holds "weights", "biases" or the names of single parameters.
	Frozen []string `toml:"frozen"`
}

// Surface is the plane through the parameters over which the loss is drawn.
type Surface struct {
	X    Axis       `toml:"x"`
	Y    Axis       `toml:"y"`
	Z    HeightAxis `toml:"z"`
	Grid []int      `toml:"grid"`
}

// Axis varies one parameter.
type Axis struct {
	Parameter string    `toml:"parameter"`
	Range     []float64 `toml:"range"`
	Label     string    `toml:"label"`
}

// HeightAxis shows the loss.
type HeightAxis struct {
	Label string `toml:"label"`
}

// Path is one run of descent.
type Path struct {
	Start []float64 `toml:"start"`
}

// Camera is the direction of the opening view, in degrees.
type Camera struct {
	Azimuth   float64 `toml:"azimuth"`
	Elevation float64 `toml:"elevation"`
}

// Picture is how the scene is shown.
type Picture struct {
	Theme string `toml:"theme"`
	// Panel may be empty: the window then shows the panel, and a still does not.
	Panel string `toml:"panel"`
}

// The values of Picture.Theme and Picture.Panel.
const (
	ThemeLight = "light"
	ThemeDark  = "dark"
	PanelNone  = "none"
	PanelCycle = "cycle"
)

// Lesson is what the panel teaches.
type Lesson struct {
	// Scene names a built-in whose network the panel replays in place of this one.
	Scene    string `toml:"scene"`
	LossName string `toml:"loss_name"`
	// Step is the one that the panel opens on; 0 is the set-up.
	Step int `toml:"step"`
}
