package scene

import (
	"fmt"

	"errorscape/nn"
)

// Knob is a hyperparameter.
//
// Deprecated: use Hyperparameter.
type Knob = Hyperparameter

// Knobs lists every hyperparameter.
//
// Deprecated: use Hyperparameters.
func Knobs() []Hyperparameter { return Hyperparameters() }

// Deprecated: use Apply.
func (h Hyperparameter) set(d *nn.Descent, value float64) { h.Apply(d, value) }

// CheckUse refuses a hyperparameter that would do nothing to any of these paths.
func (s Scene) CheckUse(h Hyperparameter, paths ...Path) error {
	if h.Key == BatchKey && s.HasFunction() {
		return fmt.Errorf("%s has no patterns to make a %s of", s.Kind(), h.Key)
	}
	var optimizers []nn.Optimizer
	for _, path := range paths {
		optimizers = append(optimizers, s.optimizerOf(path))
	}
	return h.CheckFits(optimizers...)
}
