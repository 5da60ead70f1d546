package exports

import (
	"cmp"
	"context"
	"path/filepath"

	"errorscape/internal/export"
	"errorscape/internal/scene"
)

// delivery is where an export ends up.
type delivery struct {
	// done says that in a word, such as "saved".
	done string
	// deliver makes the export in its graphics context, and returns what there is to say of a success.
	deliver func(context.Context, export.Request, export.Host) (string, error)
}

func (e *Exporter) saving() delivery {
	if e.Download != nil {
		return delivery{"saved", e.toDownloads}
	}
	return delivery{"saved", toFolder}
}

// Destination says where files are saved, to follow "into".
func (e *Exporter) Destination() string {
	if e.Download != nil {
		return "your downloads"
	}
	return "the current folder"
}

func toFolder(ctx context.Context, request export.Request, host export.Host) (_ string, err error) {
	request.Path, err = filepath.Abs(request.Path)
	if err != nil {
		return "", err
	}
	result, err := export.Run(ctx, request, host)
	return result.String(), err
}

func (e *Exporter) toDownloads(ctx context.Context, request export.Request, host export.Host) (string, error) {
	content, err := export.InMemory(ctx, request, host)
	if err != nil {
		return "", err
	}
	return "Downloaded " + scene.Listed(e.Download(filepath.Base(request.Path), content), "and"), nil
}

func (e *Exporter) toClipboard(ctx context.Context, request export.Request, host export.Host) (string, error) {
	png, err := export.InMemory(ctx, request, host)
	if err != nil {
		return "", err
	}
	size := cmp.Or(request.Scene.Picture.Page, pixelsText(request.Size))
	return "Copied the picture, " + spaced(size), e.CopyPicture(png)
}
