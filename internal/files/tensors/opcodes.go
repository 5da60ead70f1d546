package tensors

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The limits on a pickle. A tensor takes about 30 opcodes, of which 5 refer back to an earlier value.
const (
	mostOpcodes    = 1_000_000
	mostReferences = 250_000
	// mostOperandBytes is more than a name or a counter takes.
	mostOperandBytes = 200
)

// These are named as in Python's pickletools.
const (
	opBinPersID   = 'Q'
	opFrame       = 0x95
	opGlobal      = 'c'
	opNewObj      = 0x81
	opNewObjEx    = 0x92
	opNone        = 'N'
	opPop         = '0'
	opStackGlobal = 0x93
	opStop        = '.'
	opTuple2      = 0x86
	opUnicode     = 'V'

	// opsReference is BINGET and LONG_BINGET.
	opsReference = "hj"
	// opsBytes is each kind of bytes and bytearray.
	opsBytes = "BC\x8e\x96"
)

// sanitise rewrites the pickle at the start of a file, and returns what follows it.
//
// gopickle allocates any length that a pickle claims, and copies or prints a value as often as the pickle refers to
// it. So every length is checked here first, long values become None, and each class becomes a persistent id of its
// module and name, which keeps gopickle's own classes out of use.
func sanitise(file []byte) (safe, rest []byte, err error) {
	references := 0
	for range mostOpcodes {
		length, err := instructionLength(file)
		if err != nil {
			return nil, nil, err
		}
		opcode := file[0]
		safe = append(safe, rewritten(file[:length])...)
		file = file[length:]
		if strings.IndexByte(opsReference, opcode) >= 0 {
			references++
		}
		if references > mostReferences {
			break
		}
		if opcode == opStop {
			return safe, file, nil
		}
	}
	return nil, nil, errTooManyValues
}

var errTooManyValues = fmt.Errorf(
	"its pickle has more than the limit of %d opcodes or %d references; save the state_dict() alone",
	mostOpcodes, mostReferences)

func rewritten(instruction []byte) []byte {
	opcode := instruction[0]
	switch {
	case len(instruction) > mostOperandBytes, strings.IndexByte(opsBytes, opcode) >= 0:
		return []byte{opNone}
	case opcode == opFrame:
		return nil
	case opcode == opNewObjEx:
		return []byte{opPop, opNewObj}
	case opcode == opStackGlobal:
		return []byte{opTuple2, opBinPersID}
	case opcode == opGlobal:
		lines := bytes.SplitAfter(instruction[1:], []byte("\n"))
		return slices.Concat([]byte{opUnicode}, lines[0], []byte{opUnicode}, lines[1], []byte{opTuple2, opBinPersID})
	case string(instruction) == "\x8a\x00": // a LONG1 of no bytes is 0, at which gopickle panics
		return []byte("K\x00")
	}
	return instruction
}

// instructionLength measures the first opcode with its operand. It knows those that torch.save writes.
func instructionLength(file []byte) (int, error) {
	if len(file) == 0 {
		return 0, io.ErrUnexpectedEOF
	}
	among := func(opcodes string) bool { return strings.IndexByte(opcodes, file[0]) >= 0 }
	switch {
	case among("().01NQR]abdelostu}\x81\x85\x86\x87\x88\x89\x8f\x90\x91\x92\x93\x94"):
		return 1, nil
	case among("Khq\x80"):
		return fixedLength(file, 1)
	case among("M"):
		return fixedLength(file, 2)
	case among("Jjr"):
		return fixedLength(file, 4)
	case among("G\x95"):
		return fixedLength(file, 8)
	case among("CU\x8a\x8c"):
		return countedLength(file, 1)
	case among("BTX\x8b"):
		return countedLength(file, 4)
	case among("\x8d\x8e\x96"):
		return countedLength(file, 8)
	case among("FIL"):
		return linesLength(file, 1)
	case among("c"):
		return linesLength(file, 2)
	}
	return 0, errors.New("its pickle has an unknown opcode")
}

func fixedLength(file []byte, operand uint64) (int, error) {
	if operand >= uint64(len(file)) {
		return 0, io.ErrUnexpectedEOF
	}
	return 1 + int(operand), nil
}

// countedLength is for an operand that starts with its own length, in so many bytes.
func countedLength(file []byte, size int) (int, error) {
	if len(file) <= size {
		return 0, io.ErrUnexpectedEOF
	}
	var count uint64
	for _, digit := range slices.Backward(file[1 : 1+size]) {
		count = count<<8 | uint64(digit)
	}
	return fixedLength(file, uint64(size)+min(count, uint64(len(file))))
}

func linesLength(file []byte, lines int) (int, error) {
	length := 1
	for range lines {
		end := bytes.IndexByte(file[length:], '\n')
		if end < 0 {
			return 0, io.ErrUnexpectedEOF
		}
		length += end + 1
	}
	return length, nil
}
