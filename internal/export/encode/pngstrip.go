package encode

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"slices"

	"errorscape/internal/files/deflate"
)

const (
	compressionLevel = 1
	// A zlib stream (RFC 1950) is zlibHeader, any number of strips, the empty lastBlock, and their Adler-32.
	zlibHeader = "\x78\x5e"
	lastBlock  = "\x03\x00"
)

// strip is some rows of a PNG, compressed on their own so that each core can take one.
type strip struct {
	deflated []byte
	// checksum is the Adler-32 of the bytes before they were compressed, and length is their number.
	checksum uint32
	length   int
}

// checksumAfter returns the Adler-32 of some earlier bytes and the strip's together.
func (s strip) checksumAfter(earlier uint32) uint32 {
	const modulus = 65521
	carried := uint64(earlier&0xffff) + modulus - 1 // since each sum of bytes starts at 1
	low := (carried + uint64(s.checksum&0xffff)) % modulus
	high := (uint64(earlier>>16) + uint64(s.checksum>>16) + carried*uint64(s.length)) % modulus
	return uint32(high<<16 | low)
}

// stripCompressor is for one goroutine.
type stripCompressor struct {
	width       int
	transparent bool
	deflate     *deflate.Writer
}

func newStripCompressor(width int, transparent bool) stripCompressor {
	writer, _ := deflate.NewWriter(nil, compressionLevel) // which is valid
	return stripCompressor{width: width, transparent: transparent, deflate: writer}
}

// compress stores each RGBA row as its difference from the one above, after a byte that says so.
func (c stripCompressor) compress(above, rows []byte) strip {
	const filterUp = 2
	var deflated bytes.Buffer
	c.deflate.Reset(&deflated)
	checksum := adler32.New()
	row := make([]byte, 1+4*c.width)
	row[0] = filterUp
	subtract, filtered := subtractOpaque, row[:1+3*c.width]
	if c.transparent {
		subtract, filtered = subtractTranslucent, row
	}
	for pixels := range slices.Chunk(rows, 4*c.width) {
		subtract(row[1:], above, pixels)
		above = pixels
		_, _ = c.deflate.Write(filtered) // a buffer takes all
		_, _ = checksum.Write(filtered)
	}
	_ = c.deflate.Flush()
	return strip{deflated: deflated.Bytes(), checksum: checksum.Sum32(), length: len(filtered) * len(rows) / len(above)}
}

// subtractOpaque leaves out alpha. It takes two pixels at a time, and so needs room for as much as pixels has.
func subtractOpaque(row, above, pixels []byte) {
	const highBits, rgb = 0x8080808080808080, 0xffffff
	for len(pixels) >= 8 && len(above) >= 8 && len(row) >= 8 {
		a, b := binary.LittleEndian.Uint64(pixels), binary.LittleEndian.Uint64(above)
		// With its high bit set, no byte borrows from the next. That bit is then put right.
		difference := ((a | highBits) - (b &^ highBits)) ^ ((a ^ ^b) & highBits)
		binary.LittleEndian.PutUint64(row, difference&rgb|difference>>32&rgb<<24)
		row, above, pixels = row[6:], above[8:], pixels[8:]
	}
	if len(pixels) > 0 {
		for channel := range 3 {
			row[channel] = pixels[channel] - above[channel]
		}
	}
}

// subtractTranslucent also undoes the premultiplying, or edges would have a dark fringe.
func subtractTranslucent(row, above, pixels []byte) {
	for i := range pixels {
		row[i] = unmultiplied(pixels, i) - unmultiplied(above, i)
	}
}

func unmultiplied(pixels []byte, i int) byte {
	alpha := uint(pixels[i|3])
	if i&3 == 3 || alpha == 0 || alpha == 255 {
		return pixels[i]
	}
	return byte(min((255*uint(pixels[i])+alpha/2)/alpha, 255))
}
