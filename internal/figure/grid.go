package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// grid is so many cells of one size, row by row.
type grid struct{ count, columns int }

// bestGrid has the shape that leaves a box largest.
func bestGrid(room draw.Rect, count int, shape proportions) (best grid, size float32) {
	for columns := count; columns >= 1; columns-- {
		g := grid{count: count, columns: columns}
		free := g.cellSize(room).Sub(shape.overhead)
		box := min(free[0]/shape.aspect, free[1])
		if columns == count || box > size {
			best, size = g, box
		}
	}
	return best, size
}

func (g grid) rows() int { return (g.count + g.columns - 1) / g.columns }

// cellSize is in whole pixels, and never 0.
func (g grid) cellSize(room draw.Rect) mgl32.Vec2 {
	width, height := room.W()/float32(g.columns), room.H()/float32(g.rows())
	return mgl32.Vec2{max(wholePixels(width), 1), max(wholePixels(height), 1)}
}

// cell returns one of them. A last row that has fewer is centred.
func (g grid) cell(room draw.Rect, index int) draw.Rect {
	size := g.cellSize(room)
	row, column := index/g.columns, index%g.columns
	inRow := min(g.columns, g.count-row*g.columns)
	left := wholePixels(room.Centre()[0] - float32(inRow)*size[0]/2)
	return draw.XYWH(left+float32(column)*size[0], wholePixels(room.Min[1])+float32(row)*size[1], size[0], size[1])
}

func wholePixels(length float32) float32 { return float32(int(length)) }
