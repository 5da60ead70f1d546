package locator

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/plot"
)

// cell is a square of a quadtree over the box. Cells are fixed to the ground, and so are the labels that they offer.
type cell struct {
	// corners run along x first. They may lie beyond the box.
	corners [4]sample
	side    float32
	// odd tells the two colours of a chessboard apart.
	odd bool
}

// A search ends at cells of float32's precision, and keeps within bounds on a cliff, whose cells never grow low.
const (
	smallestSide = 2e-5
	mostCells    = 1500
)

// cellsInView yields those that may be in a part of a picture and have a side of so many pixels, the larger first.
// Their order does not depend on the view.
func (g ground) cellsInView(view camera.View, part draw.Rect, leastPixels float32) iter.Seq[cell] {
	root := cell{side: 2}
	for i, corner := range []mgl32.Vec2{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		root.corners[i] = g.sampleAt(corner)
	}
	eye, seen := view.Eye(), plot.NewFrustum(view.Crop(part.Min, part.Max.Sub(part.Min)), 1)
	return func(yield func(cell) bool) {
		for queue := []cell{root}; len(queue) > 0; queue = queue[1:] {
			c := queue[0]
			centre, half, found := g.bounds(c)
			if !found || !seen.Touches(centre, half) {
				continue
			}
			if !yield(c) {
				return
			}
			pixels := c.side * pixelsPerUnit(view, plot.DistanceToCuboid(eye, centre, half))
			if pixels/2 > leastPixels && c.side > smallestSide && len(queue) < mostCells {
				quarters := g.quarters(c)
				queue = append(queue, quarters[:]...)
			}
		}
	}
}

// bounds returns a cuboid that very likely holds a cell's ground. It reports false beyond the box and within a hole.
func (g ground) bounds(c cell) (centre, half mgl32.Vec3, found bool) {
	centre = c.corners[0].at.Vec2().Add(mgl32.Vec2{c.side / 2, c.side / 2}).Vec3(0)
	if max(mgl32.Abs(centre[0])-g.Half[0], mgl32.Abs(centre[1])-g.Half[1]) > c.side/2 {
		return centre, half, false
	}
	lowest, highest := g.Ceiling(), g.Floor()
	for _, corner := range c.corners {
		if z := mgl32.Clamp(corner.at[2], g.Floor(), g.Ceiling()); !math.IsNaN(float64(z)) {
			lowest, highest = min(lowest, z), max(highest, z)
		}
	}
	const largestHole = 0.1 // a larger cell may have ground between four corners that have none
	centre[2] = (lowest + highest) / 2
	half = mgl32.Vec3{c.side / 2, c.side / 2, mgl32.Abs(highest-lowest) + c.side}
	return centre, half, lowest <= highest || c.side > largestHole
}

func (g ground) quarters(c cell) (quarters [4]cell) {
	middle := func(first, second int) sample {
		a, b := c.corners[first], c.corners[second]
		return g.sample((a.X+b.X)/2, (a.Y+b.Y)/2)
	}
	lattice := [9]sample{
		c.corners[0], middle(0, 1), c.corners[1],
		middle(0, 2), middle(0, 3), middle(1, 3),
		c.corners[2], middle(2, 3), c.corners[3],
	}
	for i, first := range []int{0, 1, 3, 4} {
		corners := [4]sample{lattice[first], lattice[first+1], lattice[first+3], lattice[first+4]}
		quarters[i] = cell{corners: corners, side: c.side / 2, odd: first%2 == 1}
	}
	return quarters
}

// relief is the difference between the highest corner's height and the lowest one's.
func (c cell) relief() float64 {
	heights := []float64{c.corners[0].Loss, c.corners[1].Loss, c.corners[2].Loss, c.corners[3].Loss}
	return slices.Max(heights) - slices.Min(heights)
}

// transect returns the ends of the way across a cell on which an axis's label is sought, the lower value first.
// Those of x and y keep off the cell's middle and sides, where the roundest lines of the other tend to be.
func (c cell) transect(axis int) (from, to sample) {
	from, to = c.corners[0], c.corners[3]
	switch axis {
	case 0:
		from.Y += 0.3 * (to.Y - from.Y)
		to.Y = from.Y
	case 1:
		from.X += 0.7 * (to.X - from.X)
		to.X = from.X
	default:
		if c.odd {
			from, to = c.corners[1], c.corners[2]
		}
		if from.Loss > to.Loss {
			return to, from
		}
	}
	return from, to
}
