// Package render does all OpenGL work. It draws a [picture.Picture] into a window, an offscreen target or bands of
// pixels, and it runs height shaders. Drawing keeps to what OpenGL 4.1 core and WebGL 2 share. Height shaders are for
// the desktop alone.
//
// Every call needs the context current on the calling thread. Whatever is
// created here holds GL memory until its Release method is called.
package render

import (
	"image"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// Renderer draws pictures. It keeps on the graphics card what the last picture used, so that the next one uploads and
// draws only what has changed, and it frees the rest.
type Renderer struct {
	// Driver decides how finely meshes are drawn, and how large a tile is.
	Driver Driver
	// Background may be set, to do some of the work that needs no GL on another core.
	Background Background

	programs *programs
	quads    quads
	meshes   *meshRenderer
	lines    *lineRenderer
	balls    *ballRenderer
	overlay  *ListRenderer
	// backdrops has one for each surface of the last picture.
	backdrops []backdrop
	// tile is the target of [Renderer.Bands].
	tile *Target
	// warm says that [Renderer.warmUp] has been called.
	warm       bool
	resolution dynamicResolution
}

// NewRenderer compiles the programs that every surface needs. The others are compiled when first used.
func NewRenderer() (*Renderer, error) {
	r := newRenderer()
	if err := r.programs.checkAll(); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// StartRenderer is [NewRenderer] for a browser, which compiles in another process. It starts on all that a first
// picture is likely to need, and waits for nothing. Any error comes from the first draw.
func StartRenderer() *Renderer {
	r := newRenderer()
	r.programs.startUsual(r.Driver)
	r.overlay.program = startProgram(shaders.List())
	gl.Flush()
	return r
}

func newRenderer() *Renderer {
	r := &Renderer{Driver: CurrentDriver(), programs: newPrograms(), overlay: NewListRenderer()}
	r.meshes = newMeshRenderer(r.programs, &r.Driver, &r.Background)
	r.lines = newLineRenderer(r.programs, &r.quads)
	r.balls = &ballRenderer{programs: r.programs, quads: &r.quads}
	return r
}

// Release frees the renderer.
func (r *Renderer) Release() {
	r.retain(nil)
	r.tile.Release()
	r.overlay.Release()
	r.lines.release()
	r.meshes.release()
	r.quads.release()
	r.programs.release()
}

// Draw draws a picture into a target of its size.
func (r *Renderer) Draw(p *picture.Picture, dst *Target) error {
	r.retain(p.Surfaces)
	return r.drawPart(p, image.Rectangle{Max: p.Size}, dst, r.windowQuality(p))
}

// Prepare starts to paint a picture's backdrops, and does not wait. They are most of a software renderer's work,
// so the caller can do its own before it calls [Renderer.Draw] with the same picture.
func (r *Renderer) Prepare(p *picture.Picture) error {
	r.retain(p.Surfaces)
	for i := range p.Surfaces {
		s := &p.Surfaces[i]
		view, visible := visiblePart(s, image.Rectangle{Max: p.Size})
		if visible.Empty() {
			continue
		}
		if err := r.updateBackdrop(&r.backdrops[i], &s.Backdrop, view, r.windowQuality(p)); err != nil {
			return err
		}
	}
	gl.Flush()
	return nil
}

func (r *Renderer) windowQuality(p *picture.Picture) quality {
	return quality{draft: p.Draft, resolutionSteps: r.resolution.steps}
}

// visiblePart returns the pixels of a surface that are in a part of its picture, and its view of those.
func visiblePart(s *picture.Surface, part image.Rectangle) (camera.View, image.Rectangle) {
	visible := s.Viewport.Intersect(part)
	return s.View.Crop(vec2(visible.Min), vec2(visible.Size())), visible
}

// retain frees the backdrops, height fields, images and lines that none of the surfaces uses.
func (r *Renderer) retain(surfaces []picture.Surface) {
	for i := len(surfaces); i < len(r.backdrops); i++ {
		r.backdrops[i].release()
	}
	for len(r.backdrops) < len(surfaces) {
		r.backdrops = append(r.backdrops, backdrop{})
	}
	r.backdrops = r.backdrops[:len(surfaces)]
	r.meshes.retain(surfaces)
	r.lines.retain(surfaces)
}

// drawPart draws a part of a picture into a target of that part's size.
func (r *Renderer) drawPart(p *picture.Picture, part image.Rectangle, dst *Target, q quality) error {
	if len(p.Surfaces) > 0 && part.In(p.Surfaces[0].Viewport) {
		dst.clearDepth()
	} else {
		dst.Clear(p.Background)
	}
	for i := range p.Surfaces {
		if err := r.drawSurface(p, i, part, dst, q); err != nil {
			return err
		}
	}
	gl.Flush() // so that the driver paints while the overlay is tessellated
	return r.overlay.Draw(p.Overlay, dst, part)
}

func (r *Renderer) drawSurface(p *picture.Picture, index int, part image.Rectangle, dst *Target, q quality) error {
	s, b := &p.Surfaces[index], &r.backdrops[index]
	view, visible := visiblePart(s, part)
	if visible.Empty() {
		return nil
	}
	if err := r.updateBackdrop(b, &s.Backdrop, view, q); err != nil {
		return err
	}
	area := visible.Sub(part.Min)
	if p.DepthsOnly {
		b.resolved.blit(dst, area, gl.DEPTH_BUFFER_BIT)
		return nil
	}
	if !r.warm {
		if err := r.warmUp(s, b, p.Overlay, part); err != nil {
			return err
		}
	}
	if err := r.drawTrails(s, b, dst, area, q); err != nil {
		return err
	}
	dst.bindArea(area)
	return r.balls.draw(view, s, b.resolved.depth)
}

// drawTrails fills an area with a backdrop that is up to date and the ribbons over it, from the cache if it has them.
func (r *Renderer) drawTrails(s *picture.Surface, b *backdrop, dst *Target, area image.Rectangle, q quality) error {
	paint := func(dst *Target, area image.Rectangle) error { return r.drawOverBackdrop(s, b, dst, area) }
	if q.saved || len(s.Ribbons) < manyRibbons {
		return paint(dst, area)
	}
	return b.crowd.draw(s.Ribbons, dst, area, paint)
}

// drawOverBackdrop copies a backdrop that is up to date into an area, and draws the ribbons there.
func (r *Renderer) drawOverBackdrop(s *picture.Surface, b *backdrop, dst *Target, area image.Rectangle) error {
	if err := r.copyBackdrop(b, dst, area); err != nil {
		return err
	}
	r.lines.drawRibbons(b.key.view, s.Ribbons, b.resolved.depth)
	return nil
}
