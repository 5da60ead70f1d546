package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"errorscape/internal/tensors"
)

// foreign knows the files that have to be converted by their names, since they may be far too large to read.
func foreign(path string) error {
	switch {
	case hasEnding(path, ".h5", ".hdf5"):
		return tensors.ErrHDF5
	case hasEnding(path, ".pt", ".pth", ".ckpt"):
		return tensors.ErrPickle
	}
	return nil
}

// conversion is the commands that make a file readable, if that is what an error calls for.
func conversion(path string, err error) string {
	path = shown(path)
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	commands := func(script, converted, then string) string {
		return fmt.Sprintf(":\n  errorscape script %[1]s > %[1]s.py && python %[1]s.py %s %s\n  errorscape "+then, script, forShell(path), forShell(converted), forShell(converted))
	}
	if hasEnding(path, ".npz") {
		stem += "-converted"
	}
	switch {
	case errors.Is(err, tensors.ErrHDF5):
		return ". If it is a surface from loss-landscape, convert it" + commands("convert_h5", stem+".npz", "%s")
	case errors.Is(err, tensors.ErrPickle):
		return ". Convert it, and then name your data and its activation" + commands("convert_pt", stem+".npz", "--model %s --data DATA.csv --activation relu")
	}
	return ""
}

// forShell quotes a name, so that it stays one when it is pasted.
func forShell(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if regexp.MustCompile(`^[\w./+-]+$`).MatchString(name) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
