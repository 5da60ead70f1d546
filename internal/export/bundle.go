package export

import (
	"context"
	"path/filepath"
	"strings"

	"errorscape/internal/export/bake"
	"errorscape/internal/files/bundle"
)

// bundle returns the request's scene with its tour and all its paths, and with grids in place of any files.
func (r *recorder) bundle(ctx context.Context) (bundle.Bundle, error) {
	name := strings.TrimSuffix(filepath.Base(r.request.Path), filepath.Ext(r.request.Path))
	baked, err := bake.Scene(r.host.job(ctx, "heights"), r.request.Scene, r.stager.WholePrepared(), r.device.Sampler)
	if err != nil {
		return bundle.Bundle{}, err
	}
	text, err := baked.Scene.Text()
	return bundle.Bundle{Name: name, Scene: text, Grids: baked.Grids}, err
}
