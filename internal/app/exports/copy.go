package exports

import (
	"context"
	"image"
)

// Copy puts what [Exporter.Screenshot] would save on the clipboard.
func (e *Exporter) Copy() {
	e.Figure.MakeFile(func() { e.copyAt(e.screenshotSize()) })
}

// copyAt needs the figure to be current.
func (e *Exporter) copyAt(size image.Point) {
	e.Screenshots.Go(e.prepare(context.Background(), pngOf(size), delivery{"copied", e.toClipboard}, nil))
}
