package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// reliefTexel is all that a pixel of the surface needs from a sample, as ground.glsl reads it.
type reliefTexel struct {
	// level runs from 0 to 1, and its slopes are for a unit of the box.
	level, slopeX, slopeY float32
	// hatching is negative where the surface is hatched.
	hatching float32
}

// fillReliefRow works out a row of a field's texels. Half is half the box's width and depth.
func fillReliefRow(row []reliefTexel, field *picture.HeightField, half mgl32.Vec2, y int) {
	columns, lastX, lastY := field.Size.X, field.Size.X-1, field.Size.Y-1
	cellsPerX, cellsPerY := float32(lastX)/(2*half[0]), float32(lastY)/(2*half[1])
	below, above := max(y-1, 0), min(y+1, lastY)
	perRow := 1 / float32(above-below)
	levels, lower, upper := field.Levels[y*columns:], field.Levels[below*columns:], field.Levels[above*columns:]
	for x := range row {
		left, right := max(x-1, 0), min(x+1, lastX)
		level := levels[x]
		slopeX := (levels[right] - levels[left]) / float32(right-left)
		slopeY := (upper[x] - lower[x]) * perRow
		if field.HasHoles() || isNaN(level+slopeX+slopeY) {
			level, slopeX, slopeY = amongHoles(field, x, y)
		}
		row[x] = reliefTexel{level: level, slopeX: slopeX * cellsPerX, slopeY: slopeY * cellsPerY, hatching: 1}
	}
	if field.Hatching != nil {
		for x := range row {
			row[x].hatching = hatchingAt(field, float64(x)/float64(lastX), float64(y)/float64(lastY))
		}
	}
}

// amongHoles returns the level of a sample that may be shifted or lack neighbours, and its change for a cell.
func amongHoles(field *picture.HeightField, x, y int) (level, slopeX, slopeY float32) {
	here := placeOf(field, x, y, place{float32(x), float32(y), 0.5})
	if i := 2 * (y*field.Size.X + x); field.Slopes != nil && (field.Slopes[i] != 0 || field.Slopes[i+1] != 0) {
		return here.level, field.Slopes[i], field.Slopes[i+1]
	}
	along := placeOf(field, min(x+1, field.Size.X-1), y, here).sub(placeOf(field, max(x-1, 0), y, here))
	across := placeOf(field, x, min(y+1, field.Size.Y-1), here).sub(placeOf(field, x, max(y-1, 0), here))
	area := max(along.x*across.y-along.y*across.x, 1e-3)
	slopeX = (along.level*across.y - along.y*across.level) / area
	slopeY = (along.x*across.level - along.level*across.x) / area
	return here.level, slopeX, slopeY
}

// place is where a sample lies, in cells, with its level.
type place struct{ x, y, level float32 }

func (p place) sub(q place) place { return place{p.x - q.x, p.y - q.y, p.level - q.level} }

// placeOf returns inHole for a sample that has no level.
func placeOf(field *picture.HeightField, x, y int, inHole place) place {
	i := y*field.Size.X + x
	p := place{float32(x), float32(y), field.Levels[i]}
	if isNaN(p.level) {
		return inHole
	}
	if field.Shifts != nil {
		p.x += field.Shifts[2*i]
		p.y += field.Shifts[2*i+1]
	}
	return p
}

// hatchingAt interpolates a field's hatching at a share of its width and of its depth.
func hatchingAt(field *picture.HeightField, u, v float64) float32 {
	size := field.HatchingSize
	x, y := u*float64(size.X-1), v*float64(size.Y-1)
	left, below := int(x), int(y)
	right, above := min(left+1, size.X-1), min(below+1, size.Y-1)
	inRow := func(row int) float64 {
		values := field.Hatching[row*size.X:]
		return values[left] + (x-float64(left))*(values[right]-values[left])
	}
	lower := inRow(below)
	return float32(lower + (y-float64(below))*(inRow(above)-lower))
}

func isNaN(v float32) bool { return math.IsNaN(float64(v)) }
