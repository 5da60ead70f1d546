package tensors

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/nlpodyssey/safetensors"
)

// isSafetensors looks for a header's length in 8 bytes, which no text could be, and then its JSON.
func isSafetensors(start []byte) bool {
	return len(start) > 8 && string(start[4:9]) == "\x00\x00\x00\x00{"
}

func parseSafetensors(file []byte) (map[string]Tensor, error) {
	var named []safetensors.NamedTensorView
	err := guarded(func() error {
		parsed, err := safetensors.Deserialize(file)
		named = parsed.Tensors()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf(
			"this .safetensors file is cut off, damaged or of a type that errorscape lacks (%w)", err)
	}
	spelling := strings.NewReplacer("BOOL", "bool", "BF", "bfloat", "F", "float", "I", "int", "U", "uint")
	all := map[string]Tensor{}
	for _, entry := range named {
		view := entry.TensorView
		if len(view.Shape()) > mostAxes {
			return nil, fmt.Errorf("the tensor %q has more than %d dimensions", entry.Name, mostAxes)
		}
		t := Tensor{
			Type:  spelling.Replace(view.DType().String()),
			data:  func() ([]byte, error) { return view.Data(), nil },
			order: binary.LittleEndian,
		}
		for _, side := range view.Shape() {
			t.Shape = append(t.Shape, int(min(side, math.MaxInt)))
		}
		all[entry.Name] = t
	}
	return all, nil
}
