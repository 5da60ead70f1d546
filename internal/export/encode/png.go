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

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/scenepng"

	"github.com/klauspost/compress/zlib"
)

// The standard library's encoder wants a whole picture in memory, which at the largest size is a gigabyte, and writes no text.

// PNGs is a film with a file for each picture, whose name follows from its index. Each carries any scene given.
func NewPNG(stage *atomicfile.Stage, name func(index int) string, size image.Point, transparent bool) Encoder {
	p := &pngs{stage: stage, name: name, size: size, channels: 3}
	if transparent {
		p.channels = 4
	}
	p.data = bufio.NewWriterSize(imageData{p}, 1<<18)
	p.packer, _ = zlib.NewWriterLevel(p.data, 3) // which is a valid level
	return p
}

type pngs struct {
	stage    *atomicfile.Stage
	name     func(index int) string
	size     image.Point
	channels int

	count int
	// file is nil between pictures.
	file   *os.File
	data   *bufio.Writer
	packer *zlib.Writer
	above  []byte
}

func (p *pngs) Add(band Band) error {
	if band.Rect.Min.Y == 0 {
		if err := p.begin(band.Scene); err != nil {
			return err
		}
	}
	// Each row is stored as its difference from the one above, after a byte that says so.
	const up = 2
	row := append(make([]byte, 0, 1+len(p.above)), up)[:1+len(p.above)]
	for pixels := range slices.Chunk(band.Pix, band.Stride) {
		if p.channels == 3 {
			subtractOpaque(row[1:], p.above, pixels)
		} else {
			subtractTranslucent(row[1:], p.above, pixels)
		}
		if _, err := p.packer.Write(row); err != nil {
			return err
		}
	}
	if band.Rect.Max.Y < p.size.Y {
		return nil
	}
	return cmp.Or(p.packer.Close(), p.data.Flush(), p.chunk("IEND", nil), p.Close())
}

func subtractOpaque(row, above, pixels []byte) {
	for ; len(pixels) >= 4 && len(row) >= 3 && len(above) >= 3; row, above, pixels = row[3:], above[3:], pixels[4:] {
		r, g, b := pixels[0], pixels[1], pixels[2]
		row[0], row[1], row[2] = r-above[0], g-above[1], b-above[2]
		above[0], above[1], above[2] = r, g, b
	}
}

// subtractTranslucent also undoes the premultiplying, or edges would have a dark fringe.
func subtractTranslucent(row, above, pixels []byte) {
	for i, value := range pixels {
		if alpha := uint(pixels[i|3]); i&3 != 3 && alpha != 0 && alpha != 255 {
			value = byte(min((255*uint(value)+alpha/2)/alpha, 255))
		}
		row[i], above[i] = value-above[i], value
	}
}

func (p *pngs) begin(scene []byte) (err error) {
	if p.file, err = p.stage.Create(p.name(p.count)); err != nil {
		return err
	}
	p.count, p.above = p.count+1, make([]byte, p.channels*p.size.X)
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(p.size.X)), uint32(p.size.Y))
	header = append(header, 8, map[int]byte{3: 2, 4: 6}[p.channels], 0, 0, 0)
	_, err = p.file.WriteString(scenepng.Signature)
	err = cmp.Or(err, p.chunk("IHDR", header), p.embed(scene))
	p.packer.Reset(p.data)
	return err
}

func (p *pngs) embed(scene []byte) error {
	if scene == nil {
		return nil
	}
	text := bytes.NewBufferString(scenepng.Heading)
	p.packer.Reset(text)
	_, _ = p.packer.Write(scene) // a buffer takes all
	_ = p.packer.Close()
	return p.chunk("iTXt", text.Bytes())
}

func (p *pngs) chunk(kind string, data []byte) error {
	chunk := append(append(binary.BigEndian.AppendUint32(make([]byte, 0, len(data)+12), uint32(len(data))), kind...), data...)
	_, err := p.file.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return err
}

func (p *pngs) Close() error {
	file := p.file
	if p.file = nil; file == nil {
		return nil
	}
	return file.Close()
}

// imageData makes a chunk of each write.
type imageData struct{ *pngs }

func (d imageData) Write(data []byte) (int, error) { return len(data), d.chunk("IDAT", data) }
