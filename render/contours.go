package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// evenSpacing describes contours by one level and their gap, if that is constant.
func evenSpacing(levels []float32) (first, gap float32, even bool) {
	const outOfSight = 100 // a gap that puts every other contour far outside the box
	switch len(levels) {
	case 0:
		return -outOfSight / 2, outOfSight, true
	case 1:
		return levels[0], outOfSight, true
	}
	first = levels[0]
	gap = (levels[len(levels)-1] - first) / float32(len(levels)-1)
	for i, level := range levels {
		if mgl32.Abs(first+float32(i)*gap-level) > 1e-5 {
			return 0, 0, false
		}
	}
	return first, gap, true
}

// newContourTable makes a texture of two or more contours. For each level from 0 to 1 it has the nearest contour's
// level, and the gap between the contours on either side.
func newContourTable(levels []float32) uint32 {
	const entries = 1024
	table := make([]float32, 0, 2*entries)
	below := 0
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
