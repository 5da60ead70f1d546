package exports

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"errorscape/internal/export"
)

// Copy puts what [Exporter.Screenshot] would save on the clipboard.
func (e *Exporter) Copy() {
	e.Figure.MakeFile(func() { e.copyAt(e.screenshotSize()) })
}

// copyAt needs the figure to be current.
func (e *Exporter) copyAt(size image.Point) {
	e.Screenshots.Go(e.prepare(context.Background(), pngOf(size), delivery{"copied", e.toClipboard}, nil))
}

// toClipboard has the file made in the system's temporary folder, as the current one may be read-only.
func (e *Exporter) toClipboard(request export.Request, run runner) (string, error) {
	folder, err := os.MkdirTemp("", "errorscape-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(folder) }() // or the system will
	request.Path = filepath.Join(folder, filepath.Base(request.Path))
	result, err := run(request)
	if err != nil {
		return "", err
	}
	png, err := os.ReadFile(result.Path)
	if err != nil {
		return "", err
	}
	size := request.Scene.Picture.Page
	if size == "" {
		size = pixelsText(request.Size)
	}
	return fmt.Sprintf("Copied the picture, %s", spaced(size)), e.CopyPicture(png)
}
