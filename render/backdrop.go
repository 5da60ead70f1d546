package render

import (
	"image"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
)

// backdrop caches the pixels and depths of a surface's walls and mesh.
type backdrop struct {
	key     backdropKey
	content picture.Backdrop
	// resolved has one sample for each pixel. multisampled is made when first needed.
	resolved, multisampled *Target
	// silhouette is nil unless the mesh was fitted to the view, and so has edges left to smooth.
	silhouette *silhouette
	crowd      crowdCache
}

// backdropKey is all that decides a backdrop's pixels, beside its content.
type backdropKey struct {
	view   camera.View
	field  *picture.HeightField
	detail detail
	saved  bool
}

func (k backdropKey) scale() float32 { return k.detail.scale(k.view.Size) }

func (k backdropKey) size() image.Point {
	scaled := k.view.Size.Mul(k.scale())
	return image.Pt(int(scaled[0]+0.5), int(scaled[1]+0.5))
}

func (b *backdrop) release() {
	b.resolved.Release()
	b.multisampled.Release()
	b.silhouette.release()
	b.crowd.pixels.Release()
	*b = backdrop{}
}

// target returns the target to draw a key's backdrop into.
func (b *backdrop) target(key backdropKey, samples int) (*Target, error) {
	size := key.size()
	if b.resolved == nil || b.resolved.size != size {
		b.release()
		resolved, err := NewTarget(size, 0)
		if err != nil {
			return nil, err
		}
		b.resolved = resolved
	}
	if key.detail != (detail{}) {
		return b.resolved, nil
	}
	// Fewer samples are better than no picture, on a card that is short of memory.
	for ; b.multisampled == nil; samples /= 2 {
		multisampled, err := NewTarget(size, samples)
		if err != nil && samples <= 2 {
			return nil, err
		}
		b.multisampled = multisampled
	}
	return b.multisampled, nil
}

// updateBackdrop draws content into a backdrop, unless it is there already.
func (r *Renderer) updateBackdrop(b *backdrop, content *picture.Backdrop, view camera.View, q quality) error {
	key := backdropKey{view: view, field: content.Mesh.Field, detail: q.detail(r.Driver, &content.Mesh), saved: q.saved}
	if q.draft && content.Mesh.DraftField != nil {
		key.field = content.Mesh.DraftField
	}
	if key == b.key && content.Equal(&b.content) {
		return nil
	}
	if err := r.programs.checkAll(); err != nil {
		return err
	}
	target, err := b.target(key, r.Driver.Samples)
	if err != nil {
		return err
	}
	b.key = backdropKey{} // until the drawing has succeeded
	b.crowd.forget()

	b.silhouette.release()
	b.silhouette, err = r.drawBackdrop(*content, key, target)
	if err != nil {
		return err
	}
	if target != b.resolved {
		target.resolve(b.resolved)
	}
	b.key = key
	b.content = *content
	return nil
}

// drawBackdrop fills a target, and returns the mesh's silhouette if that is left to smooth.
func (r *Renderer) drawBackdrop(content picture.Backdrop, key backdropKey, target *Target) (*silhouette, error) {
	view := key.view
	view.Size = vec2(target.size)
	content.LineWidth *= key.scale()
	relief := r.meshes.reliefs.get(inBoxOf(&content.Mesh, key.field))
	target.Clear(content.Background)
	drawn, err := r.meshes.draw(view, relief, &content, key.detail, key.saved)
	if err != nil {
		return nil, err
	}
	if !r.warm {
		gl.Flush() // so that the driver paints while it compiles the walls' programs
	}
	wall, err := r.wallProgram(&content, key.saved)
	if err != nil {
		return nil, err
	}
	behindMesh(func() { r.drawWalls(wall, view, &content) })
	if drawn.points == nil || key.detail == (detail{}) {
		return nil, nil
	}
	gl.Flush() // so that the driver paints while the edges are found
	return newSilhouette(r.meshes.edges.find(drawn)), nil
}

// behindMesh draws only where the bound target has no mesh, which spares the pixels that it would cover.
func behindMesh(draw func()) {
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(false)
	gl.DepthRange(1, 1)
	draw()
	gl.DepthRange(0, 1)
	gl.DepthMask(true)
	gl.DepthFunc(gl.LESS)
	gl.Disable(gl.DEPTH_TEST)
}

// copyBackdrop fills an area with the backdrop, smooths or draws its outline there, and leaves the area bound.
func (r *Renderer) copyBackdrop(b *backdrop, dst *Target, area image.Rectangle) error {
	b.resolved.stretchTo(dst, area)
	dst.bindArea(area)
	if b.content.IsDrawing() {
		return r.outline(b, dst, area)
	}
	if b.silhouette == nil {
		return nil
	}
	return r.smooth(b.silhouette, b.resolved, b.key.scale())
}
