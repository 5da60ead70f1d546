package scene

// Knob is a hyperparameter.
//
// Deprecated: use Hyperparameter.
type Knob = Hyperparameter

// Knobs lists every hyperparameter.
//
// Deprecated: use Hyperparameters.
func Knobs() []Hyperparameter { return Hyperparameters() }
