package export

import (
	"context"
	"image"
	"io"

	"errorscape/internal/draw"
	"errorscape/internal/export/encode"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/bundle"
	"errorscape/internal/picture"
)

// Frame is one picture of an export. One that repeats the frame before has the same Picture pointer.
type Frame struct {
	Picture *picture.Picture
	// Scene is the text that opens as this picture. It is nil if the file is to hold none.
	Scene []byte
	// Title is in plain text, for a file that has one. It is empty unless the picture shows it.
	Title string
}

// Encoder writes pictures in one format. It is given them as data, so a vector format needs no pixels.
type Encoder interface {
	Encode(Frame) error
	// Close completes the files. It is also called after an error.
	Close() error
}

// NewEncoder starts a format's files. When the context ends, so does any program that it has started.
type NewEncoder func(context.Context, Target) (Encoder, error)

// Target is what an encoder is to make, and what it may use for that.
type Target struct {
	// Stage is where files are created, and Name gives the name of each. There is only one unless they are Numbered.
	Stage *atomicfile.Stage
	Name  func(index int) string
	// Create makes one of those. For a PNG that stays in memory it is all that there is.
	Create      func(index int) (io.WriteCloser, error)
	Numbered    bool
	Size        image.Point
	DPI         float64
	FPS         int
	Transparent bool
	// Rasterise is as in [Device].
	Rasterise func(p *picture.Picture, receive func(band *image.RGBA) error) error
	Fonts     *draw.Fonts
	// Bundle is the whole scene but for its fonts, if the format is interactive.
	Bundle bundle.Bundle
	// Preview returns the pixels of at most so many pictures, spread over all that are to come.
	Preview func(count int) ([]*image.RGBA, error)
}

// ready is the [Format.Prepare] of a format that needs no tool.
func ready(newEncoder NewEncoder) func(context.Context) (NewEncoder, error) {
	return func(context.Context) (NewEncoder, error) { return newEncoder, nil }
}

func newPNGEncoder(_ context.Context, t Target) (Encoder, error) {
	return newRasterEncoder(t, encode.NewPNG(t.Create, t.Size, t.DPI, t.Transparent)), nil
}

// rasterEncoder adapts an encoder of pixels, which works on one band while the next is drawn.
type rasterEncoder struct {
	target Target
	pixels encode.Encoder
	// last is the picture before, and lastBand the last of its bands.
	last     *picture.Picture
	lastBand encode.Band
}

func newRasterEncoder(t Target, pixels encode.Encoder) *rasterEncoder {
	const mostWaiting, mostWaitingPixels = 3, 3 * 1920 * 1080
	waiting := min(mostWaiting, mostWaitingPixels/(t.Size.X*t.Size.Y))
	return &rasterEncoder{target: t, pixels: encode.Pipelined(pixels, waiting)}
}

func (e *rasterEncoder) Encode(frame Frame) error {
	if frame.Picture == e.last && e.lastBand.Rect.Size() == e.target.Size {
		return e.pixels.Add(e.lastBand)
	}
	e.last = frame.Picture
	return e.target.Rasterise(frame.Picture, func(band *image.RGBA) error {
		e.lastBand = encode.Band{RGBA: band, Scene: frame.Scene}
		return e.pixels.Add(e.lastBand)
	})
}

func (e *rasterEncoder) Close() error { return e.pixels.Close() }
