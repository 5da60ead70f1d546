package tensors

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Tensor is an array of a file.
type Tensor struct {
	Shape []int
	// Type is as NumPy and PyTorch call it, such as float32. Text is str or bytes.
	Type string

	// data unpacks the elements. It waits for a caller, who may refuse the shape first.
	data  func() ([]byte, error)
	order binary.ByteOrder
	// characters is the length of each element of text.
	characters int
	// fortran says that the first index varies fastest.
	fortran bool
}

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

// Count is the number of elements, or math.MaxInt if there are more than that.
func (t Tensor) Count() int {
	if slices.ContainsFunc(t.Shape, func(side int) bool { return side < 1 }) {
		return 0
	}
	count := 1
	for _, side := range t.Shape {
		if count > math.MaxInt/side {
			return math.MaxInt
		}
		count *= side
	}
	return count
}

// elements yields the bytes of each element in C order, where the last index varies fastest.
func (t Tensor) elements(size int) (iter.Seq[[]byte], error) {
	if t.data == nil {
		return nil, errors.New("it has no data")
	}
	data, err := t.data()
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if len(data)%size != 0 || len(data)/size != t.Count() {
		return nil, fmt.Errorf("it is damaged: its shape is %s, and it has %d bytes", Sizes(t.Shape...), len(data))
	}
	if !t.fortran {
		return slices.Chunk(data, size), nil
	}
	return t.strided(data, size, fortranStrides(t.Shape)), nil
}

// strided yields elements that lie strides apart along each axis. All of them must lie within the data.
func (t Tensor) strided(data []byte, size int, strides []int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		index := make([]int, len(t.Shape))
		at := 0
		for range t.Count() {
			if !yield(data[at*size : (at+1)*size]) {
				return
			}
			for axis, side := range slices.Backward(t.Shape) {
				if index[axis] < side-1 {
					index[axis]++
					at += strides[axis]
					break
				}
				at -= index[axis] * strides[axis]
				index[axis] = 0
			}
		}
	}
}

func fortranStrides(shape []int) []int {
	strides := make([]int, len(shape))
	stride := 1
	for axis, side := range shape {
		strides[axis] = stride
		stride *= side
	}
	return strides
}
