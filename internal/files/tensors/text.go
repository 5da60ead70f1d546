package tensors

import (
	"fmt"
	"slices"
	"strings"
)

// IsText reports whether the tensor is one of NumPy's arrays of str or of bytes.
func (t Tensor) IsText() bool { return t.Type == "str" || t.Type == "bytes" }

// Strings is the elements of a text array in C order, without the zeros that pad them. Bytes are taken for UTF-8.
// Each takes at least 16 bytes, so check [Tensor.Count] first.
func (t Tensor) Strings() ([]string, error) {
	if !t.IsText() {
		return nil, fmt.Errorf("its type is %s; expected text", t.Type)
	}
	size := t.characters
	if t.Type == "str" {
		size *= 4
	}
	elements, err := t.elements(max(size, 1))
	if err != nil {
		return nil, err
	}
	texts := make([]string, 0, t.Count())
	for element := range elements {
		texts = append(texts, strings.TrimRight(t.text(element), "\x00"))
	}
	return texts, nil
}

func (t Tensor) text(element []byte) string {
	if t.Type == "bytes" {
		return strings.ToValidUTF8(string(element), "\uFFFD")
	}
	var text strings.Builder
	for character := range slices.Chunk(element, 4) {
		text.WriteRune(rune(t.order.Uint32(character)))
	}
	return text.String()
}
