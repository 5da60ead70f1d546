// Package datafile reads a user's file of numbers, as a table or as arrays, and takes its fingerprint. Its errors
// name the file as the user would, and say how to convert one that is in another format.
package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
)

// Numbers is what a file holds: a table, or else arrays.
type Numbers struct {
	Table  *table.Table
	Arrays map[string]tensors.Tensor
	// Fingerprint is set even with an error, if the file could be read but not understood.
	Fingerprint string
}

// ReadNumbers reads a text table or a file of arrays, whichever is at a path.
func ReadNumbers(path string, options table.Options) (Numbers, error) {
	const maxTextBytes = 2 << 30
	if err := cmp.Or(Foreign(path), CheckRegular(path, maxTextBytes)); err != nil {
		return Numbers{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Numbers{}, err
	}
	defer file.Close()
	start := make([]byte, 16)
	size, _ := file.ReadAt(start, 0) // a shorter file is no array, and any other error comes again
	if !IsTensors(path) && !tensors.Recognises(start[:size]) {
		text := newFingerprinter(file)
		cells, tableErr := table.Read(text, options)
		fingerprint, err := text.finish()
		return Numbers{Table: cells, Fingerprint: fingerprint}, cmp.Or(tableErr, err)
	}
	if options.Decimal != "" || options.Header != "" {
		return Numbers{}, errors.New("--decimal and --header are for text, and this holds arrays")
	}
	return ReadArrays(path)
}

// ReadArrays reads a NumPy, safetensors or PyTorch file.
func ReadArrays(path string) (Numbers, error) {
	if err := Foreign(path); err != nil {
		return Numbers{}, err
	}
	content, err := ReadWhole(path, tensors.MostBytes)
	if err != nil {
		return Numbers{}, err
	}
	return ParseArrays(content)
}

// ParseArrays is [ReadArrays] for a file's content.
func ParseArrays(content []byte) (Numbers, error) {
	fingerprint := fingerprintOf(content)
	arrays, err := tensors.Parse(content)
	return Numbers{Arrays: arrays, Fingerprint: fingerprint}, err
}

// ReadWhole reads an ordinary file of at most so many bytes.
func ReadWhole(path string, maxBytes int64) ([]byte, error) {
	if err := CheckRegular(path, maxBytes); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// CheckRegular refuses a file that is too large. It also refuses a pipe or a device, which could block, and which
// could not be read twice.
func CheckRegular(path string, maxBytes int64) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("this is not an ordinary file")
	case info.Size() > maxBytes:
		return fmt.Errorf("this is larger than the limit of %d MB", maxBytes>>20)
	}
	return nil
}
