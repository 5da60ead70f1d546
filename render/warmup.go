package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// WarmStretch has a software renderer compile what stretches a reduced backdrop, which its disk cache does not keep.
// It spoils a few of the target's pixels.
func (r *Renderer) WarmStretch(dst *Target) error {
	if !r.Driver.Software {
		return nil
	}
	standIn, err := NewTarget(image.Pt(standInSide, standInSide), 0)
	if err != nil {
		return err
	}
	defer standIn.Release()
	standIn.stretchTo(dst, image.Rectangle{Max: standIn.size.Mul(2)})
	return nil
}

// WarmDraw draws a few pixels with each of the usual programs, and does not wait. A browser's driver finishes compiling
// a program at its first draw, which it then does while the first picture is being composed.
func (r *Renderer) WarmDraw() error {
	view, ink := standInView(), color.NRGBA{A: 255}
	whole := image.Rect(0, 0, int(view.Size[0]), int(view.Size[1]))
	line := &picture.Lines{Segments: [][2]mgl32.Vec4{{{-1, 0, 0, 0}, {1, 0, 0, 0}}}}
	s := picture.Surface{Viewport: whole, View: view, Backdrop: *backdropWith(shaders.Features{})}
	s.Backdrop.Walls = []picture.Wall{{
		Corner: mgl32.Vec3{-2, -2}, Along: mgl32.Vec3{4}, Across: mgl32.Vec3{0, 4}, Colour: ink, Grid: line,
	}}
	s.Ribbons = []picture.Ribbon{{Lines: line, Until: 1, Core: ink, Width: 2}}
	s.Balls = []picture.Ball{{Radius: 2, Core: ink}}
	canvas := draw.NewCanvas(nil)
	canvas.Fill(draw.XYWH(0, 0, 4, 4), ink, 1)
	if err := r.overlay.create(); err != nil { // now, since its check would wait for the other draws
		return err
	}
	p := &picture.Picture{Size: whole.Max, Draft: true, Surfaces: []picture.Surface{s}, Overlay: canvas.List()}
	defer gl.Flush()
	return r.Draw(p, Screen(p.Size))
}

// warmUp draws what lies over a backdrop into a few pixels that are thrown away. A software renderer compiles each
// program at its first draw. The real draws must wait for the backdrop, and these need not, so the compiling is done
// while that is being painted.
func (r *Renderer) warmUp(s *picture.Surface, b *backdrop, overlay draw.List, part image.Rectangle) error {
	r.warm = true
	if !r.Driver.Software || gl.ES { // where making a target would wait for the backdrop
		return nil
	}
	size := image.Pt(standInSide, standInSide)
	standIn, err := NewTarget(size, 0)
	if err != nil {
		return err
	}
	defer standIn.Release()
	scratch, err := NewTarget(size, 0)
	if err != nil {
		return err
	}
	defer scratch.Release()

	scratch.Bind()
	if b.silhouette != nil {
		if err := r.smooth(b.silhouette, standIn, 1); err != nil {
			return err
		}
	}
	r.lines.drawRibbons(b.key.view, s.Ribbons[:min(len(s.Ribbons), 1)], standIn.depth)
	if err := r.balls.draw(b.key.view, s, standIn.depth); err != nil {
		return err
	}
	return r.overlay.Draw(overlay, scratch, part)
}
