package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// evenSpacing describes contours by one level and their gap, if that is constant. No contours are two out of sight.
func evenSpacing(levels []float32) (first, gap float32, even bool) {
	if len(levels) < 2 {
		return append(levels, -50)[0], 100, true
	}
	first, gap = levels[0], (levels[len(levels)-1]-levels[0])/float32(len(levels)-1)
	for i, level := range levels {
		if mgl32.Abs(first+float32(i)*gap-level) > 1e-5 {
			return 0, 0, false
		}
	}
	return first, gap, true
}

// newContourTable has, for levels from 0 to 1, that of the nearest of two or more contours and the gap to the next.
func newContourTable(levels []float32) uint32 {
	const entries = 1024
	table, below := make([]float32, 0, 2*entries), 0
	for i := range entries {
		level := (float32(i) + 0.5) / entries
		for below+2 < len(levels) && levels[below+1] < level {
			below++
		}
		nearest, gap := levels[below], levels[below+1]-levels[below]
		if level > nearest+gap/2 {
			nearest += gap
		}
		table = append(table, nearest, gap)
	}
	return newFloatTexture(gl.RG32F, gl.NEAREST, image.Pt(entries, 1), table)
}
