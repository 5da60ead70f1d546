package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"errorscape/nn"
)

// Parameters resolves the names by which a scene refers to the parameters of a network.
type Parameters struct {
	Network nn.Network
	// running says that parameters are numbered through the network, as w1, w2 and so on.
	running bool
	// x and y are the names on the surface's axes.
	x, y string
}

// ParametersOf returns the names of a network's parameters in a scene.
func ParametersOf(s *Scene, network nn.Network) Parameters {
	return Parameters{
		Network: network,
		running: s.Notation.Numbering == NumberingRunning,
		x:       s.Surface.X.Parameter,
		y:       s.Surface.Y.Parameter,
	}
}

// Find finds W<layer>[<unit>,<input>] or b<layer>[<unit>], counting from 1. With running numbers, w<n> and b<n>
// serve too. Leading indices that can only be 1 may be left out.
func (p Parameters) Find(name string) (nn.Parameter, error) {
	parts, ok := splitName(name)
	isBias := parts.letter == "b"
	if !ok || parts.number == nil || !isBias && parts.letter != "w" {
		return nn.Parameter{}, errNoName(name)
	}
	var parameter nn.Parameter
	if p.running && parts.indices == nil {
		parameter, ok = p.numbered(parts.number[0], isBias)
	} else {
		indices, complete := p.completeIndices(parts.number[0], parts.indices, isBias)
		if !complete {
			return nn.Parameter{}, errNoName(name)
		}
		parameter, ok = p.indexed(parts.number[0], indices)
	}
	if !ok {
		return nn.Parameter{}, fmt.Errorf("the %s network has no parameter %s", Shape(p.Network), name)
	}
	return parameter, nil
}

// FindUnit finds a<layer>[<unit>], counting from 1, and returns that unit's bias. With running numbers, which
// count the inputs too, a<n> serves as well.
func (p Parameters) FindUnit(name string) (nn.Parameter, error) {
	parts, ok := splitName(name)
	if !ok || parts.number == nil || parts.letter != "a" {
		return nn.Parameter{}, fmt.Errorf("%q is no unit's name: write a1[2] for layer 1's second unit", name)
	}
	var bias nn.Parameter
	if p.running && parts.indices == nil {
		bias, ok = p.numbered(parts.number[0]-p.Network.Inputs, true)
	} else if parts.indices, ok = p.completeIndices(parts.number[0], parts.indices, true); ok {
		bias, ok = p.indexed(parts.number[0], parts.indices)
	}
	if !ok {
		return nn.Parameter{}, fmt.Errorf("the %s network has no unit %s; they run from a1[1] to a%d[%d]",
			Shape(p.Network), name, len(p.Network.Layers), p.Network.Outputs())
	}
	return bias, nil
}

// UnitName spells the unit of a parameter as files and flags do.
func UnitName(p nn.Parameter) string { return fmt.Sprintf("a%d[%d]", p.Layer+1, p.Unit+1) }

func errNoName(name string) error {
	return fmt.Errorf("%q is no parameter's name: write W1[2,3] for layer 1's weight into unit 2 from input 3, "+
		"or b1[2] for that unit's bias", name)
}

// numbered finds a weight or a bias by its running number.
func (p Parameters) numbered(number int, isBias bool) (_ nn.Parameter, found bool) {
	isOther := func(other nn.Parameter) bool { return (other.Input == nn.Bias) != isBias }
	candidates := slices.DeleteFunc(p.Network.Parameters(), isOther)
	if !within(number, len(candidates)) {
		return nn.Parameter{}, false
	}
	return candidates[number], true
}

// completeIndices puts back the leading indices that can only be 0.
func (p Parameters) completeIndices(layer int, indices []int, isBias bool) (_ []int, complete bool) {
	want := 2
	if isBias {
		want = 1
	}
	if within(layer, len(p.Network.Layers)) {
		for _, choices := range []int{p.Network.Layers[layer].Units, p.Network.FanIn(layer)} {
			if choices > 1 || len(indices) >= want {
				break
			}
			indices = slices.Insert(indices, 0, 0)
		}
	}
	return indices, len(indices) == want
}

// indexed finds a weight by its unit and input, or a bias by its unit alone.
func (p Parameters) indexed(layer int, indices []int) (_ nn.Parameter, found bool) {
	if !within(layer, len(p.Network.Layers)) || !within(indices[0], p.Network.Layers[layer].Units) {
		return nn.Parameter{}, false
	}
	if len(indices) == 1 {
		return nn.Parameter{Layer: layer, Unit: indices[0], Input: nn.Bias}, true
	}
	return nn.Parameter{Layer: layer, Unit: indices[0], Input: indices[1]}, within(indices[1], p.Network.FanIn(layer))
}

// KeyIn returns the name under which a table has a parameter, or else its standard name.
func (p Parameters) KeyIn(table map[string]float64, parameter nn.Parameter) string {
	for name := range table {
		if found, _ := p.Find(name); found == parameter {
			return name
		}
	}
	return ParameterName(parameter)
}

// Plane returns the two parameters on the axes. They are zero if the axes name none.
func (p Parameters) Plane() (x, y nn.Parameter) {
	x, _ = p.Find(p.x)
	y, _ = p.Find(p.y)
	return x, y
}

// Axes returns the indices of the two parameters on the axes, or 0 and 1 if the axes name none.
func (p Parameters) Axes() (x, y int) {
	if p.x == "" {
		return 0, 1
	}
	first, second := p.Plane()
	return p.Network.Index(first), p.Network.Index(second)
}

// CheckPlane accepts axes that name two different parameters.
func (p Parameters) CheckPlane() error {
	x, xErr := p.Find(p.x)
	y, yErr := p.Find(p.y)
	if err := cmp.Or(At("surface.x.parameter", xErr), At("surface.y.parameter", yErr)); err != nil {
		return err
	}
	if x == y {
		return At("surface", errors.New("x and y vary the same parameter; name two different ones"))
	}
	return nil
}

// Freeze sets the flag of each parameter that Training.Frozen names. The mask has one for every parameter.
func (p Parameters) Freeze(mask []bool, names []string) error {
	for _, name := range names {
		if name == "weights" || name == "biases" {
			for i, parameter := range p.Network.Parameters() {
				mask[i] = mask[i] || (parameter.Input == nn.Bias) == (name == "biases")
			}
			continue
		}
		parameter, err := p.Find(name)
		if err != nil {
			return fmt.Errorf(`%w; "weights" and "biases" freeze all of that kind`, err)
		}
		mask[p.Network.Index(parameter)] = true
	}
	return nil
}

// ParameterName spells a parameter as files and flags do.
func ParameterName(p nn.Parameter) string {
	if p.Input == nn.Bias {
		return fmt.Sprintf("b%d[%d]", p.Layer+1, p.Unit+1)
	}
	return fmt.Sprintf("W%d[%d,%d]", p.Layer+1, p.Unit+1, p.Input+1)
}
