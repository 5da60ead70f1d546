// Package export writes pictures, grids and paths.
package export

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Replace writes a file whole or not at all: an older one stays until the new one is complete.
func Replace(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), ".errorscape-"+rand.Text())
	err := create(temporary, write)
	if err == nil {
		if err = os.Rename(temporary, path); err != nil {
			_ = os.Remove(temporary) // the first error says more
		}
	}
	return describe(path, err)
}

// Screenshot saves a picture in a folder under a name that no file has yet, and returns its path.
func Screenshot(folder string, taken time.Time, picture image.Image) (path string, err error) {
	stem := filepath.Join(folder, "errorscape-"+taken.Format("20060102-150405"))
	path = stem + ".png"
	for n := 2; ; n++ {
		if err = create(path, PNG(picture)); !errors.Is(err, fs.ErrExist) {
			return path, describe(path, err)
		}
		path = fmt.Sprintf("%s-%d.png", stem, n)
	}
}

// PNG returns a writer of the picture.
func PNG(picture image.Image) func(io.Writer) error {
	return func(w io.Writer) error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture) }
}

// create writes a file that must not exist yet, and removes it again if that fails.
func create(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path) // the first error says more
	}
	return err
}

// describe names the file that the user asked for, in place of a temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
