package scene

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"
)

// MostFixed is the most parameters of a model whose plane a scene file has room for.
const MostFixed = 100_000

// FixedPlane records the plane through a model's weights, once the runs that chose it have left the scene.
type FixedPlane struct {
	// Centre is the model's own weights. X and Y are empty unless they are principal components.
	Centre Vector `toml:"centre,omitempty"`
	X      Vector `toml:"x,omitempty"`
	Y      Vector `toml:"y,omitempty"`
	// Steps is how many it took to train those weights, if they were trained here.
	Steps int `toml:"steps,omitempty"`
	// ExplainedX and ExplainedY are the shares of the runs' variance along them. Straight says that Y is at random.
	ExplainedX float64 `toml:"explained_x,omitempty"`
	ExplainedY float64 `toml:"explained_y,omitempty"`
	Straight   bool    `toml:"straight,omitempty"`
}

// Vector is a value for each parameter, as little-endian float64s in base 64.
type Vector string

// NewVector packs some values.
func NewVector(values []float64) Vector {
	packed, _ := binary.Append(nil, binary.LittleEndian, values) // which it can encode
	return Vector(base64.StdEncoding.EncodeToString(packed))
}

// Values unpacks the vector. It returns nil unless all of it is finite numbers.
func (v Vector) Values() []float64 {
	packed, err := base64.StdEncoding.DecodeString(string(v))
	values := make([]float64, len(packed)/8)
	_, _ = binary.Decode(packed, binary.LittleEndian, values) // for which there are bytes enough
	if err != nil || slices.ContainsFunc(values, func(value float64) bool { return !finite(value) }) {
		return nil
	}
	return values
}

// Check accepts a plane that is whole, or none.
func (p FixedPlane) Check() error {
	size := len(p.Centre.Values())
	directed := len(p.X.Values()) == size && len(p.Y.Values()) == size
	if p != (FixedPlane{}) && (size == 0 || !directed && p.X+p.Y != "") {
		return errors.New("this is damaged; remove it, and the paths will choose the plane")
	}
	return cmp.Or(checkWhole(float64(p.Steps)), checkSize(p.ExplainedX), checkSize(p.ExplainedY))
}
