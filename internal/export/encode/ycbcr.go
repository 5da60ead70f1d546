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

// fill takes two rows of RGBA. It works out a run of equal squares once, since much of a figure is background.
func (r ycbcrRows) fill(upper, lower []byte) {
	var lastTop, lastBottom uint64
	var topLumas, bottomLumas uint16
	var cb, cr byte
	for x := range r.cb {
		top := binary.LittleEndian.Uint64(upper[8*x:])
		bottom := binary.LittleEndian.Uint64(lower[8*x:])
		if top != lastTop || bottom != lastBottom || x == 0 {
			lastTop, lastBottom = top, bottom
			topLumas = lumaOf(top) | lumaOf(top>>32)<<8
			bottomLumas = lumaOf(bottom) | lumaOf(bottom>>32)<<8
			cb, cr = chromaOf(top, bottom)
		}
		binary.LittleEndian.PutUint16(r.upper[2*x:], topLumas)
		binary.LittleEndian.PutUint16(r.lower[2*x:], bottomLumas)
		r.cb[x] = cb
		r.cr[x] = cr
	}
}

// lumaOf reads the pixel in the lowest four bytes.
func lumaOf(pixel uint64) uint16 {
	const black, half = 16 << 16, 1 << 15
	red, green, blue := pixel&0xff, pixel>>8&0xff, pixel>>16&0xff
	return uint16((lumaRed*red + lumaGreen*green + lumaBlue*blue + black + half) >> 16)
}

// chromaOf takes a square, as two pairs of pixels.
func chromaOf(top, bottom uint64) (cb, cr byte) {
	const grey, half = 128 << 18, 1 << 17
	const everyOther = 0x00ff00ff00ff00ff // which leaves each channel room for its sum
	redBlue := top&everyOther + bottom&everyOther
	greenAlpha := top>>8&everyOther + bottom>>8&everyOther
	redBlue += redBlue >> 32
	greenAlpha += greenAlpha >> 32
	red, green, blue := int(redBlue&0xffff), int(greenAlpha&0xffff), int(redBlue>>16&0xffff)
	cb = byte((cbRed*red + cbGreen*green + cbBlue*blue + grey + half) >> 18)
	cr = byte((crRed*red + crGreen*green + crBlue*blue + grey + half) >> 18)
	return cb, cr
}
