// Command compact copies a WebAssembly module so that it compresses better. It joins the data into one segment: Go's
// linker cuts that into 100,000 to leave the zeros out, which costs gzip more than the zeros do. It also blanks the
// tables of source lines.
package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"os"
	"slices"
)

func main() {
	module, err := io.ReadAll(os.Stdin)
	if err == nil {
		_, err = os.Stdout.Write(compact(module))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// The numbers of the WebAssembly specification.
const (
	headerSize         = 8
	dataSection        = 11
	i32Const, endOfRun = 0x41, 0x0b
)

// compact takes a module as Go's linker writes it, whose segments are active and at constant offsets.
func compact(module []byte) []byte {
	rest := bytes.NewBuffer(module)
	compacted := slices.Clone(rest.Next(headerSize))
	for rest.Len() > 0 {
		kind := rest.Next(1)[0]
		section := rest.Next(number(rest))
		if kind == dataSection {
			section = joined(bytes.NewBuffer(section))
		}
		compacted = append(withLength(append(compacted, kind), section), section...)
	}
	return compacted
}

func joined(section *bytes.Buffer) []byte {
	var memory []byte
	for range number(section) {
		if !bytes.Equal(section.Next(2), []byte{0, i32Const}) {
			log.Fatal("a segment of the data has no constant offset")
		}
		offset := number(section)
		section.Next(1) // endOfRun
		data := section.Next(number(section))
		memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
		copy(memory[offset:], data)
	}
	blankLines(memory)
	return append(withLength([]byte{1, 0, i32Const, 0, endOfRun}, memory), memory...)
}

// number reads an LEB128 that is not negative.
func number(from *bytes.Buffer) int {
	value, err := binary.ReadUvarint(from)
	if err != nil {
		log.Fatal(err)
	}
	return int(value)
}

func withLength(to, of []byte) []byte { return binary.AppendUvarint(to, uint64(len(of))) }
