package tensors

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

const (
	// mostArrays is far more than the directions of the deepest model have.
	mostArrays = 5000
	// mostAxes is NumPy's own limit.
	mostAxes = 64
)

func isNPY(start []byte) bool { return bytes.HasPrefix(start, npy.Magic[:]) }

func parseNPY(file []byte) (map[string]Tensor, error) {
	t, err := readNPY(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file)), nil })
	if err != nil {
		return nil, fmt.Errorf("this .npy file is cut off or damaged (%w)", err)
	}
	return map[string]Tensor{Unnamed: t}, nil
}

func parseNPZ(archive *zip.Reader) (map[string]Tensor, error) {
	if len(archive.File) > mostArrays {
		return nil, fmt.Errorf("it has %d arrays; the limit is %d", len(archive.File), mostArrays)
	}
	all := map[string]Tensor{}
	for _, member := range archive.File {
		name, isArray := strings.CutSuffix(member.Name, ".npy")
		if !isArray {
			return nil, fmt.Errorf("this archive is no .npz file: it holds %q", member.Name)
		}
		t, err := readNPY(member.Open)
		if err != nil {
			return nil, fmt.Errorf("the array %q is damaged (%w)", name, err)
		}
		all[name] = t
	}
	return all, nil
}

// readNPY reads only the header, so that a shape can be refused before it is unpacked.
func readNPY(open func() (io.ReadCloser, error)) (Tensor, error) {
	file, err := open()
	if err != nil {
		return Tensor{}, err
	}
	defer file.Close()
	header, err := readNPYHeader(bufio.NewReader(file))
	if err != nil {
		return Tensor{}, err
	}
	t := ofNumPyType(header.Descr.Type)
	t.Shape = header.Descr.Shape
	t.fortran = header.Descr.Fortran
	t.data = func() ([]byte, error) { return readNPYData(open) }
	return t, nil
}

func readNPYData(open func() (io.ReadCloser, error)) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	_, err = readNPYHeader(buffered)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(buffered)
}

func readNPYHeader(file *bufio.Reader) (header npy.Header, err error) {
	start, err := file.Peek(12)
	if err != nil {
		return header, io.ErrUnexpectedEOF
	}
	// The library allocates whatever length a header of version 2 claims.
	const mostHeaderBytes = 1 << 17
	if start[6] > 1 && binary.LittleEndian.Uint32(start[8:]) > mostHeaderBytes {
		return header, errors.New("its header is too long")
	}
	err = guarded(func() error {
		array, err := npy.NewReader(file)
		if err == nil {
			header = array.Header
		}
		return err
	})
	shape := header.Descr.Shape
	if len(shape) > mostAxes || slices.ContainsFunc(shape, func(side int) bool { return side < 0 }) {
		return header, errors.New("its shape makes no sense")
	}
	return header, err
}

// ofNumPyType is a tensor with the type that a code such as '<f4' stands for.
func ofNumPyType(code string) Tensor {
	t := Tensor{order: binary.LittleEndian}
	if strings.Contains(code, ">") {
		t.order = binary.BigEndian
	}
	code = strings.Trim(code, `'<>|=`)
	letter := strings.TrimRight(code, "0123456789")
	size, _ := strconv.Atoi(code[len(letter):]) // which some codes lack
	size = min(size, MostBytes)
	numbers := map[string]string{"f": "float", "i": "int", "u": "uint", "c": "complex"}
	switch {
	case numbers[letter] != "":
		t.Type = numbers[letter] + strconv.Itoa(8*size)
	case code == "b1":
		t.Type = "bool"
	case code == "V2": // NumPy has no bfloat16 of its own, and saves that of ml_dtypes as two raw bytes.
		t.Type = "bfloat16"
	case letter == "U":
		t.Type, t.characters = "str", size
	case letter == "S":
		t.Type, t.characters = "bytes", size
	case letter == "O":
		t.Type = "object"
	case strings.HasPrefix(code, "["):
		t.Type = "a record"
	default:
		t.Type = code
	}
	return t
}

// ErrObjects is for NumPy's arrays of Python objects, such as a dict or a list of arrays of different shapes.
var ErrObjects = errors.New("it holds pickled Python objects; " +
	"save each array of numbers under its own name, as numpy.savez(FILE, **arrays) does")

// HoldsObjects reports whether an .npy file has the type object, from its header alone.
func HoldsObjects(file io.Reader) bool {
	header, err := readNPYHeader(bufio.NewReader(file))
	return err == nil && ofNumPyType(header.Descr.Type).Type == "object"
}
