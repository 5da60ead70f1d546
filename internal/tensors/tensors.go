// Package tensors reads named arrays from the files of NumPy and safetensors. It runs nothing that is in them.
package tensors

import (
	"bytes"
	"errors"
)

// MostBytes is the limit on a file, and on all that is packed in it.
const MostBytes = 200 << 20

// Unnamed is the name of the array in a file that holds only that, such as an .npy.
const Unnamed = ""

// Recognises reports whether a file is one for [Parse], from its first 16 bytes. It takes any zip archive for one.
func Recognises(start []byte) bool {
	return isZip(start) || isNPY(start) || isSafetensors(start)
}

// Parse tells the kinds of file apart by what they hold. The tensors keep the file, and decode it on demand.
func Parse(file []byte) (map[string]Tensor, error) {
	switch {
	case isZip(file):
		return parseNPZ(file)
	case isNPY(file):
		return parseNPY(file)
	case isSafetensors(file):
		return parseSafetensors(file)
	case bytes.HasPrefix(file, []byte("\x89HDF")):
		return nil, ErrHDF5
	case bytes.HasPrefix(file, []byte{0x80}):
		return nil, ErrPickle
	}
	return nil, errors.New("this is neither a .safetensors nor an .npz file")
}

// These are the files that have to be converted.
var (
	ErrHDF5   = errors.New("errorscape cannot read HDF5")
	ErrPickle = errors.New("errorscape does not read PyTorch's own files, which may run code")
)

func isZip(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("PK\x05\x06"))
}

// guarded turns the panic with which the libraries meet some damaged files into an error.
func guarded(parse func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its header makes no sense")
		}
	}()
	return parse()
}
