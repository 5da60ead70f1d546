package network

import (
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Quantity implements [kind.Numbers].
func (d *Definition) Quantity(name string) (quantity.Quantity, error) {
	return scene.FindQuantity(&d.Scene, name)
}

// WithNumbers implements [kind.Numbers].
func (d *Definition) WithNumbers(changes ...scene.Change) (scene.Scene, error) {
	s := d.Scene
	s.Network.Layers = slices.Clone(s.Network.Layers)
	s.Network.Patterns = slices.Clone(s.Network.Patterns)
	for _, change := range changes {
		q := change.Of
		check := scene.CheckNumber
		pattern := &s.Network.Patterns[q.Pattern]
		switch q.Kind {
		case quantity.Rate:
			check = scene.CheckRate
			s.Training = s.Training.WithRate(nn.GD, kind.OptimizerOf(d, scene.Path{}), change.Value)
		case quantity.Input:
			pattern.Input = replaced(pattern.Input, q.Unit, change.Value)
		case quantity.Target:
			pattern.Target = replaced(pattern.Target, q.Unit, change.Value)
		default:
			s.Network.Layers[q.Layer] = withParameter(s.Network.Layers[q.Layer], q.Parameter, change.Value)
		}
		if err := check(change.Value); err != nil {
			return s, fmt.Errorf("%s: %w", scene.Name(q), err)
		}
	}
	return s, checkLoss(s.Network)
}

func withParameter(layer scene.Layer, p nn.Parameter, value float64) scene.Layer {
	if p.Input == nn.Bias {
		biases := make([]float64, len(layer.Weights))
		copy(biases, layer.Biases)
		biases[p.Unit] = value
		layer.Biases = biases
		return layer
	}
	layer.Weights = slices.Clone(layer.Weights)
	layer.Weights[p.Unit] = replaced(layer.Weights[p.Unit], p.Input, value)
	return layer
}

func replaced(values []float64, index int, value float64) []float64 {
	values = slices.Clone(values)
	values[index] = value
	return values
}

// WithNumbersFor implements [kind.Numbers].
func (d *Definition) WithNumbersFor(path int, changes ...scene.Change) (scene.Scene, error) {
	edited := *d
	exists := path >= 0 && path < len(d.Paths)
	var shared []scene.Change
	for _, change := range changes {
		if change.Of.Kind == quantity.Parameter {
			if err := scene.CheckNumber(change.Value); err != nil {
				return edited.Scene, fmt.Errorf("%s: %w", scene.Name(change.Of), err)
			}
			edited.Surface = edited.surfaceIncluding(change)
		}
		if exists {
			if own, takes := edited.changedPath(edited.Paths[path], change); takes {
				edited.Paths = edited.Paths.With(path, func(p *scene.Path) { *p = own })
				continue
			}
		}
		shared = append(shared, change)
	}
	return edited.WithNumbers(shared...)
}

// axisOf returns 0 for the parameter on x, 1 for that on y, and −1 for any other.
func (d *Definition) axisOf(p nn.Parameter) int {
	x, y := d.Parameters().Plane()
	return slices.Index([]nn.Parameter{x, y}, p)
}

// surfaceIncluding widens the range of a parameter that is on an axis, so that it holds the new value.
func (d *Definition) surfaceIncluding(change scene.Change) scene.Surface {
	surface := d.Surface
	switch d.axisOf(change.Of.Parameter) {
	case 0:
		surface.X = surface.X.Including(change.Value)
	case 1:
		surface.Y = surface.Y.Including(change.Value)
	}
	return surface
}

// changedPath makes a change in a path, if that has its own value for the number.
func (d *Definition) changedPath(path scene.Path, change scene.Change) (_ scene.Path, takes bool) {
	switch change.Of.Kind {
	case quantity.Rate:
		hasOwn := path.Rate != nil || kind.OptimizerOf(d, path) != nn.GD
		path.Rate = &change.Value
		return path, hasOwn && scene.CheckRate(change.Value) == nil
	case quantity.Parameter:
		if axis := d.axisOf(change.Of.Parameter); axis >= 0 && path.Start != nil {
			path.Start = replaced(path.Start, axis, change.Value)
			return path, true
		}
		key := d.Parameters().KeyIn(path.Set, change.Of.Parameter)
		_, hasOwn := path.Set[key]
		path.Set = scene.WithEntry(path.Set, key, change.Value)
		return path, hasOwn
	}
	return path, false
}

// Balanced implements [kind.Numbers]. Under cross-entropy, a pattern's other targets share what is left of 1.
func (d *Definition) Balanced(change scene.Change) []scene.Change {
	loss, _ := scene.LossNamed(d.Network.Loss) // which is valid
	if change.Of.Kind != quantity.Target || !loss.Softmax {
		return []scene.Change{change}
	}
	targets := d.Network.Patterns[change.Of.Pattern].Target
	rest := 0.0
	for unit, target := range targets {
		if unit != change.Of.Unit {
			rest += target
		}
	}
	pass := quantity.Pass{Pattern: change.Of.Pattern}
	changes := make([]scene.Change, len(targets))
	for unit, target := range targets {
		share := 1 / float64(len(targets)-1)
		if rest > 0 {
			share = target / rest
		}
		changes[unit] = scene.Change{Of: pass.End(quantity.Target, unit), Value: share * (1 - change.Value)}
	}
	changes[change.Of.Unit] = change
	return changes
}
