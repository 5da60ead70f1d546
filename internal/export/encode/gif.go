package encode

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"os"
	"slices"

	"errorscape/internal/files/atomicfile"
)

// MaxGIFRate is the most frames a second that players keep to. They slow a shorter delay down to a tenth of a second.
const MaxGIFRate = 50

// GIF is a film that loops. Its pictures come in one band each. All share the colours that suit
// the samples, and are dithered by position alone, so that what stands still does not flicker.
func NewGIF(stage *atomicfile.Stage, name string, samples []*image.RGBA, fps int) (Encoder, error) {
	file, err := stage.Create(name)
	if err != nil {
		return nil, err
	}
	return &gifs{file: file, ditherer: newDitherer(choosePalette(samples)), fps: fps}, nil
}

type gifs struct {
	file *os.File
	*ditherer
	fps, count int
	// before is the last picture, and shown its place in the palette, pixel by pixel.
	before *image.RGBA
	shown  []uint8
}

// unchanged is the palette's entry for a pixel that stays as it is.
const unchanged = paletteSize

func (g *gifs) Add(band Band) error {
	frame, size := g.changes(band.RGBA), band.Rect.Size()
	// Delays are whole hundredths of a second, so each makes up for the rounding of those before.
	delay := (200*(g.count+1)/g.fps+1)/2 - (200*g.count/g.fps+1)/2
	var whole bytes.Buffer
	if err := gif.EncodeAll(&whole, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: frame.Palette, Width: size.X, Height: size.Y},
	}); err != nil {
		return err
	}
	// The standard library writes only whole files, so each frame is cut out of one.
	const headerLength, loopForever = 13 + 3*256, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	header, body := whole.Bytes()[:headerLength], whole.Bytes()[headerLength:whole.Len()-1]
	if g.count++; g.count == 1 {
		body = slices.Concat(header, []byte(loopForever), body)
	}
	_, err := g.file.Write(body)
	return err
}

// changes is the smallest frame that turns the last picture into the next.
func (g *gifs) changes(picture *image.RGBA) *image.Paletted {
	frame, changed := image.NewPaletted(picture.Rect, append(g.colours(), color.RGBA{})), image.Rectangle{}
	if g.shown == nil {
		g.shown = bytes.Repeat([]uint8{unchanged}, len(frame.Pix))
	}
	blank := bytes.Repeat([]uint8{unchanged}, frame.Stride)
	for y := range picture.Rect.Dy() {
		pixels, shown, row := picture.Pix[y*picture.Stride:][:picture.Stride], g.shown[y*frame.Stride:], frame.Pix[y*frame.Stride:][:frame.Stride]
		var before []uint8
		if g.before != nil {
			before = g.before.Pix[y*picture.Stride:][:picture.Stride]
		}
		first, last := len(row), -1
		if copy(row, blank); bytes.Equal(pixels, before) {
			continue
		}
		for x := range row {
			pixel := binary.LittleEndian.Uint32(pixels[4*x:])
			if before != nil && pixel == binary.LittleEndian.Uint32(before[4*x:]) {
				continue
			}
			if index := g.index(pixel, x, y); index != shown[x] {
				row[x], shown[x], first, last = index, index, min(first, x), x
			}
		}
		if last >= 0 {
			changed = changed.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	g.before = picture
	return frame.SubImage(cmp.Or(changed, image.Rect(0, 0, 1, 1))).(*image.Paletted)
}

func (g *gifs) Close() error {
	_, err := g.file.WriteString(";")
	return cmp.Or(err, g.file.Close())
}
