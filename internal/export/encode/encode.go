// Package encode writes pixels as PNG, GIF or MP4 while they are being drawn.
package encode

import (
	"cmp"
	"image"
)

// Band is some whole rows of a picture. The first of a picture starts at row 0.
type Band struct {
	*image.RGBA
	// Scene is the text of the scene that the picture shows, for a PNG. It may be nil.
	Scene []byte
}

// Encoder takes pictures of one size, band by band, and writes them out as they come.
type Encoder interface {
	Add(Band) error
	// Close completes the files. It is also to be called after an error.
	Close() error
}

// Pipelined is a film that encodes on another goroutine, while the next band is drawn.
func Pipelined(film Encoder) Encoder {
	o := &pipelined{bands: make(chan Band), ended: make(chan struct{})}
	go func() {
		defer close(o.ended)
		for band := range o.bands {
			if o.err = film.Add(band); o.err != nil {
				break
			}
		}
		o.err = cmp.Or(o.err, film.Close())
	}()
	return o
}

type pipelined struct {
	bands chan Band
	// err may be read once ended is closed.
	ended chan struct{}
	err   error
}

func (o *pipelined) Add(band Band) error {
	select {
	case o.bands <- band:
		return nil
	case <-o.ended:
		return o.err
	}
}

func (o *pipelined) Close() error {
	close(o.bands)
	<-o.ended
	return o.err
}
