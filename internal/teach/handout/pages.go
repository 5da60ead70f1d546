package handout

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// block is a part of a page that cannot be broken.
type block struct {
	// above is the space before it, which the top of a page leaves out.
	above, height float32
	bond          bond
	// draw is given the block's top left corner.
	draw func(corner mgl32.Vec2)
}

// bond is how closely a block belongs to the one before it.
type bond int

const (
	// loose is between steps, where a page ends best.
	loose bond = iota
	// withinStep breaks only in a long step.
	withinStep
	// firm follows a heading or a caption.
	firm
)

// paginate draws blocks in the columns of as many pages as they need.
func paginate(canvas *draw.Canvas, blocks []block, column draw.Rect) (pages []draw.List) {
	for len(blocks) > 0 {
		count := pageLength(blocks, column.H())
		canvas.Reset()
		corner := column.Min
		for i, b := range blocks[:count] {
			if i > 0 {
				corner[1] += b.above
			}
			b.draw(corner)
			corner[1] += b.height
		}
		pages = append(pages, canvas.List())
		blocks = blocks[count:]
	}
	return pages
}

// pageLength is how many blocks the next page takes. It ends between steps unless that leaves much of it empty.
func pageLength(blocks []block, height float32) int {
	const wellFilled = 0.65
	var betweenSteps, withinAStep int
	used := blocks[0].height
	for count := 1; count < len(blocks); count++ {
		next := blocks[count]
		if next.bond == loose && used >= wellFilled*height {
			betweenSteps = count
		}
		if next.bond != firm {
			withinAStep = count
		}
		used += next.above + next.height
		if used > height {
			return cmp.Or(betweenSteps, withinAStep, count)
		}
	}
	return len(blocks)
}
