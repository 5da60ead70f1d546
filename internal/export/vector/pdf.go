package vector

import (
	"errors"
	"io"
)

// PDF is a document that takes its pages one by one. Its zero value has none.
type PDF struct{ pages []Page }

// Add appends a page.
func (d *PDF) Add(page Page) error {
	d.pages = append(d.pages, page)
	return nil
}

// Write completes the document.
func (d *PDF) Write(io.Writer, Info) error { return errors.ErrUnsupported }

// WriteSVG writes a page as an SVG file that needs no other.
func WriteSVG(io.Writer, Page, Info) error { return errors.ErrUnsupported }
