package export

import (
	"context"

	"errorscape/internal/export/bake"
	"errorscape/internal/figure"
	"errorscape/internal/files/bundle"
	"errorscape/internal/scene"
)

// bake bundles the request's scene, with its tour and all its paths, and with grids in place of any files. The figure
// then changes to that scene, so that a page's still shows no more of the data than the page holds.
func (r *recorder) bake(ctx context.Context) error {
	job, prepared := r.host.job(ctx, "heights"), r.stager.WholePrepared()
	baked, err := bake.Scene(job, r.request.Scene, prepared, r.device.Sampler)
	if err != nil {
		return err
	}
	text, err := baked.Scene.Text()
	if err != nil {
		return err
	}
	if lost := bake.Lost(r.request.Scene, baked.Scene); len(lost) > 0 {
		r.host.Note("A page holds no data or weights, so it lacks " + scene.Listed(lost, "and") + ".")
	}
	if r.request.Scene.Picture.Embed != "" && r.request.Scene.Picture.Embedding() != scene.EmbedAll {
		r.host.Note("A page holds its whole scene, with any tour and hidden paths, whatever picture.embed says.")
	}
	r.bundle = bundle.Bundle{Scene: text, Grids: baked.Grids}
	if len(baked.Grids) == 0 {
		return nil
	}
	s, err := figure.WithOpeningCycle(baked.Scene)
	if err != nil {
		return err
	}
	if err := r.figure.Adopt(figure.PrepareAs(job, s, prepared, false)); err != nil {
		return err
	}
	r.stager = figure.NewStager(r.figure)
	return r.stager.Stage(r.stager.Whole())
}
