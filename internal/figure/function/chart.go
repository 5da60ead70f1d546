package function

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/plot"
)

// NoInput stands for the second input of a network that has only one.
const NoInput = -1

// Chart is where the data lie in a panel. Its x is an input, and its y is another, or else the first target.
// Both are in the data's own units.
type Chart struct {
	Area draw.Rect
	// Inputs has the indices of those along x and y. The second may be [NoInput].
	Inputs [2]int
	X, Y   plot.Scale
}

// Pixel returns the place of a value. One far outside the chart is brought within reach.
func (c Chart) Pixel(x, y float64) mgl32.Vec2 {
	const reach = 100
	within := func(fraction float64) float32 { return float32(min(max(fraction, -reach), reach)) }
	return mgl32.Vec2{
		c.Area.Min[0] + c.Area.W()*within(c.X.Fraction(x)),
		c.Area.Max[1] - c.Area.H()*within(c.Y.Fraction(y)),
	}
}

// Value is the inverse of [Chart.Pixel].
func (c Chart) Value(pixel mgl32.Vec2) (x, y float64) {
	across := (pixel[0] - c.Area.Min[0]) / c.Area.W()
	up := (c.Area.Max[1] - pixel[1]) / c.Area.H()
	return c.X.Value(float64(across)), c.Y.Value(float64(up))
}
