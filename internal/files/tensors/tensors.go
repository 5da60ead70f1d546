// Package tensors reads named arrays from the files of NumPy, safetensors and PyTorch. It runs nothing that is in them.
package tensors

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"runtime"
)

// MostBytes is the limit on a file, and on all that is packed in it.
const MostBytes = 200 << 20

// Unnamed is the name of the array in a file that holds only that, such as an .npy.
const Unnamed = ""

// Recognises reports whether a file is one for [Parse], from its first 16 bytes. It takes any zip archive for one.
func Recognises(start []byte) bool {
	return isZip(start) || isNPY(start) || isSafetensors(start) || isLegacyTorch(start)
}

// Parse tells the kinds of file apart by what they hold. The tensors keep the file, and decode it on demand.
// Those of a PyTorch checkpoint are named by all the keys that lead to them, as in "model.fc1.weight".
func Parse(file []byte) (map[string]Tensor, error) {
	switch {
	case isZip(file):
		return parseArchive(file)
	case onlyNPZ:
		return nil, errors.New("this is no .npz file")
	case isNPY(file):
		return parseNPY(file)
	case isSafetensors(file):
		return parseSafetensors(file)
	case isLegacyTorch(file):
		return parseLegacyTorch(file)
	case len(file) == 0:
		return nil, errors.New("this file is empty")
	}
	return nil, errors.New("this is no file of PyTorch, safetensors or NumPy")
}

// onlyNPZ keeps the other readers out of a web page's player, which has only its own grids to read.
const onlyNPZ = runtime.GOOS == "js"

func parseArchive(file []byte) (map[string]Tensor, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, fmt.Errorf("this file is cut off or damaged (%w)", err)
	}
	room := uint64(MostBytes)
	for _, member := range archive.File {
		if member.UncompressedSize64 > room {
			return nil, fmt.Errorf("its arrays are more than the limit of %d MB", MostBytes>>20)
		}
		room -= member.UncompressedSize64
	}
	folder, isTorch := torchFolder(archive)
	if isTorch && !onlyNPZ {
		return parseTorchArchive(file, archive, folder)
	}
	return parseNPZ(archive)
}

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
