// Package tensors reads named arrays from .safetensors and .npz files. It runs nothing that is in them.
package tensors

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// MostBytes is the limit on a file, and on all that is packed in it.
const MostBytes = 200 << 20

// Tensor is an array of a file.
type Tensor struct {
	Shape []int
	// Type is as NumPy and PyTorch call it, such as float32.
	Type string

	// data unpacks them, once their shape has been found fit.
	data  func() ([]byte, error)
	order binary.ByteOrder
	// transposed says that the first index varies fastest.
	transposed bool
}

// Parse tells the two kinds of file apart by what they hold.
func Parse(file []byte) (map[string]Tensor, error) {
	switch {
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		return parseNPZ(file)
	case len(file) > 8 && file[8] == '{':
		return parseSafetensors(file)
	case bytes.HasPrefix(file, []byte("\x89HDF")):
		return nil, ErrHDF5
	case bytes.HasPrefix(file, []byte{0x80}):
		return nil, ErrPickle
	case bytes.HasPrefix(file, []byte("\x93NUMPY")):
		return nil, errors.New("this is one array with no name; save named ones with numpy.savez")
	}
	return nil, errors.New("this is neither a .safetensors nor an .npz file")
}

// These are the files that have to be converted.
var (
	ErrHDF5   = errors.New("errorscape cannot read HDF5")
	ErrPickle = errors.New("errorscape does not read PyTorch's own files, which may run code")
)

// Sizes spells a shape, as in 8 × 4.
func Sizes(shape ...int) string {
	if len(shape) == 0 {
		return "a single number"
	}
	sizes := make([]string, len(shape))
	for i, size := range shape {
		sizes[i] = strconv.Itoa(size)
	}
	return strings.Join(sizes, " × ")
}

// IsFloat reports whether the tensor's type is one for weights.
func (t Tensor) IsFloat() bool { return strings.Contains(t.Type, "float") }

// Values is the numbers of a tensor of up to two dimensions, row by row.
func (t Tensor) Values() ([]float64, error) {
	size, read := t.decoder()
	if read == nil {
		return nil, fmt.Errorf("its type is %s; expected float16, bfloat16, float32 or float64", t.Type)
	}
	data, err := t.data()
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	count := float64(size)
	for _, side := range t.Shape {
		count *= float64(max(side, 0))
	}
	if count != float64(len(data)) {
		return nil, fmt.Errorf("it is damaged: its shape is %s, and it has %d bytes", Sizes(t.Shape...), len(data))
	}
	values := make([]float64, len(data)/size)
	for i := range values {
		at := i
		if t.transposed && len(t.Shape) == 2 {
			at = i%t.Shape[1]*t.Shape[0] + i/t.Shape[1]
		}
		values[i] = read(data[at*size:])
	}
	return values, nil
}

func (t Tensor) decoder() (size int, read func([]byte) float64) {
	switch t.Type {
	case "float16":
		return 2, func(b []byte) float64 { return float64(float16.Frombits(t.order.Uint16(b)).Float32()) }
	case "bfloat16":
		return 2, func(b []byte) float64 { return float64(math.Float32frombits(uint32(t.order.Uint16(b)) << 16)) }
	case "float32":
		return 4, func(b []byte) float64 { return float64(math.Float32frombits(t.order.Uint32(b))) }
	case "float64":
		return 8, func(b []byte) float64 { return math.Float64frombits(t.order.Uint64(b)) }
	case "int32":
		return 4, func(b []byte) float64 { return float64(int32(t.order.Uint32(b))) }
	case "int64":
		return 8, func(b []byte) float64 { return float64(int64(t.order.Uint64(b))) }
	}
	return 0, nil
}
