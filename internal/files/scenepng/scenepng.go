// Package scenepng defines where a PNG keeps the text of its scene, and reads it from there.
package scenepng

import (
	"bufio"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
)

const (
	// Signature starts every PNG.
	Signature = "\x89PNG\r\n\x1a\n"
	// Heading starts the iTXt chunk that holds the scene: a keyword, zlib compression, and no language.
	Heading = "errorscape scene\x00\x01\x00\x00\x00"
)

// Find returns the text of the scene in a PNG, or nil if it has none.
func Find(file *bufio.Reader) (io.Reader, error) {
	_, _ = file.Discard(len(Signature)) // the next read fails too
	for {
		var chunk struct {
			Length uint32
			Kind   [4]byte
		}
		if err := binary.Read(file, binary.BigEndian, &chunk); err != nil {
			return nil, errors.New("the PNG is cut short")
		}
		heading, _ := file.Peek(len(Heading)) // less is no match
		switch kind := string(chunk.Kind[:]); {
		case kind == "IEND":
			return nil, nil
		case kind == "iTXt" && string(heading) == Heading:
			_, _ = file.Discard(len(heading)) // which has been peeked at
			return zlib.NewReader(file)
		}
		_, _ = file.Discard(int(chunk.Length) + 4) // the next read fails too
	}
}
