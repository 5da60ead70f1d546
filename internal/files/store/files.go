package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Read gives a scene what is in the files that it names, if they have its fingerprints. Any other scene stays as it is.
func Read(s loaded.Scene) (_ loaded.Scene, err error) {
	if !s.Unread() {
		return s, nil
	}
	files := scene.Files{Folder: s.Files.Folder}
	if err := reportMissing(s); err != nil {
		return s, err
	}
	if s.HasModel() {
		err = readModel(s, &files)
	} else {
		err = readGrid(s, &files)
	}
	if err != nil {
		return s, err
	}
	return s.WithFiles(files)
}

// eachFile visits the path of every file that a scene has read.
func eachFile(s loaded.Scene, visit func(path string)) {
	s.Pinned().Renamed(func(path string) string {
		visit(path)
		return path
	})
}

// Names reports whether a scene has read the file at a path.
func Names(s loaded.Scene, path string) (named bool) {
	about, err := os.Stat(path)
	eachFile(s, func(own string) {
		ownAbout, ownErr := os.Stat(own)
		named = named || err == nil && ownErr == nil && os.SameFile(about, ownAbout)
	})
	return named
}

// ErrMissing starts the list of the files that a scene names, and that are not there.
var ErrMissing = errors.New("cannot find")

func reportMissing(s loaded.Scene) error {
	var missing []string
	s.Renamed(func(name string) string {
		if _, err := os.Stat(s.Locate(name)); errors.Is(err, fs.ErrNotExist) && !isPattern(name) {
			missing = append(missing, shown(s.Locate(name)))
		}
		return name
	})
	if missing = slices.Compact(missing); missing == nil {
		return nil
	}
	if most := 5; len(missing) > most {
		missing = append(missing[:most], fmt.Sprintf("and %d more", len(missing)-most))
	}
	return fmt.Errorf("%w %s", ErrMissing, strings.Join(missing, ", "))
}

// Folder is a folder's whole path, with no link in it, so that ".." from there leads where the system says.
func Folder(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, path), err
}

// shown is a path as the user would type it.
func shown(path string) string {
	here, _ := Folder(".") // without which the path stays whole
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

func about(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, is := errors.AsType[*fs.PathError](err); is {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w%s", shown(path), err, conversion(path, err))
}

// checkRegular refuses a pipe or a device, which could keep it waiting, and which could not be read again.
func checkRegular(path string, mostBytes int64) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("this is not an ordinary file")
	case info.Size() > mostBytes:
		return fmt.Errorf("this is larger than the limit of %d MB", mostBytes>>20)
	}
	return nil
}

// ReadWhole reads an ordinary file of at most so many bytes.
func ReadWhole(path string, mostBytes int64) ([]byte, error) {
	if err := checkRegular(path, mostBytes); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// numbers is what a file holds: arrays or a table.
type numbers struct {
	arrays      map[string]tensors.Tensor
	cells       *table.Table
	fingerprint string
}

// readNumbers has the fingerprint even of a file that it cannot make sense of.
func readNumbers(path string, options table.Options) (held numbers, err error) {
	const mostTextBytes = 2 << 30
	err = cmp.Or(foreign(path), checkRegular(path, mostTextBytes))
	if err != nil {
		return held, err
	}
	file, err := os.Open(path)
	if err != nil {
		return held, err
	}
	defer file.Close()
	start := make([]byte, 16)
	size, _ := file.ReadAt(start, 0) // a shorter file is no array, and any other error comes again
	if !IsTensors(path) && !tensors.Recognises(start[:size]) {
		text := newFingerprinter(file)
		cells, tableErr := table.Read(text, options)
		fingerprint, err := text.finish()
		return numbers{cells: cells, fingerprint: fingerprint}, cmp.Or(tableErr, err)
	}
	if options.Decimal != "" || options.Header != "" {
		return held, errors.New("--decimal and --header are for text, and this holds arrays")
	}
	held.arrays, held.fingerprint, err = readTensors(path)
	return held, err
}
