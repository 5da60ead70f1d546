package encode

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"math"
	"slices"

	"errorscape/internal/files/deflate"
	"errorscape/internal/files/scenepng"
	"errorscape/internal/parallel"
)

// NewPNG writes a file for each picture. Each carries any scene given.
//
// The standard library's encoder writes no text, and wants a whole picture in memory, which can be a gigabyte.
func NewPNG(create func(index int) (io.WriteCloser, error), size image.Point, dpi float64, transparent bool) Encoder {
	return &pngEncoder{create: create, size: size, dpi: dpi, transparent: transparent}
}

type pngEncoder struct {
	create      func(index int) (io.WriteCloser, error)
	size        image.Point
	dpi         float64
	transparent bool

	files int
	// file is nil between pictures.
	file io.WriteCloser
	// above is the RGBA row before the next band, and checksum the Adler-32 of all rows so far.
	above    []byte
	checksum uint32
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
	end := binary.BigEndian.AppendUint32([]byte(lastBlock), p.checksum)
	return cmp.Or(p.writeChunk("IDAT", end), p.writeChunk("IEND", nil), p.Close())
}

// addRows compresses a band in strips, on all cores, and writes a chunk for each.
func (p *pngEncoder) addRows(band *image.RGBA) error {
	const stripRows = 136
	rows := band.Rect.Dy()
	strips := make([]strip, (rows+stripRows-1)/stripRows)
	parallel.EachWith(parallel.All(), len(strips), func() func(int) {
		c := newStripCompressor(p.size.X, p.transparent)
		return func(i int) {
			from, to := i*stripRows*band.Stride, min((i+1)*stripRows, rows)*band.Stride
			above := p.above
			if i > 0 {
				above = band.Pix[from-band.Stride : from]
			}
			strips[i] = c.compress(above, band.Pix[from:to])
		}
	})
	copy(p.above, band.Pix[(rows-1)*band.Stride:])
	for _, s := range strips {
		p.checksum = s.checksumAfter(p.checksum)
		if err := p.writeChunk("IDAT", s.deflated); err != nil {
			return err
		}
	}
	return nil
}

// begin creates the next file, and writes the chunks that come before its pixels.
func (p *pngEncoder) begin(scene []byte) error {
	const bitDepth, trueColour, withAlpha = 8, 2, 4
	file, err := p.create(p.files)
	if err != nil {
		return err
	}
	p.file = file
	p.files++
	p.above = make([]byte, 4*p.size.X)
	p.checksum = 1

	colourType := byte(trueColour)
	if p.transparent {
		colourType |= withAlpha
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(p.size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(p.size.Y))
	header = append(header, bitDepth, colourType, 0, 0, 0)
	_, err = io.WriteString(file, scenepng.Signature)
	err = cmp.Or(err, p.writeChunk("IHDR", header), p.writeResolution(), p.writeScene(scene))
	return cmp.Or(err, p.writeChunk("IDAT", []byte(zlibHeader)))
}

func (p *pngEncoder) writeResolution() error {
	const metresPerInch, inMetres = 0.0254, 1
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(p.dpi/metresPerInch)))
	return p.writeChunk("pHYs", slices.Concat(perMetre, perMetre, []byte{inMetres}))
}

func (p *pngEncoder) writeScene(scene []byte) error {
	if scene == nil {
		return nil
	}
	text := bytes.NewBufferString(scenepng.Heading)
	compressor, _ := deflate.NewZlibWriter(text, compressionLevel) // which is valid
	_, _ = compressor.Write(scene)                                 // a buffer takes all
	_ = compressor.Close()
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
