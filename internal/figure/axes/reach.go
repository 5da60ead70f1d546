package axes

import (
	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
)

// Reach returns the bounds of a box on screen together with its labels, if nothing is in their way.
func (a Axes) Reach(view camera.View, box draw.Rect) draw.Rect {
	a.Pen.Canvas = draw.NewCanvas(a.Pen.Fonts)
	for axis := range a.Names {
		a.Names[axis].pen.Canvas = a.Pen.Canvas
	}
	u := a.Pen.Unit
	placer := pen.Placer{Bounds: box.Inset(-400*u, -400*u), Gap: 3 * u}
	a.Draw(view, &placer)
	placer.Take(box)
	return placer.Extent().Inset(-2.2*placer.Gap, -2.2*placer.Gap)
}
