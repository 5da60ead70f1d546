// Package halftone redraws greys as hatching or dots, which a photocopier keeps and which tell regions apart.
package halftone

import (
	"image"
	"image/color"
	"math"
)

// Pattern is a kind of hatching. The zero value has level lines.
type Pattern struct {
	// Angle is in degrees, anticlockwise.
	Angle float32
	Kind  Kind
	// Coarse patterns have twice the pitch.
	Coarse bool
}

// Kind is what a pattern is made of.
type Kind uint8

// The kinds of pattern.
const (
	Lines Kind = iota
	Crossed
	Dots
)

// Width returns that of the lines or dots that make a share of the ground black, in pitches.
func (p Pattern) Width(share float32) float32 {
	switch p.Kind {
	case Crossed:
		return 1 - sqrt(1-share)
	case Dots:
		return 2 * sqrt(share/math.Pi)
	}
	return share
}

// Screen turns an image of greys into one of black and white, with the same share of black everywhere.
type Screen struct {
	Size image.Point
	// Pitch is the distance between lines, in the new image's pixels.
	Pitch float32
	// Pattern gives that of the grey at an index, which counts along the rows.
	Pattern func(index int) Pattern
	// Upwards is for images whose first row is the lowest.
	Upwards bool
}

// Uniform is a [Screen.Pattern] that is the same everywhere.
func Uniform(p Pattern) func(int) Pattern { return func(int) Pattern { return p } }

// Of stretches some greys so that their outer pixels lie on the new image's, and screens them. Clear ones stay clear.
func (s Screen) Of(greys *image.RGBA) *image.RGBA {
	screened := image.NewRGBA(image.Rectangle{Max: s.Size})
	from := greys.Rect.Size()
	grey := func(row, column int) float32 {
		pixel := greys.Pix[4*(row*from.X+column):]
		return float32(pixel[3]-pixel[1]) / 255
	}
	centreX, centreY := float32(s.Size.X-1)/2, float32(s.Size.Y-1)/2
	current := s.rulingOf(Pattern{})
	for y := range s.Size.Y {
		top, bottom, down := between(y, s.Size.Y, from.Y)
		for x := range s.Size.X {
			left, right, across := between(x, s.Size.X, from.X)
			nearest := (top+int(2*down))*from.X + left + int(2*across)
			if greys.Pix[4*nearest+3] == 0 {
				continue
			}
			if pattern := s.Pattern(nearest); pattern != current.Pattern {
				current = s.rulingOf(pattern)
			}
			upper := mix(grey(top, left), grey(top, right), across)
			lower := mix(grey(bottom, left), grey(bottom, right), across)
			white := uint8(255.5 - 255*current.cover(float32(x)-centreX, float32(y)-centreY, mix(upper, lower, down)))
			screened.SetRGBA(x, y, color.RGBA{R: white, G: white, B: white, A: 255})
		}
	}
	return screened
}

// between returns the samples on either side of a pixel, and the share of the way from the first.
func between(pixel, pixels, samples int) (first, second int, share float32) {
	at := float32(pixel*(samples-1)) / float32(max(pixels-1, 1))
	first = min(int(at), samples-1)
	second = min(first+1, samples-1)
	return first, second, (at - float32(first)) * float32(second-first)
}

func mix(a, b, share float32) float32 { return a + (b-a)*share }

// ruling is a pattern on a screen's pixels.
type ruling struct {
	Pattern
	sin, cos, pitch float32
}

func (s Screen) rulingOf(p Pattern) ruling {
	sin, cos := math.Sincos(float64(p.Angle) * math.Pi / 180)
	r := ruling{Pattern: p, sin: float32(sin), cos: float32(cos), pitch: s.Pitch}
	if s.Upwards {
		r.sin = -r.sin
	}
	if p.Coarse {
		r.pitch *= 2
	}
	return r
}

// cover returns how much of a pixel is black, where that share of the ground should be.
func (r ruling) cover(x, y, share float32) float32 {
	const solid = 0.8 // above which dots would touch
	across, width := r.offLine(x*r.sin+y*r.cos), r.Width(share)*r.pitch
	var cover float32
	switch r.Kind {
	case Lines:
		cover = lineCover(across, width)
	case Crossed:
		along := r.offLine(x*r.cos - y*r.sin)
		cover = 1 - (1-lineCover(across, width))*(1-lineCover(along, width))
	case Dots:
		along := r.offLine(x*r.cos - y*r.sin)
		cover = lineCover(sqrt(across*across+along*along), width)
	}
	return max(cover, (share-solid)/(1-solid))
}

// offLine returns the distance to the nearest line. The image's centre is half way between two, as in a vector map.
func (r ruling) offLine(at float32) float32 {
	off := at - r.pitch*float32(math.Floor(float64(at/r.pitch))+0.5)
	return max(off, -off)
}

// lineCover returns how much of a pixel a line of some width covers, whose middle is so far away.
func lineCover(away, width float32) float32 { return max(min(width/2+0.5-away, width, 1), 0) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
