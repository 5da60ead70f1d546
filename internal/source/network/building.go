package network

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// HasOwnWeights implements [kind.Buildable].
func (d *Definition) HasOwnWeights() bool { return true }

// SharesActivation implements [kind.Buildable].
func (d *Definition) SharesActivation() bool { return false }

// Reshaped keeps each weight that the new network has a place for, and draws the others from the seed.
func (d *Definition) Reshaped(r kind.Reshaping) (scene.Scene, error) {
	if err := cmp.Or(r.Check(), checkSize(r.To)); err != nil {
		return d.Scene, err
	}
	s := d.Scene
	x, y := d.Parameters().Plane()
	_, keepsX := r.Moved(x)
	_, keepsY := r.Moved(y)
	if !keepsX || !keepsY { // so that the paths' starts become values of parameters, which are kept or dropped
		s = d.WithPlane(x, y)
	}
	s = r.Renamed(s)
	if len(r.To.Layers) != len(r.From.Layers) { // which moves the valleys far
		s.Surface.X.Range, s.Surface.Y.Range = nil, nil
	}

	params, old := drawn(r.To, d.Seed()), d.Network.Params()
	for i, parameter := range r.To.Parameters() {
		if parameter.Input == nn.Bias {
			params[i] = 0
		}
	}
	for i, parameter := range r.From.Parameters() {
		if moved, kept := r.Moved(parameter); kept {
			params[r.To.Index(moved)] = old[i]
		}
	}
	s.Network.Layers = layersOf(r.To, params)
	for l, origin := range r.Origins {
		if origin != kind.NewLayer {
			s.Network.Layers[l].Units = resized(d.Network.Layers[origin].Units, r.To.Layers[l].Units)
		}
	}
	return withBothAxes(s), nil
}

// drawn returns parameters from the uniform distribution of Glorot and Bengio, with two decimals so that they can be
// worked with by hand. A sigmoid is less steep than the others, so its weights are twice as large.
func drawn(network nn.Network, seed uint64) []float64 {
	const stream = 1 << 41 // apart from that of the batches
	random := rand.New(rand.NewPCG(seed, stream))
	params := make([]float64, network.Size())
	for i, parameter := range network.Parameters() {
		layer := network.Layers[parameter.Layer]
		limit := math.Sqrt(6 / float64(network.FanIn(parameter.Layer)+layer.Units))
		if layer.Activation.IsSigmoid() {
			limit *= 2
		}
		hundredths := math.Round(100 * limit * (2*random.Float64() - 1))
		params[i] = cmp.Or(hundredths, 1) / 100 // since a weight of 0 would cut its unit off
	}
	return params
}

// layersOf returns layers that have no names for their units.
func layersOf(network nn.Network, params []float64) (layers []scene.Layer) {
	for l, layer := range network.Layers {
		layers = append(layers, scene.Layer{
			Weights:    network.Weights(params, l),
			Biases:     network.Biases(params, l),
			Activation: layer.Activation.Name,
		})
	}
	return layers
}

// resized returns the names of so many units, or none if the layer had none.
func resized(names []string, units int) []string {
	if len(names) == 0 {
		return nil
	}
	names = slices.Clone(names[:min(len(names), units)])
	for len(names) < units {
		names = append(names, fmt.Sprintf("Unit %d", len(names)+1))
	}
	return names
}

// withBothAxes gives an axis that has no parameter the first that is free, of the usual two and then of all.
func withBothAxes(s scene.Scene) scene.Scene {
	d := &Definition{s}
	x, y := d.defaultPlane()
	axes := [2]*scene.Axis{&s.Surface.X, &s.Surface.Y}
	for i, usual := range [2][]nn.Parameter{{x, y}, {y, x}} {
		isFree := func(p nn.Parameter) bool { return scene.ParameterName(p) != axes[1-i].Parameter }
		if axes[i].Parameter == "" {
			axes[i].Parameter = scene.ParameterName(usual[slices.IndexFunc(usual, isFree)])
		}
	}
	return s
}

// WithActivation implements [kind.Buildable].
func (d *Definition) WithActivation(layer int, activation nn.Activation) (scene.Scene, error) {
	s := d.Scene
	s.Network.Layers = slices.Clone(s.Network.Layers)
	s.Network.Layers[layer].Activation = activation.Name
	return s, checkLoss(s.Network)
}

// WithLoss also drops the names that the scene had for its old loss.
func (d *Definition) WithLoss(loss nn.Loss) (scene.Scene, error) {
	changed := *d
	if loss.Name != d.Network.Loss {
		changed.Network.Loss = loss.Name
		changed.Notation.Loss, changed.Lesson.LossName = "", ""
		changed.Surface.Z.Label = changed.Defaults().HeightLabel
	}
	if loss.SkipsSigmoid {
		return changed.WithActivation(len(d.Network.Layers)-1, nn.Sigmoid())
	}
	return changed.Scene, checkLoss(changed.Network)
}

// WithWeightsFrom leaves the frozen parameters as they are. If that changes the surface, its ranges are left open,
// and a built-in's names for its units go.
func (d *Definition) WithWeightsFrom(seed uint64) scene.Scene {
	s := kind.WithSeed(d.Scene, seed)
	network := d.Network.Architecture()
	params, old := drawn(network, seed), d.Network.Params()
	frozen, _ := d.Frozen() // which is valid
	x, y := d.Parameters().Axes()
	sameSurface := true
	for i := range params {
		if frozen[i] {
			params[i] = old[i]
		}
		sameSurface = sameSurface && (frozen[i] || i == x || i == y)
	}
	s.Network.Layers = layersOf(network, params)
	for l, layer := range d.Network.Layers {
		if sameSurface || d.Quoted == nil {
			s.Network.Layers[l].Units = layer.Units
		}
	}
	s.Surface.X, s.Surface.Y = s.Surface.X.Including(params[x]), s.Surface.Y.Including(params[y])
	if !sameSurface {
		s.Surface.X.Range, s.Surface.Y.Range = nil, nil
	}
	return s
}

// Points implements [kind.Points].
func (d *Definition) Points() ([]nn.Pattern, error) { return d.Task().Patterns, nil }

// Labels implements [kind.Points].
func (d *Definition) Labels() (labels [][]float64) {
	outputs := d.Network.Architecture().Outputs()
	for class := range d.Data().Classes {
		label := make([]float64, outputs)
		if outputs == 1 {
			label[0] = float64(class)
		} else {
			label[class] = 1
		}
		labels = append(labels, label)
	}
	return labels
}

// WithPoints implements [kind.Points].
func (d *Definition) WithPoints(points []nn.Pattern) (scene.Scene, error) {
	s := d.Scene
	if len(points) == 0 || len(points) > max(scene.MaxPoints, len(s.Network.Patterns)) {
		return s, fmt.Errorf("a network learns from 1 to %d points that are placed by hand", scene.MaxPoints)
	}
	s.Network.Patterns = nil
	for _, point := range points {
		s.Network.Patterns = append(s.Network.Patterns, scene.Pattern(point))
	}
	return s, check(s.Network)
}
