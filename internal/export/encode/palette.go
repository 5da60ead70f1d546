package encode

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// paletteSize leaves a GIF one entry for transparency.
const paletteSize = 255

// rgb is red, green and blue, from 0 to 255.
type rgb [3]int32

func unpacked(pixel uint32) rgb {
	return rgb{int32(pixel & 255), int32(pixel >> 8 & 255), int32(pixel >> 16 & 255)}
}

// distance weighs the channels about as the eye does.
func (c rgb) distance(other rgb) int32 {
	r, g, b := c[0]-other[0], c[1]-other[1], c[2]-other[2]
	return 3*r*r + 5*g*g + 2*b*b
}

func nearest(palette []rgb, to rgb) (index int, distance int32) {
	distance = math.MaxInt32
	for i, c := range palette {
		if d := c.distance(to); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// swatch is the pixels of nearly one colour.
type swatch struct {
	colour rgb
	weight float64
}

// survey finds the colours that fill whole areas, and sorts all others into swatches.
func survey(samples []*image.RGBA) (flat []rgb, swatches []swatch) {
	counts, total := map[uint32]int{}, 0
	for _, sample := range samples {
		for i, stride := 0, 4*(1+2*(len(sample.Pix)>>22)); i < len(sample.Pix); i, total = i+stride, total+1 {
			counts[binary.LittleEndian.Uint32(sample.Pix[i:])]++
		}
	}
	cells := map[uint32]int{}
	for _, pixel := range slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		if counts[pixel] > total/500 && len(flat) < 24 {
			flat = append(flat, unpacked(pixel))
			continue
		}
		cell, known := cells[pixel&0xfcfcfc]
		if !known {
			cell, cells[pixel&0xfcfcfc] = len(swatches), len(swatches)
			swatches = append(swatches, swatch{colour: unpacked(pixel)})
		}
		swatches[cell].weight += float64(counts[pixel])
	}
	// A small thing, such as a ball, needs its colours nearly as much as a large one.
	for i := range swatches {
		swatches[i].weight = math.Pow(swatches[i].weight, 0.7)
	}
	return flat, swatches
}

// choosePalette has the flat colours exactly, so that no ground is speckled, and spreads the rest by k-means.
func choosePalette(samples []*image.RGBA) []rgb {
	palette, swatches := survey(samples)
	fixed, gaps := len(palette), make([]int32, len(swatches))
	for i, s := range swatches {
		_, gaps[i] = nearest(palette, s.colour)
	}
	for len(palette) < paletteSize {
		var worst swatch
		for i, s := range swatches {
			if need := s.weight * float64(gaps[i]); need > worst.weight {
				worst = swatch{s.colour, need}
			}
		}
		palette = append(palette, worst.colour)
		for i, s := range swatches {
			gaps[i] = min(gaps[i], s.colour.distance(worst.colour))
		}
	}
	for range 4 {
		var sums [paletteSize][4]float64
		for _, s := range swatches {
			i, _ := nearest(palette, s.colour)
			for channel, value := range append(s.colour[:], 1) {
				sums[i][channel] += s.weight * float64(value)
			}
		}
		for i := fixed; i < paletteSize; i++ {
			for channel := 0; channel < 3 && sums[i][3] > 0; channel++ {
				palette[i][channel] = int32(math.Round(sums[i][channel] / sums[i][3]))
			}
		}
	}
	return palette
}

// ditherer shows a colour as a pattern of eight entries of a palette whose mean is close to it.
type ditherer struct {
	palette []rgb
	exact   map[rgb]bool
	// recent has a place for each hash of a pixel.
	recent []mixture
}

type mixture struct {
	// pixel is opaque, and so never 0.
	pixel   uint32
	entries [8]uint8
}

const hashBits = 20

func newDitherer(palette []rgb) *ditherer {
	d := &ditherer{palette, map[rgb]bool{}, make([]mixture, 1<<hashBits)}
	for _, c := range palette {
		d.exact[c] = true
	}
	return d
}

func (d *ditherer) colours() (colours color.Palette) {
	for _, c := range d.palette {
		colours = append(colours, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	return colours
}

func (d *ditherer) index(pixel uint32, x, y int) uint8 {
	const bayer = "\x00\x04\x01\x05\x06\x02\x07\x03\x01\x05\x00\x04\x07\x03\x06\x02"
	return d.entries(pixel)[bayer[y&3<<2|x&3]]
}

// entries takes a colour that the palette lacks without its last bits, which no pattern could show, and so has far fewer to mix.
func (d *ditherer) entries(pixel uint32) *[8]uint8 {
	m := &d.recent[pixel*0x9e3779b1>>(32-hashBits)]
	switch rounded := pixel &^ 0x010101; {
	case m.pixel == pixel:
	case rounded == pixel || d.exact[unpacked(pixel)]:
		*m = mixture{pixel, d.mix(unpacked(pixel))}
	default:
		*m = mixture{pixel, *d.entries(rounded)}
	}
	return &m.entries
}

// mix lets each entry make up for the error of those before it, and sorts them from dark to light.
func (d *ditherer) mix(wanted rgb) (entries [8]uint8) {
	// Entries far from the colour would show as speckles.
	_, least := nearest(d.palette, wanted)
	var near [paletteSize]rgb
	var indices [paletteSize]uint8
	count := 0
	for i, c := range d.palette {
		if c.distance(wanted) <= 4*least+1500 {
			near[count], indices[count], count = c, uint8(i), count+1
		}
	}
	aim := wanted
	for i := range entries {
		chosen, _ := nearest(near[:count], aim)
		for channel := range aim {
			aim[channel] += wanted[channel] - near[chosen][channel]
		}
		entries[i] = indices[chosen]
	}
	slices.SortFunc(entries[:], func(a, b uint8) int { return int(d.palette[a].distance(rgb{}) - d.palette[b].distance(rgb{})) })
	return entries
}
