//go:build !js

package export

import (
	"context"
	"io"

	"errorscape/internal/export/flatten"
	"errorscape/internal/export/vector"
)

// page flattens a frame's picture.
func (t Target) page(frame Frame) (vector.Page, error) {
	p := frame.Picture
	list, err := flatten.Picture(p, t.Rasterise)
	return vector.Page{Size: p.Size, DPI: p.DPI, Inches: p.Inches, Background: p.Background, List: list}, err
}

func (f Frame) info() vector.Info { return vector.Info{Title: f.Title, Scene: f.Scene} }

func newSVGEncoder(_ context.Context, t Target) (Encoder, error) {
	return &pageEncoder{target: t, write: vector.WriteSVG}, nil
}

func newPDFEncoder(_ context.Context, t Target) (Encoder, error) {
	if t.Numbered {
		return &pageEncoder{target: t, write: vector.WritePDF}, nil
	}
	return &deckEncoder{target: t}, nil
}

// pageEncoder writes a file for each picture.
type pageEncoder struct {
	target Target
	write  func(io.Writer, vector.Page, vector.Info) error
	files  int
}

func (e *pageEncoder) Encode(frame Frame) error {
	page, err := e.target.page(frame)
	if err != nil {
		return err
	}
	name := e.target.Name(e.files)
	e.files++
	return e.target.Stage.Write(name, func(w io.Writer) error { return e.write(w, page, frame.info()) })
}

func (e *pageEncoder) Close() error { return nil }

// deckEncoder writes one PDF, with a page for each picture and the scene of the first.
type deckEncoder struct {
	target Target
	// document is nil before the first picture.
	document *vector.PDF
}

func (e *deckEncoder) Encode(frame Frame) error {
	page, err := e.target.page(frame)
	if err != nil {
		return err
	}
	if e.document == nil {
		e.document = vector.NewPDF(frame.info())
	}
	e.document.Add(page)
	return nil
}

func (e *deckEncoder) Close() error {
	if e.document == nil {
		return nil
	}
	return e.target.Stage.Write(e.target.Name(0), e.document.Write)
}
