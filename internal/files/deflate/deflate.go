//go:build !js

package deflate

import (
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
)

// Writer writes DEFLATE with no header.
type Writer = flate.Writer

// NewWriter takes a level from 1 to 9.
func NewWriter(w io.Writer, level int) (*Writer, error) { return flate.NewWriter(w, level) }

// NewZlibWriter takes a level from 1 to 9.
func NewZlibWriter(w io.Writer, level int) (io.WriteCloser, error) {
	return zlib.NewWriterLevel(w, level)
}
