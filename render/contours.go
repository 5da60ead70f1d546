package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
)

// setContours sets the uniforms of contours.glsl, but for its table.
func setContours(p *program, b *picture.Backdrop) {
	c := &b.Contours
	if c.Chosen {
		setChosen(p, c.Lines, float64(b.Mesh.Origin()[2]))
		return
	}
	span := c.To - c.From
	atOrigin := c.From + span*float64(b.Mesh.Origin()[2])
	switch {
	case c.Major == 0:
		span = 1
	case c.Levels == nil:
		atOrigin = math.Remainder(atOrigin, c.Major) // which spares float32 the leading digits
	default:
		scale := mgl32.Vec3{float32(c.Base)}
		if c.Knee {
			scale[1] = 0.5
		}
		if c.EachDecade {
			scale[2] = 1
		}
		p.setVec3("logScale", scale)
	}
	p.setVec3("contours", rulingUniform(atOrigin, span, c.Major))

	var rises, gaps [len(c.Gaps)]float32
	for i, knot := range c.Gaps {
		rises[i], gaps[i] = knot[0]-b.Mesh.Origin()[2], knot[1]
	}
	gl.Uniform4fv(p.uniform("knotRises"), rises[:])
	gl.Uniform4fv(p.uniform("knotGaps"), gaps[:])
}

// setChosen lists the contours in fours, and fills the last four up with one that is out of sight.
func setChosen(p *program, lines []picture.Contour, origin float64) {
	const outOfSight = 1e30
	fours := max((len(lines)+3)/4, 1)
	rises := slices.Repeat([]float32{outOfSight}, 4*fours)
	for i, line := range lines {
		rises[i] = float32(line.Level - origin)
	}
	gl.Uniform4fv(p.uniform("chosenRises"), rises)
	p.setInt("chosenFours", fours)
}

// contourTable is a texture of the contours that were last asked for. For each level from 0 to 1 it has the nearest
// contour's level, and the gap between the contours on either side.
type contourTable struct {
	levels  []float32
	texture imageTexture
}

func (t *contourTable) release() { t.texture.release() }

func (t *contourTable) of(levels []float32) imageTexture {
	if t.texture == 0 || !slices.Equal(levels, t.levels) {
		t.release()
		*t = contourTable{levels: levels, texture: newContourTexture(levels)}
	}
	return t.texture
}

func newContourTexture(levels []float32) imageTexture {
	const entries, outOfSight = 1024, 100
	if len(levels) < 2 {
		levels = slices.Concat([]float32{-outOfSight}, levels, []float32{outOfSight})
	}
	table := make([]float32, 0, 2*entries)
	below := 0
	for i := range entries {
		level := (float32(i) + 0.5) / entries
		for below+2 < len(levels) && levels[below+1] < level {
			below++
		}
		nearest, gap := levels[below], levels[below+1]-levels[below]
		if level > nearest+gap/2 {
			nearest = levels[below+1]
		}
		table = append(table, nearest, gap)
	}
	return imageTexture(newFloatTexture(gl.RG32F, gl.NEAREST, image.Pt(entries, 1), table))
}
