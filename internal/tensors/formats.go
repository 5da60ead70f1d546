package tensors

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/nlpodyssey/safetensors"
)

// guarded turns the panic with which the libraries meet some damaged files into an error.
func guarded(parse func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its header makes no sense")
		}
	}()
	return parse()
}

func parseSafetensors(file []byte) (map[string]Tensor, error) {
	types := map[string]string{"F16": "float16", "BF16": "bfloat16", "F32": "float32", "F64": "float64", "I32": "int32", "I64": "int64"}
	all := map[string]Tensor{}
	if err := guarded(func() error {
		parsed, err := safetensors.Deserialize(file)
		for _, named := range parsed.Tensors() {
			kind := named.TensorView.DType().String()
			t := Tensor{Type: cmp.Or(types[kind], kind), data: func() ([]byte, error) { return named.TensorView.Data(), nil }, order: binary.LittleEndian}
			for _, side := range named.TensorView.Shape() {
				t.Shape = append(t.Shape, int(side))
			}
			all[named.Name] = t
		}
		return err
	}); err != nil {
		return nil, fmt.Errorf("this .safetensors file is cut off, damaged or of a type that errorscape lacks (%w)", err)
	}
	return all, nil
}

// mostArrays is far more than the directions of the deepest model have.
const mostArrays = 5000

func parseNPZ(file []byte) (map[string]Tensor, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, fmt.Errorf("this .npz file is cut off or damaged (%w)", err)
	}
	if slices.ContainsFunc(archive.File, func(member *zip.File) bool { return strings.HasSuffix(member.Name, "data.pkl") }) {
		return nil, ErrPickle
	}
	if len(archive.File) > mostArrays {
		return nil, fmt.Errorf("it has %d arrays; the limit is %d", len(archive.File), mostArrays)
	}
	all, room := map[string]Tensor{}, uint64(MostBytes)
	for _, member := range archive.File {
		name, isArray := strings.CutSuffix(member.Name, ".npy")
		if !isArray {
			return nil, fmt.Errorf("this archive is no .npz file: it holds %q", member.Name)
		}
		if member.UncompressedSize64 > room {
			return nil, fmt.Errorf("its arrays are more than the limit of %d MB", MostBytes>>20)
		}
		room -= member.UncompressedSize64
		if err := guarded(func() (err error) {
			all[name], err = readNPY(member)
			return err
		}); err != nil {
			return nil, fmt.Errorf("the array %q is damaged (%w)", name, err)
		}
	}
	return all, nil
}

func readNPY(member *zip.File) (t Tensor, err error) {
	// Only the header is read now, so that a shape can be refused before it is unpacked.
	read := func(rest func(io.Reader) error) (array *npy.Reader, err error) {
		file, err := member.Open()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if array, err = npy.NewReader(file); err != nil {
			return nil, err
		}
		return array, rest(file)
	}
	array, err := read(func(io.Reader) error { return nil })
	if err != nil {
		return t, err
	}
	header := array.Header.Descr
	// NumPy has no bfloat16 of its own, and saves that of ml_dtypes as two raw bytes.
	types := map[string]string{"f2": "float16", "V2": "bfloat16", "f4": "float32", "f8": "float64", "i4": "int32", "i8": "int64", "O": "object"}
	kind := strings.Trim(header.Type, `'<>|=`)
	t = Tensor{Shape: header.Shape, Type: cmp.Or(types[kind], kind), order: binary.LittleEndian, transposed: header.Fortran}
	if strings.Contains(header.Type, ">") {
		t.order = binary.BigEndian
	}
	t.data = func() (data []byte, err error) {
		_, err = read(func(file io.Reader) (err error) {
			data, err = io.ReadAll(file)
			return err
		})
		return data, err
	}
	return t, nil
}
