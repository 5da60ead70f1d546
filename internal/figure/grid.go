package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// grid covers a rectangle with so many cells of whole pixels, row by row, in the shape that leaves a box largest.
// If the last row has fewer cells, they are wider.
func grid(room draw.Rect, count int) (cells []draw.Rect) {
	columns := bestColumns(room, count)
	rows := rowsFor(count, columns)
	for row := range rows {
		inRow := min(columns, count-row*columns)
		corner := func(column, row int) mgl32.Vec2 {
			return room.Min.Add(mgl32.Vec2{
				wholePixels(room.W() * float32(column) / float32(inRow)),
				wholePixels(room.H() * float32(row) / float32(rows)),
			})
		}
		for column := range inRow {
			cells = append(cells, draw.Rect{Min: corner(column, row), Max: corner(column+1, row+1)})
		}
	}
	return cells
}

func rowsFor(count, columns int) int { return (count + columns - 1) / columns }

func bestColumns(room draw.Rect, count int) int {
	sizeWith := func(columns int) float32 {
		return boxSize(draw.XYWH(0, 0, room.W()/float32(columns), room.H()/float32(rowsFor(count, columns))))
	}
	best := 1
	for columns := 2; columns <= count; columns++ {
		if sizeWith(columns) > sizeWith(best) {
			best = columns
		}
	}
	return best
}

func wholePixels(length float32) float32 { return float32(int(length)) }
