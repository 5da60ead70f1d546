// Package encode writes pixels as PNG, GIF or MP4 while they are being drawn.
package encode

import (
	"cmp"
	"image"

	"errorscape/internal/parallel"
)

// Band is some whole rows of a picture. The first of a picture starts at row 0. An encoder may keep its pixels.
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

// Pipelined runs an encoder on another goroutine, while the next band is drawn. So many more may wait for it.
func Pipelined(inner Encoder, waiting int) Encoder {
	p := &pipelined{bands: make(chan Band, waiting)}
	p.task = parallel.Go(func() {
		defer func() { p.err = cmp.Or(p.err, inner.Close()) }()
		for band := range p.bands {
			p.err = inner.Add(band)
			if p.err != nil {
				break
			}
		}
	})
	return p
}

type pipelined struct {
	bands chan Band
	// err may be read once the task has ended.
	task *parallel.Task
	err  error
}

func (p *pipelined) Add(band Band) error {
	select {
	case p.bands <- band:
		return nil
	case <-p.task.Ended():
		p.task.Wait()
		return p.err
	}
}

func (p *pipelined) Close() error {
	close(p.bands)
	p.task.Wait()
	return p.err
}
