package tensors

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/x448/float16"
)

// IsNumeric reports whether [Tensor.Values] reads the tensor's type: a float, an integer or bool.
func (t Tensor) IsNumeric() bool {
	size, _ := decoder(t.Type, t.order)
	return size > 0
}

// IsFloat reports whether the tensor's type is one for weights.
func (t Tensor) IsFloat() bool { return t.IsNumeric() && strings.Contains(t.Type, "float") }

// Values is the tensor's numbers in C order, where the last index varies fastest. A bool is 0 or 1.
// Each takes 8 bytes, so check [Tensor.Count] first.
func (t Tensor) Values() ([]float64, error) {
	if t.Type == "object" {
		return nil, ErrObjects
	}
	size, decode := decoder(t.Type, t.order)
	if decode == nil {
		return nil, fmt.Errorf("its type is %s; expected integers or floats of up to 64 bits", t.Type)
	}
	elements, err := t.elements(size)
	if err != nil {
		return nil, err
	}
	values := make([]float64, 0, t.Count())
	for element := range elements {
		values = append(values, decode(element))
	}
	return values, nil
}

// decoder gives the size of a number in bytes and how to read one, or 0 and nil for any other type.
func decoder(kind string, order binary.ByteOrder) (size int, decode func([]byte) float64) {
	switch kind {
	case "bool":
		return 1, func(b []byte) float64 { return float64(min(b[0], 1)) }
	case "uint8":
		return 1, func(b []byte) float64 { return float64(b[0]) }
	case "uint16":
		return 2, func(b []byte) float64 { return float64(order.Uint16(b)) }
	case "uint32":
		return 4, func(b []byte) float64 { return float64(order.Uint32(b)) }
	case "uint64":
		return 8, func(b []byte) float64 { return float64(order.Uint64(b)) }
	case "int8":
		return 1, func(b []byte) float64 { return float64(int8(b[0])) }
	case "int16":
		return 2, func(b []byte) float64 { return float64(int16(order.Uint16(b))) }
	case "int32":
		return 4, func(b []byte) float64 { return float64(int32(order.Uint32(b))) }
	case "int64":
		return 8, func(b []byte) float64 { return float64(int64(order.Uint64(b))) }
	case "float16":
		return 2, func(b []byte) float64 { return float64(float16.Frombits(order.Uint16(b)).Float32()) }
	case "bfloat16":
		return 2, func(b []byte) float64 { return float64(math.Float32frombits(uint32(order.Uint16(b)) << 16)) }
	case "float32":
		return 4, func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case "float64":
		return 8, func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	}
	return 0, nil
}
