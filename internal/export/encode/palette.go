package encode

import (
	"cmp"
	"encoding/binary"
	"image"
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

// countPixels counts each colour of some pictures. Of a large picture it takes only some pixels.
func countPixels(samples []*image.RGBA) (counts map[uint32]int, total int) {
	counts = map[uint32]int{}
	for _, sample := range samples {
		megapixels := len(sample.Pix) >> 22
		stride := 4 * (1 + 2*megapixels)
		for i := 0; i < len(sample.Pix); i += stride {
			counts[binary.LittleEndian.Uint32(sample.Pix[i:])]++
			total++
		}
	}
	return counts, total
}

// histogram finds the colours that fill whole areas, and sorts all others into swatches.
func histogram(samples []*image.RGBA) (flat []rgb, swatches []swatch) {
	const maxFlat, similar = 24, 0xfcfcfc
	counts, total := countPixels(samples)
	commonFirst := func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	indices := map[uint32]int{}
	for _, pixel := range slices.SortedFunc(maps.Keys(counts), commonFirst) {
		if counts[pixel] > total/500 && len(flat) < maxFlat {
			flat = append(flat, unpacked(pixel))
			continue
		}
		index, known := indices[pixel&similar]
		if !known {
			index = len(swatches)
			indices[pixel&similar] = index
			swatches = append(swatches, swatch{colour: unpacked(pixel)})
		}
		swatches[index].weight += float64(counts[pixel])
	}
	// A small thing, such as a ball, needs its colours nearly as much as a large one.
	for i := range swatches {
		swatches[i].weight = math.Pow(swatches[i].weight, 0.7)
	}
	return flat, swatches
}

// choosePalette has the flat colours exactly, so that no ground is speckled, and spreads the rest by k-means.
func choosePalette(samples []*image.RGBA) []rgb {
	const rounds = 4
	flat, swatches := histogram(samples)
	palette := seedPalette(flat, swatches)
	for range rounds {
		moveToCentroids(palette, len(flat), swatches)
	}
	return palette
}

// seedPalette fills a palette up, each time with the swatch that it serves worst.
func seedPalette(palette []rgb, swatches []swatch) []rgb {
	gaps := make([]int32, len(swatches))
	for i, s := range swatches {
		_, gaps[i] = nearest(palette, s.colour)
	}
	for len(palette) < paletteSize {
		var worst swatch
		for i, s := range swatches {
			if need := s.weight * float64(gaps[i]); need > worst.weight {
				worst = swatch{colour: s.colour, weight: need}
			}
		}
		palette = append(palette, worst.colour)
		for i, s := range swatches {
			gaps[i] = min(gaps[i], s.colour.distance(worst.colour))
		}
	}
	return palette
}

// moveToCentroids is one round of k-means, which leaves the first so many entries alone.
func moveToCentroids(palette []rgb, fixed int, swatches []swatch) {
	var sums [paletteSize][3]float64
	var weights [paletteSize]float64
	for _, s := range swatches {
		i, _ := nearest(palette, s.colour)
		weights[i] += s.weight
		for channel, value := range s.colour {
			sums[i][channel] += s.weight * float64(value)
		}
	}
	for i := fixed; i < paletteSize; i++ {
		if weights[i] == 0 {
			continue
		}
		for channel, sum := range sums[i] {
			palette[i][channel] = int32(math.Round(sum / weights[i]))
		}
	}
}
