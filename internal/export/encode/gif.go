package encode

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"os"
	"slices"

	"errorscape/internal/files/atomicfile"
)

// MaxGIFRate is the most frames a second that players keep to. They slow a shorter delay down to a tenth of a second.
const MaxGIFRate = 50

// unchanged is the transparent entry of the palette, for a pixel that stays as it is.
const unchanged = paletteSize

// NewGIF starts a GIF that loops. Its pictures come in one band each. All share the colours that suit the samples,
// and are dithered by position alone, so that what stands still does not flicker.
//
// The standard library writes only a GIF whose frames are all in memory, so the blocks are written here.
func NewGIF(stage *atomicfile.Stage, name string, samples []*image.RGBA, fps int) (Encoder, error) {
	file, err := stage.Create(name)
	if err != nil {
		return nil, err
	}
	return &gifEncoder{file: file, ditherer: newDitherer(choosePalette(samples)), fps: fps}, nil
}

type gifEncoder struct {
	file        *os.File
	ditherer    *ditherer
	lzw         lzwEncoder
	fps, frames int

	// previous is the last picture, and shown has the palette's entry that a player shows at each pixel.
	previous *image.RGBA
	shown    []uint8
	// changes has the entries that the frame being written paints, and is otherwise unchanged.
	changes []uint8
	// cropped and blocks are kept only for their memory.
	cropped, blocks []byte
}

func (g *gifEncoder) Add(band Band) error {
	size := band.Rect.Size()
	g.blocks = g.blocks[:0]
	if g.frames == 0 {
		g.shown = bytes.Repeat([]uint8{unchanged}, size.X*size.Y)
		g.changes = slices.Clone(g.shown)
		g.blocks = appendGIFHeader(g.blocks, size, g.ditherer.palette)
	}
	// A frame cannot be empty.
	area := cmp.Or(g.findChanges(band.RGBA), image.Rect(0, 0, 1, 1))
	codes := g.lzw.compress(g.takeChanges(area, size.X))
	// Delays are whole hundredths of a second, so each makes up for the rounding of those before.
	delay := g.startOf(g.frames+1) - g.startOf(g.frames)
	g.blocks = appendGIFFrame(g.blocks, area, delay, codes)
	g.previous = band.RGBA
	g.frames++
	_, err := g.file.Write(g.blocks)
	return err
}

// startOf is a frame's time, to the nearest hundredth of a second.
func (g *gifEncoder) startOf(frame int) int { return (200*frame/g.fps + 1) / 2 }

// findChanges notes the pixels that turn the last picture into the next, and returns their bounds.
func (g *gifEncoder) findChanges(picture *image.RGBA) (bounds image.Rectangle) {
	const span = 64 // pixels that are compared at once
	size := picture.Rect.Size()
	differs := func(y, left, right int) bool {
		from, to := picture.PixOffset(left, y), picture.PixOffset(right, y)
		return g.previous == nil || !bytes.Equal(picture.Pix[from:to], g.previous.Pix[from:to])
	}
	for y := range size.Y {
		if !differs(y, 0, size.X) {
			continue
		}
		for left := 0; left < size.X; left += span {
			right := min(left+span, size.X)
			if differs(y, left, right) {
				bounds = bounds.Union(g.dither(picture, y, left, right))
			}
		}
	}
	return bounds
}

// dither notes the changes in a part of a row, and returns their bounds.
func (g *gifEncoder) dither(picture *image.RGBA, y, left, right int) image.Rectangle {
	row := y * picture.Rect.Dx()
	first, end := right, left
	for x := left; x < right; x++ {
		offset := y*picture.Stride + 4*x
		pixel := binary.LittleEndian.Uint32(picture.Pix[offset:])
		if g.previous != nil && pixel == binary.LittleEndian.Uint32(g.previous.Pix[offset:]) {
			continue
		}
		entry := g.ditherer.index(pixel, x, y)
		if entry == g.shown[row+x] {
			continue
		}
		g.shown[row+x] = entry
		g.changes[row+x] = entry
		first = min(first, x)
		end = x + 1
	}
	return image.Rectangle{Min: image.Pt(first, y), Max: image.Pt(end, y+1)} // which is empty if first is past end
}

// takeChanges returns an area's changes row by row, and forgets them.
func (g *gifEncoder) takeChanges(area image.Rectangle, width int) []byte {
	blank := bytes.Repeat([]uint8{unchanged}, area.Dx())
	g.cropped = g.cropped[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := g.changes[y*width+area.Min.X:][:area.Dx()]
		g.cropped = append(g.cropped, row...)
		copy(row, blank)
	}
	return g.cropped
}

func (g *gifEncoder) Close() error {
	const trailer = ";"
	_, err := g.file.WriteString(trailer)
	return cmp.Or(err, g.file.Close())
}

// appendGIFHeader adds the blocks that come before the first frame, as GIF89a defines them.
func appendGIFHeader(blocks []byte, size image.Point, palette []rgb) []byte {
	const (
		globalTableOf256 = 0x87
		loopForever      = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	blocks = append(blocks, "GIF89a"...)
	blocks = appendUint16s(blocks, size.X, size.Y)
	blocks = append(blocks, globalTableOf256, 0, 0)
	for _, colour := range palette {
		blocks = append(blocks, byte(colour[0]), byte(colour[1]), byte(colour[2]))
	}
	blocks = append(blocks, 0, 0, 0) // the transparent entry
	return append(blocks, loopForever...)
}

// appendGIFFrame adds a frame that is painted over those before it. Its delay is in hundredths of a second.
func appendGIFFrame(blocks []byte, area image.Rectangle, delay int, codes []byte) []byte {
	const (
		graphicControl    = "\x21\xf9\x04"
		keptAndSeeThrough = 0x05
		imageDescriptor   = 0x2c
		bitsPerPixel      = 8
		maxSubBlock       = 255
	)
	blocks = append(blocks, graphicControl...)
	blocks = append(blocks, keptAndSeeThrough)
	blocks = appendUint16s(blocks, delay)
	blocks = append(blocks, unchanged, 0, imageDescriptor)
	blocks = appendUint16s(blocks, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	blocks = append(blocks, 0, bitsPerPixel)
	for subBlock := range slices.Chunk(codes, maxSubBlock) {
		blocks = append(blocks, byte(len(subBlock)))
		blocks = append(blocks, subBlock...)
	}
	return append(blocks, 0)
}

func appendUint16s(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(value))
	}
	return data
}
