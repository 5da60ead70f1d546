package tensors_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"errorscape/internal/files/tensors"
)

func read(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func parse(t *testing.T, file []byte) map[string]tensors.Tensor {
	t.Helper()
	if !tensors.Recognises(file[:16]) {
		t.Errorf("%q is not recognised", file[:16])
	}
	arrays, err := tensors.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return arrays
}

func checkValues(t *testing.T, name string, tensor tensors.Tensor, want ...float64) {
	t.Helper()
	got, err := tensor.Values()
	if err != nil || !slices.Equal(got, want) || !tensor.IsNumeric() || tensor.Count() != len(want) {
		t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
	}
}

func upTo(end int) (numbers []float64) {
	for i := range end {
		numbers = append(numbers, float64(i))
	}
	return numbers
}

func TestEveryNumberTypeOfNumPyInEitherByteOrder(t *testing.T) {
	arrays := parse(t, read(t, "arrays.npz"))
	checkValues(t, "bool", arrays["bool"], 1, 0, 1)
	for _, order := range []string{"little", "big"} {
		for _, code := range []string{"i1", "i2", "i4", "i8", "f2", "f4", "f8"} {
			name := "signed " + order + " " + code
			checkValues(t, name, arrays[name], -100, 0, 7)
		}
		for _, size := range []int{1, 2, 4, 8} {
			name := fmt.Sprintf("unsigned %s %d", order, size)
			checkValues(t, name, arrays[name], math.Ldexp(1, 8*size-1), 0, 7)
		}
	}
	for _, name := range []string{"complex", "word"} {
		_, err := arrays[name].Values()
		if err == nil || arrays[name].IsNumeric() {
			t.Errorf("%s is read as real numbers", name)
		}
	}
}

func TestEveryWholeNumberTypeOfSafetensors(t *testing.T) {
	for kind, want := range map[safetensors.DType]float64{
		safetensors.BOOL: 1,
		safetensors.I8:   -1, safetensors.I16: -1, safetensors.I32: -1, safetensors.I64: -1,
		safetensors.U8: math.MaxUint8, safetensors.U16: math.MaxUint16,
		safetensors.U32: math.MaxUint32, safetensors.U64: math.MaxUint64,
	} {
		view, err := safetensors.NewTensorView(kind, []uint64{1}, slices.Repeat([]byte{0xff}, int(kind.Size())))
		if err != nil {
			t.Fatal(err)
		}
		file, err := safetensors.Serialize(map[string]safetensors.TensorView{"ones": view}, nil)
		if err != nil {
			t.Fatal(err)
		}
		checkValues(t, kind.String(), parse(t, file)["ones"], want)
	}
}

func TestValuesAreInCOrderInAnyNumberOfDimensions(t *testing.T) {
	arrays := parse(t, read(t, "arrays.npz"))
	checkValues(t, "c", arrays["c"], upTo(24)...)
	checkValues(t, "fortran", arrays["fortran"], upTo(24)...)
	checkValues(t, "scalar", arrays["scalar"], 2.5)
	checkValues(t, "empty", arrays["empty"])
	checkValues(t, "lone.npy", parse(t, read(t, "lone.npy"))[tensors.Unnamed], upTo(24)...)
}

func TestTextLosesItsPadding(t *testing.T) {
	arrays := parse(t, read(t, "arrays.npz"))
	for name, want := range map[string][]string{
		"str little":   {"w₁", "", "loss"},
		"str big":      {"w₁", "", "loss"},
		"bytes":        {"cat", "horse"},
		"word":         {"accuracy"},
		"no word":      {""},
		"fortran text": {"a", "b", "c", "d"},
	} {
		got, err := arrays[name].Strings()
		if err != nil || !slices.Equal(got, want) || !arrays[name].IsText() {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestCountSaturates(t *testing.T) {
	huge := tensors.Tensor{Shape: []int{1 << 30, 1 << 30, 1 << 30}}
	if huge.Count() != math.MaxInt {
		t.Errorf("got %d", huge.Count())
	}
}

func TestTextIsNotRecognised(t *testing.T) {
	for _, start := range []string{"", "x,y,loss\n0,0,1\n", "model = { data =", "PK,name\n1,a\n"} {
		if tensors.Recognises([]byte(start)) {
			t.Errorf("%q is recognised", start)
		}
	}
}
