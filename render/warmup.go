package render

import (
	"image"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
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

// warmUp draws what lies over a backdrop into a few pixels that are thrown away. A software renderer compiles each
// program at its first draw. The real draws must wait for the backdrop, and these need not, so the compiling is done
// while that is being painted.
func (r *Renderer) warmUp(s *picture.Surface, b *backdrop, overlay draw.List, part image.Rectangle) error {
	r.warm = true
	if !r.Driver.Software {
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
