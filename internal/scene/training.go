package scene

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"errorscape/nn"
)

// Training says how the paths descend, where they do not say so themselves.
// Once a scene is loaded, its Rate is for its own Optimizer alone.
type Training struct {
	Tuning
	Steps int `toml:"steps"`
	// Rates has the rate of each other optimizer, by name. Any that it lacks is chosen to suit the surface.
	Rates map[string]float64 `toml:"rates,omitempty,inline"`
	// Frozen holds "weights", "biases" or the names of single parameters.
	Frozen []string `toml:"frozen,omitempty"`
}

// OptimizerOf returns the optimizer that a path names, or else the one in [training], or else the fallback.
func (t Training) OptimizerOf(path Path, fallback nn.Optimizer) nn.Optimizer {
	name := cmp.Or(path.Optimizer, t.Optimizer)
	for _, o := range nn.Optimizers() {
		if strings.EqualFold(o.String(), name) {
			return o
		}
	}
	return fallback
}

// WithRate sets the rate of an optimizer's paths, unless they have their own. own is the training's own optimizer.
func (t Training) WithRate(o, own nn.Optimizer, rate float64) Training {
	if o == own {
		t.Rate = &rate
	} else {
		t.Rates = WithEntry(t.Rates, NameOf(o), rate)
	}
	return t
}

// WithEntry returns a copy of a table with one entry set.
func WithEntry(table map[string]float64, name string, value float64) map[string]float64 {
	changed := map[string]float64{}
	maps.Copy(changed, table)
	changed[name] = value
	return changed
}

// Using returns the path with another optimizer, and with no hyperparameters of its own but its schedule, its
// batches and its noise.
func (p Path) Using(o nn.Optimizer) Path {
	p.Optimizer = NameOf(o)
	for _, h := range optimizerHyperparameters() {
		h.Put(&p.Tuning, nil)
	}
	return p
}

// Seed returns the seed of a model's first weights and of its random directions.
func (s Scene) Seed() uint64 { return uint64(*cmp.Or(s.Training.Seed, new(0.0))) }

// AllOptimizers stands for a race of optimizers, wherever a path's optimizer is named.
const AllOptimizers = "all"

// NameOf spells an optimizer as files and flags do.
func NameOf(o nn.Optimizer) string { return strings.ToLower(o.String()) }

func namesOf(optimizers []nn.Optimizer) (names []string) {
	for _, o := range optimizers {
		names = append(names, NameOf(o))
	}
	return names
}

// Optimizers finds the optimizer of a name, or those of [AllOptimizers].
func Optimizers(name string) ([]nn.Optimizer, error) {
	name = strings.ToLower(name)
	if name == AllOptimizers {
		return nn.RaceOptimizers(), nil
	}
	all := nn.Optimizers()
	if i := slices.Index(namesOf(all), name); i >= 0 {
		return all[i : i+1], nil
	}
	if name == "sgd" {
		return nil, errors.New("PyTorch's SGD is gd, momentum or nesterov here, and a batch makes it stochastic")
	}
	return nil, CheckChoice(name, append(namesOf(all), AllOptimizers)...)
}

// CheckRates accepts the table of each optimizer's rate.
func (t Training) CheckRates() error {
	for _, name := range slices.Sorted(maps.Keys(t.Rates)) {
		if err := cmp.Or(CheckChoice(name, namesOf(nn.Optimizers())...), CheckRate(t.Rates[name])); err != nil {
			return err
		}
	}
	return nil
}
