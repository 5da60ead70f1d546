package kind

import (
	"fmt"
	"maps"
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// NewLayer stands for a layer that the old network did not have.
const NewLayer = -1

// Reshaping is a change to a network's hidden layers. A layer keeps its first units, and they their first inputs.
type Reshaping struct {
	From, To nn.Network
	// Origins has, for each layer of To, its index in From or [NewLayer].
	Origins []int
}

func unchanged(network nn.Network) Reshaping {
	r := Reshaping{From: network, To: network}
	r.To.Layers = slices.Clone(network.Layers)
	for l := range network.Layers {
		r.Origins = append(r.Origins, l)
	}
	return r
}

// Resizing gives a hidden layer so many units. With none, the layer goes.
func Resizing(network nn.Network, layer, units int) Reshaping {
	r := unchanged(network)
	r.To.Layers[layer].Units = units
	if units == 0 {
		r.To.Layers = slices.Delete(r.To.Layers, layer, layer+1)
		r.Origins = slices.Delete(r.Origins, layer, layer+1)
	}
	return r
}

// Deepening adds a layer before the last. It is like the hidden layer before it, so the last keeps all its weights.
func Deepening(network nn.Network) Reshaping {
	const mostFirstUnits = 8
	r, last := unchanged(network), len(network.Layers)-1
	added := nn.Layer{Units: min(max(network.Inputs, 2), mostFirstUnits), Activation: nn.Tanh()}
	if last > 0 {
		added = network.Layers[last-1]
	}
	r.To.Layers = slices.Insert(r.To.Layers, last, added)
	r.Origins = slices.Insert(r.Origins, last, NewLayer)
	return r
}

// Check accepts a network within the limits on layers and units.
func (r Reshaping) Check() error {
	if len(r.To.Layers) > scene.MaxLayers {
		return fmt.Errorf("a network may have at most %d layers", scene.MaxLayers)
	}
	if slices.ContainsFunc(r.To.Layers, func(l nn.Layer) bool { return l.Units < 1 || l.Units > scene.MaxUnits }) {
		return fmt.Errorf("a layer may have 1 to %d units", scene.MaxUnits)
	}
	return nil
}

// Moved returns where a parameter of the old network is in the new one, if that has it.
func (r Reshaping) Moved(p nn.Parameter) (_ nn.Parameter, kept bool) {
	p.Layer = slices.Index(r.Origins, p.Layer)
	return p, p.Layer >= 0 && p.Unit < r.To.Layers[p.Layer].Units && p.Input < r.To.FanIn(p.Layer)
}

// Renamed has the names in a scene go on meaning the parameters that they did. A name of one that has gone is dropped,
// and an axis that had it is left empty.
func (r Reshaping) Renamed(s scene.Scene) scene.Scene {
	names := scene.ParametersOf(&s, r.From)
	rename := func(name string) string {
		old, err := names.Find(name)
		if err != nil { // as "biases" is
			return name
		}
		if moved, kept := r.Moved(old); kept {
			return scene.ParameterName(moved)
		}
		return ""
	}
	for _, axis := range []*scene.Axis{&s.Surface.X, &s.Surface.Y} {
		renamed := rename(axis.Parameter)
		if renamed == "" && axis.Parameter != "" {
			*axis = scene.Axis{}
		}
		axis.Parameter = renamed
	}
	var frozen []string
	for _, name := range s.Training.Frozen {
		if renamed := rename(name); renamed != "" {
			frozen = append(frozen, renamed)
		}
	}
	s.Training.Frozen = frozen
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
		var set map[string]float64
		for name, value := range p.Set {
			if renamed := rename(name); renamed != "" {
				set = scene.WithEntry(set, renamed, value)
			}
		}
		p.Set = set
	})
	inView := func(view *scene.View) {
		view.Chain = rename(view.Chain)
		view.Unit = r.renamedUnit(names, view.Unit)
	}
	inView(&s.Picture.View)
	s.Tour = slices.Clone(s.Tour)
	for i := range s.Tour {
		inView(&s.Tour[i].View)
	}
	return s
}

// renamedUnit returns nothing for a unit that has gone.
func (r Reshaping) renamedUnit(names scene.Parameters, name string) string {
	bias, err := names.FindUnit(name)
	if moved, kept := r.Moved(bias); err == nil && kept {
		return scene.UnitName(moved)
	}
	return ""
}

// WithSeed sets the seed of all of a scene's paths. Unless one of them starts from the network's own weights, the
// first does so from now on, with any that start where it does.
func WithSeed(s scene.Scene, seed uint64) scene.Scene {
	s.Training.Seed = new(float64(seed))
	trained := s.Paths.Trained()
	isOwn := func(p scene.Path) bool { return p.Start == nil && len(p.Set) == 0 }
	freed := len(trained) > 0 && !slices.ContainsFunc(trained, isOwn)
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
		p.Seed = nil
		if freed && slices.Equal(p.Start, trained[0].Start) && maps.Equal(p.Set, trained[0].Set) {
			p.Start, p.Set = nil, nil
		}
	})
	return s
}
