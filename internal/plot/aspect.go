package plot

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/scene"
)

// The least share of the box's longer side that its shorter side has.
const (
	// leastUsableShare holds unless the scene asks for one scale.
	leastUsableShare = 1.0 / 3
	// leastShare holds even then, since a narrower box would be a line.
	leastShare = 0.02
)

// roundingShare is how much of a range's width may be rounding error.
const roundingShare = 1e-9

// Aspect returns the scene's aspect. Where that is left open, x and y have one scale if they are the same kind of
// quantity and the plot is then no sliver.
func (l *Landscape) Aspect() string {
	if asked := l.Scene.Surface.Aspect; asked != "" && asked != scene.AspectAuto {
		return asked
	}
	x, y := l.relativeWidths()
	if l.surface.properties().UnlikeAxes || min(x, y) < leastUsableShare*(1-roundingShare) {
		return scene.AspectSquare
	}
	return scene.AspectEqual
}

// relativeWidths returns the widths of the ranges of x and y, as shares of the wider.
func (l *Landscape) relativeWidths() (x, y float64) {
	axes := l.Scene.Surface
	x, y = axes.X.Range[1]-axes.X.Range[0], axes.YRange()[1]-axes.YRange()[0]
	return x / max(x, y), y / max(x, y)
}

// half returns the [Box.Half] of the landscape's box.
func (l *Landscape) half() mgl32.Vec2 {
	if l.Aspect() == scene.AspectSquare {
		return mgl32.Vec2{1, 1}
	}
	x, y := l.relativeWidths()
	return mgl32.Vec2{float32(max(x, leastShare)), float32(max(y, leastShare))}
}
