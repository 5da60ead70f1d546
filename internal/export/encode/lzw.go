package encode

import "encoding/binary"

// GIF's LZW for 8-bit pixels starts with a code for each value and these two, and has at most 12 bits.
const (
	clearCode   = 256
	endCode     = 257
	maxCode     = 1<<12 - 1
	initialBits = 9
)

// lzwEncoder compresses a GIF frame's pixels, as compress/lzw would. Most of a frame is runs of [unchanged], which
// that package looks up byte by byte, taking more time than all else in the encoder. This one takes a run in one step.
type lzwEncoder struct {
	// table is an open-addressed hash of the phrases. An entry is a prefix's code, a pixel, and the phrase's own code,
	// in 12, 8 and 12 bits. An empty one is 0.
	table [1 << lzwHashBits]uint32
	// runs has the code for one unchanged pixel, for two, and so on.
	runs     []uint32
	lastCode uint32
	codeBits uint

	output      []byte
	pending     uint32
	pendingBits uint
}

const lzwHashBits = 14

// compress returns the codes of at least one pixel. They are valid until the next call.
func (e *lzwEncoder) compress(pixels []byte) []byte {
	e.output = e.output[:0]
	e.codeBits = initialBits
	e.restart()
	for len(pixels) > 0 {
		code, length := e.longestPhrase(pixels)
		pixels = pixels[length:]
		e.emit(code)
		if e.takeCode() && len(pixels) > 0 {
			e.define(code, pixels[0])
		}
	}
	e.emit(endCode)
	if e.pendingBits > 0 {
		e.output = append(e.output, byte(e.pending))
	}
	e.pending, e.pendingBits = 0, 0
	return e.output
}

// restart tells the decoder to forget all phrases, and does the same.
func (e *lzwEncoder) restart() {
	e.emit(clearCode)
	clear(e.table[:])
	e.runs = append(e.runs[:0], unchanged)
	e.lastCode = endCode
	e.codeBits = initialBits
}

// longestPhrase returns the longest known phrase with which some pixels start.
func (e *lzwEncoder) longestPhrase(pixels []byte) (code uint32, length int) {
	code, length = uint32(pixels[0]), 1
	if pixels[0] == unchanged {
		length = countUnchanged(pixels[:min(len(pixels), len(e.runs))])
		code = e.runs[length-1]
	}
	for ; length < len(pixels); length++ {
		entry := *e.slot(code, pixels[length])
		if entry == 0 {
			break
		}
		code = entry & maxCode
	}
	return code, length
}

// slot returns the entry of a phrase followed by a pixel, or the empty place where that belongs.
func (e *lzwEncoder) slot(prefix uint32, pixel byte) *uint32 {
	key := prefix<<8 | uint32(pixel)
	for i := key * goldenRatio >> (32 - lzwHashBits); ; i++ {
		entry := &e.table[i%(1<<lzwHashBits)]
		if *entry == 0 || *entry>>12 == key {
			return entry
		}
	}
}

// takeCode reserves a code, as the decoder does after each one that it reads. If none is left, it restarts.
func (e *lzwEncoder) takeCode() (taken bool) {
	e.lastCode++
	if e.lastCode == 1<<e.codeBits {
		e.codeBits++
	}
	if e.lastCode == maxCode {
		e.restart()
		return false
	}
	return true
}

// define gives the newest code to a phrase followed by a pixel.
func (e *lzwEncoder) define(prefix uint32, pixel byte) {
	*e.slot(prefix, pixel) = prefix<<20 | uint32(pixel)<<12 | e.lastCode
	if pixel == unchanged && prefix == e.runs[len(e.runs)-1] {
		e.runs = append(e.runs, e.lastCode)
	}
}

func (e *lzwEncoder) emit(code uint32) {
	e.pending |= code << e.pendingBits
	e.pendingBits += e.codeBits
	for e.pendingBits >= 8 {
		e.output = append(e.output, byte(e.pending))
		e.pending >>= 8
		e.pendingBits -= 8
	}
}

// countUnchanged counts the unchanged pixels at the start of some.
func countUnchanged(pixels []byte) int {
	const eight = unchanged * 0x0101010101010101
	count := 0
	for count+8 <= len(pixels) && binary.LittleEndian.Uint64(pixels[count:]) == eight {
		count += 8
	}
	for count < len(pixels) && pixels[count] == unchanged {
		count++
	}
	return count
}
