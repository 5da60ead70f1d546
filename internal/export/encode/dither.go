package encode

import "slices"

// ditherer shows a colour as a pattern of eight entries of a palette whose mean is close to it.
type ditherer struct {
	palette []rgb
	exact   map[rgb]bool
	// cache has a place for each hash of a pixel.
	cache []mixture
}

type mixture struct {
	// pixel is opaque, and so never 0.
	pixel   uint32
	entries [8]uint8
}

const (
	cacheBits = 20
	// goldenRatio is the multiplier of Fibonacci hashing.
	goldenRatio = 0x9e3779b1
)

func newDitherer(palette []rgb) *ditherer {
	d := &ditherer{palette: palette, exact: map[rgb]bool{}, cache: make([]mixture, 1<<cacheBits)}
	for _, colour := range palette {
		d.exact[colour] = true
	}
	return d
}

// index is the palette's entry for a pixel at a place.
func (d *ditherer) index(pixel uint32, x, y int) uint8 {
	const bayer = "\x00\x04\x01\x05\x06\x02\x07\x03\x01\x05\x00\x04\x07\x03\x06\x02" // 4 × 4
	return d.entries(pixel)[bayer[y&3<<2|x&3]]
}

// entries drops the last bits of a colour that the palette lacks. No pattern could show them, and far fewer colours
// are left to mix.
func (d *ditherer) entries(pixel uint32) *[8]uint8 {
	cached := &d.cache[pixel*goldenRatio>>(32-cacheBits)]
	rounded := pixel &^ 0x010101
	switch {
	case cached.pixel == pixel:
	case rounded == pixel || d.exact[unpacked(pixel)]:
		*cached = mixture{pixel: pixel, entries: d.mix(unpacked(pixel))}
	default:
		*cached = mixture{pixel: pixel, entries: *d.entries(rounded)}
	}
	return &cached.entries
}

// mix lets each entry make up for the error of those before it, and sorts them from dark to light.
func (d *ditherer) mix(wanted rgb) (entries [8]uint8) {
	// Entries far from the colour would show as speckles.
	_, least := nearest(d.palette, wanted)
	var near [paletteSize]rgb
	var indices [paletteSize]uint8
	count := 0
	for i, colour := range d.palette {
		if colour.distance(wanted) <= 4*least+1500 {
			near[count] = colour
			indices[count] = uint8(i)
			count++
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
	brightness := func(entry uint8) int { return int(d.palette[entry].distance(rgb{})) }
	slices.SortFunc(entries[:], func(a, b uint8) int { return brightness(a) - brightness(b) })
	return entries
}
