package encode

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"os"
	"slices"

	"github.com/klauspost/compress/zlib"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/scenepng"
)

// NewPNG writes a file for each picture, whose name follows from its index. Each carries any scene given.
//
// The standard library's encoder writes no text, and wants a whole picture in memory, which can be a gigabyte.
func NewPNG(stage *atomicfile.Stage, name func(index int) string, size image.Point, transparent bool) Encoder {
	const level, chunkBytes = 3, 1 << 18
	p := &pngEncoder{stage: stage, name: name, size: size, transparent: transparent}
	p.data = bufio.NewWriterSize(imageData{p}, chunkBytes)
	p.compressor, _ = zlib.NewWriterLevel(p.data, level) // which is valid
	return p
}

type pngEncoder struct {
	stage       *atomicfile.Stage
	name        func(index int) string
	size        image.Point
	transparent bool

	files int
	// file is nil between pictures.
	file       *os.File
	data       *bufio.Writer
	compressor *zlib.Writer
	// above is the RGBA row before the next. Its colours are not premultiplied.
	above []byte
}

func (p *pngEncoder) Add(band Band) error {
	if band.Rect.Min.Y == 0 {
		if err := p.begin(band.Scene); err != nil {
			return err
		}
	}
	if err := p.addRows(band.RGBA); err != nil {
		return err
	}
	if band.Rect.Max.Y < p.size.Y {
		return nil
	}
	return cmp.Or(p.compressor.Close(), p.data.Flush(), p.writeChunk("IEND", nil), p.Close())
}

// addRows stores each row as its difference from the one above, after a byte that says so.
func (p *pngEncoder) addRows(band *image.RGBA) error {
	const filterUp = 2
	row := make([]byte, 1+4*p.size.X)
	row[0] = filterUp
	for pixels := range slices.Chunk(band.Pix, band.Stride) {
		length := len(row)
		if p.transparent {
			subtractTranslucent(row[1:], p.above, pixels)
		} else {
			subtractOpaque(row[1:], p.above, pixels)
			p.above = pixels
			length = 1 + 3*p.size.X
		}
		if _, err := p.compressor.Write(row[:length]); err != nil {
			return err
		}
	}
	return nil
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

// subtractTranslucent also undoes the premultiplying, or edges would have a dark fringe. It updates above.
func subtractTranslucent(row, above, pixels []byte) {
	for i, value := range pixels {
		if alpha := uint(pixels[i|3]); i&3 != 3 && alpha != 0 && alpha != 255 {
			value = byte(min((255*uint(value)+alpha/2)/alpha, 255))
		}
		row[i] = value - above[i]
		above[i] = value
	}
}

// begin creates the next file, and writes the chunks that come before its pixels.
func (p *pngEncoder) begin(scene []byte) error {
	const bitDepth, trueColour, withAlpha = 8, 2, 4
	file, err := p.stage.Create(p.name(p.files))
	if err != nil {
		return err
	}
	p.file = file
	p.files++
	p.above = make([]byte, 4*p.size.X)

	colourType := byte(trueColour)
	if p.transparent {
		colourType |= withAlpha
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(p.size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(p.size.Y))
	header = append(header, bitDepth, colourType, 0, 0, 0)
	_, err = file.WriteString(scenepng.Signature)
	err = cmp.Or(err, p.writeChunk("IHDR", header), p.writeScene(scene))
	p.compressor.Reset(p.data)
	return err
}

func (p *pngEncoder) writeScene(scene []byte) error {
	if scene == nil {
		return nil
	}
	text := bytes.NewBufferString(scenepng.Heading)
	p.compressor.Reset(text)
	_, _ = p.compressor.Write(scene) // a buffer takes all
	_ = p.compressor.Close()
	return p.writeChunk("iTXt", text.Bytes())
}

func (p *pngEncoder) writeChunk(kind string, data []byte) error {
	chunk := make([]byte, 0, len(data)+12)
	chunk = binary.BigEndian.AppendUint32(chunk, uint32(len(data)))
	chunk = append(chunk, kind...)
	chunk = append(chunk, data...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	_, err := p.file.Write(chunk)
	return err
}

func (p *pngEncoder) Close() error {
	if p.file == nil {
		return nil
	}
	err := p.file.Close()
	p.file = nil
	return err
}

// imageData makes a chunk of each write.
type imageData struct{ *pngEncoder }

func (d imageData) Write(data []byte) (int, error) { return len(data), d.writeChunk("IDAT", data) }
