package encode

import (
	"bytes"
	"encoding/binary"
	"image"
)

// BT.709's matrix for full-range R′G′B′ and limited-range Y′CbCr, times 2¹⁶. Each row of chroma adds up to 0.
const (
	lumaRed, lumaGreen, lumaBlue = 11966, 40254, 4064
	cbRed, cbGreen, cbBlue       = -6596, -22188, 28784
	crRed, crGreen, crBlue       = 28784, -26145, -2639
)

// ycbcrSize is the bytes of a 4:2:0 frame, both of whose sides are even.
func ycbcrSize(size image.Point) int { return size.X * size.Y * 3 / 2 }

// toYCbCr fills a planar 4:2:0 frame. Each chroma sample is the mean of four pixels, and so lies at their centre.
// ffmpeg could convert them, but piping it RGB costs as much as encoding does.
//
// If the frame holds earlier pixels, only the blocks that differ from those are converted. They may be nil.
func toYCbCr(frame []byte, pixels, earlier *image.RGBA) {
	const blockWidth = 64
	size := pixels.Rect.Size()
	area, half := size.X*size.Y, size.X/2
	luma, cb, cr := frame[:area], frame[area:area*5/4], frame[area*5/4:]
	for y := 0; y < size.Y; y += 2 {
		for x := 0; x < size.X; x += blockWidth {
			width := min(blockWidth, size.X-x)
			row := func(of *image.RGBA, y int) []byte { return of.Pix[y*of.Stride+4*x:][:4*width] }
			upper, lower := row(pixels, y), row(pixels, y+1)
			if earlier != nil && bytes.Equal(upper, row(earlier, y)) && bytes.Equal(lower, row(earlier, y+1)) {
				continue
			}
			ycbcrRows{
				upper: luma[y*size.X+x:][:width],
				lower: luma[(y+1)*size.X+x:][:width],
				cb:    cb[y/2*half+x/2:][:width/2],
				cr:    cr[y/2*half+x/2:][:width/2],
			}.fill(upper, lower)
		}
	}
}

// ycbcrRows is two rows of luma, and the chroma that they share.
type ycbcrRows struct{ upper, lower, cb, cr []byte }

// fill takes two rows of RGBA.
func (r ycbcrRows) fill(upper, lower []byte) {
	for x := range r.cb {
		above := channelsOf(binary.LittleEndian.Uint64(upper[8*x : 8*x+8]))
		binary.LittleEndian.PutUint16(r.upper[2*x:2*x+2], above.lumas())
		below := channelsOf(binary.LittleEndian.Uint64(lower[8*x : 8*x+8]))
		binary.LittleEndian.PutUint16(r.lower[2*x:2*x+2], below.lumas())
		r.cb[x], r.cr[x] = chromaOf(above.plus(below))
	}
}

// pair is two neighbouring pixels, one in each half of a word, so that one multiplication serves both.
type pair struct{ red, green, blue uint64 }

// bothHalves copies a number into each half of a word.
const bothHalves = 1<<32 | 1

func channelsOf(pixels uint64) pair {
	const mask = 0xff * bothHalves
	return pair{pixels & mask, pixels >> 8 & mask, pixels >> 16 & mask}
}

func (p pair) plus(q pair) pair { return pair{p.red + q.red, p.green + q.green, p.blue + q.blue} }

// lumas has a byte for each pixel.
func (p pair) lumas() uint16 {
	const black, half = 16 << 16, 1 << 15
	sums := lumaRed*p.red + lumaGreen*p.green + lumaBlue*p.blue + (black+half)*bothHalves
	return uint16(sums>>16&0xff | sums>>48<<8)
}

// chromaOf takes the sum of a square's two rows. Cb is worked out in the lower half of a word, and Cr in the upper.
func chromaOf(p pair) (cb, cr byte) {
	const grey, half = 128 << 18, 1 << 17
	// Multiplying by bothHalves adds a word's lower half to its upper.
	sums := (grey+half)*bothHalves +
		(crRed<<32+cbRed)*int64(p.red*bothHalves>>32) +
		(crGreen<<32+cbGreen)*int64(p.green*bothHalves>>32) +
		(crBlue<<32+cbBlue)*int64(p.blue*bothHalves>>32)
	return byte(sums >> 18), byte(sums >> 50)
}
