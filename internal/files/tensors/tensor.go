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
	// Holder is Python's way to the dict or list of a checkpoint that holds the tensor, such as ["ema"][0], and Key is
	// its name there. Holder is empty at the top of a file.
	Holder, Key string

	// data unpacks the elements. It waits for a caller, who may refuse the shape first.
	data  func() ([]byte, error)
	order binary.ByteOrder
	// characters is the length of each element of text.
	characters int
	// fortran says that the first index varies fastest.
	fortran bool
	// view is nil unless the data is a PyTorch storage, which other tensors may share.
	view *view
}

// view says where a tensor lies in its storage, in elements. No number in it is negative.
type view struct {
	offset  int
	strides []int
}

// fits reports whether every element of a shape lies within a storage of some length.
func (v view) fits(shape []int, length int) bool {
	room := length - 1 - v.offset
	for axis, side := range shape {
		if room < 0 || side > 1 && v.strides[axis] > room/(side-1) {
			return false
		}
		room -= (side - 1) * v.strides[axis]
	}
	return room >= 0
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
	if t.view != nil {
		if t.Count() > 0 && !t.view.fits(t.Shape, len(data)/size) {
			return nil, errors.New("it is damaged: it reaches beyond its storage")
		}
		return t.strided(data, size, *t.view), nil
	}
	if len(data)%size != 0 || len(data)/size != t.Count() {
		return nil, fmt.Errorf("it is damaged: its shape is %s, and it has %d bytes", Sizes(t.Shape...), len(data))
	}
	if !t.fortran {
		return slices.Chunk(data, size), nil
	}
	return t.strided(data, size, view{strides: fortranStrides(t.Shape)}), nil
}

// strided yields the elements of a view, which must fit the data.
func (t Tensor) strided(data []byte, size int, v view) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		index := make([]int, len(t.Shape))
		at := v.offset
		for range t.Count() {
			if !yield(data[at*size : (at+1)*size]) {
				return
			}
			for axis, side := range slices.Backward(t.Shape) {
				if index[axis] < side-1 {
					index[axis]++
					at += v.strides[axis]
					break
				}
				at -= index[axis] * v.strides[axis]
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

// Squeezed leaves out the sides of length 1, which do not change the order of the elements.
func Squeezed(shape ...int) []int {
	return slices.DeleteFunc(slices.Clone(shape), func(side int) bool { return side == 1 })
}
