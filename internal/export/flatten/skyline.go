package flatten

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// skyline is the top of the hill before a ball. A height field hides a ball from below, so each column has one.
type skyline struct {
	// left is the middle of the first column of pixels.
	left float32
	ys   []float32
}

// newSkyline reports whether the mesh hides any of the ball. As in ball.frag, only what is well in front does.
func newSkyline(s *sight, b picture.Ball) (line skyline, hides bool) {
	const radiiInFront = 1.6
	at := s.project(b.Centre)
	_, _, back := s.view.Axes()
	limit := s.project(b.Centre.Add(back.Mul(radiiInFront * b.Radius / at.scale))).depth
	firstPixel := func(centre float32) float32 { return float32(math.Floor(float64(centre-b.Radius))) - 0.5 }
	line.left = firstPixel(at.pixel[0])
	side := int(2*b.Radius) + 4
	for column := range side {
		pixel := mgl32.Vec2{line.left + float32(column), firstPixel(at.pixel[1])}
		top := pixel[1] - 0.5
		for range side {
			if s.meshDepth(pixel) >= limit {
				top++
			} else if pixel.Sub(at.pixel).Len() < b.Radius-0.5 {
				hides = true
			}
			pixel[1]++
		}
		line.ys = append(line.ys, top)
	}
	return line, hides
}

// at averages the columns near a place, which smooths the pixels' steps away.
func (l skyline) at(x float32) float32 {
	const reach = 3
	var sum, weights float32
	nearest := int(x - l.left + 0.5)
	for column := nearest - reach; column <= nearest+reach; column++ {
		weight := max(reach-mgl32.Abs(l.left+float32(column)-x), 0)
		sum += weight * l.ys[max(min(column, len(l.ys)-1), 0)]
		weights += weight
	}
	return sum / weights
}

// above paints the parts of some discs that show.
func (l skyline) above(discs []draw.Circle) (list draw.List) {
	const columns = 48
	for _, c := range discs {
		var upper, lower []mgl32.Vec2
		for i := range columns + 1 {
			sin, cos := math.Sincos(math.Pi * float64(i) / columns)
			x, half := c.Centre[0]-c.Radius*float32(cos), c.Radius*float32(sin)
			if top, hill := c.Centre[1]-half, l.at(x); top < hill {
				upper = append(upper, mgl32.Vec2{x, top})
				lower = append(lower, mgl32.Vec2{x, min(c.Centre[1]+half, hill)})
			}
		}
		if len(upper) > 1 {
			slices.Reverse(lower)
			shape := draw.Path{{Points: simplified(append(upper, lower...)), Closed: true}}
			list = append(list, draw.Fill{Shape: shape, Paint: c.Paint})
		}
	}
	return list
}
