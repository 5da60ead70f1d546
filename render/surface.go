package render

import (
	"cmp"
	"image"
	"image/color"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/shaders"
)

// Surface is a relief and the way to draw it.
type Surface struct {
	Relief *Relief
	// Colours is a row of 256, from the lowest level to the highest.
	Colours *Picture
	// Tint, if there is one, takes the place of the level in choosing them. Its red
	// is a level, its green draws a line, and its blue paints over with Lost.
	Tint *Picture
	Lost color.NRGBA
	// The surface is cut off at Floor and Ceiling.
	BoxHeight, Floor, Ceiling float32
	// Detail is zero for the finest mesh. Colour, light and contours are worked out for each pixel, so it shows only in the outline.
	Detail Detail
	// Cut says that the surface reaches past them somewhere. It is striped there.
	Cut bool
	// Contours is their levels, in rising order. They are ContourWidth pixels wide.
	Contours     []float32
	ContourWidth float32
}

// DrawSurface draws into the bound target. A parallel view is a map: it is unlit, and nothing is cut off.
// If it has fitted a mesh to the view, it returns the outline for [Renderer.Smooth], which the caller releases.
func (r *Renderer) DrawSurface(view camera.View, s Surface) (outline *Outline, err error) {
	// The light hangs over the viewer's left shoulder, so every side is lit alike.
	level := view.Pose
	level.Elevation = 0
	right, up, back := level.Axes()
	light := up.Mul(0.75).Add(back.Mul(0.25)).Sub(right.Mul(0.55)).Normalize()
	_, _, towardsEye := view.Axes()

	finish := shaders.Finish{Tinted: s.Tint != nil, Hatched: s.Relief.samples.Margins != nil, Cut: s.Cut}
	first, gap, even := evenSpacing(s.Contours)
	finish.Uneven = !even
	if r.surfaces[finish] == nil {
		if r.surfaces[finish], err = newProgram(shaders.Surface(finish)); err != nil {
			return nil, err
		}
	}
	p := r.surfaces[finish]
	m, fitted := r.meshFor(view, s)
	shifts := cmp.Or(s.Relief.shifts, r.unshifted)
	p.use()
	p.setMat4("view", view.Matrix())
	if even {
		p.setVec2("contours", mgl32.Vec2{first, gap})
	} else {
		table := newContourTable(s.Contours) // first, since making it binds it to the active unit
		defer gl.DeleteTextures(1, &table)
		p.setTexture("contours", 4, gl.TEXTURE_2D, table)
	}
	p.setTexture("relief", 0, gl.TEXTURE_2D, s.Relief.texture)
	p.setTexture("colourMap", 1, gl.TEXTURE_2D, s.Colours.texture)
	p.setTexture("shifts", 2, gl.TEXTURE_2D, shifts)
	if s.Tint != nil {
		p.setTexture("tint", 3, gl.TEXTURE_2D, s.Tint.texture)
		p.setVec4("lost", premultiplied(s.Lost))
	}
	p.setVec2("cells", m.cells)
	p.setFloat("boxHeight", s.BoxHeight)
	p.setVec2("limits", mgl32.Vec2{s.Floor, s.Ceiling})
	p.setFloat("flatness", view.Parallel)
	p.setVec3("light", light)
	p.setVec3("halfway", light.Add(towardsEye).Normalize())
	p.setFloat("contourWidth", s.ContourWidth)

	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CLIP_DISTANCE0)
	gl.Enable(gl.CLIP_DISTANCE1)
	gl.DrawElements(gl.TRIANGLES, m.count, gl.UNSIGNED_INT, nil)
	gl.Disable(gl.CLIP_DISTANCE1)
	gl.Disable(gl.CLIP_DISTANCE0)
	gl.Disable(gl.DEPTH_TEST)
	if fitted == nil {
		return nil, nil
	}
	gl.Flush() // so that the driver paints meanwhile
	ends := r.outliner.edges(outlined{fitted.points, r.triangles, view, s.Floor, s.Ceiling})
	return &Outline{newFloatBuffer(gl.RGBA32F, ends), len(ends) / 8}, nil
}

// meshFor returns a lattice only if it has chosen triangles from it.
func (r *Renderer) meshFor(view camera.View, s Surface) (mesh, *lattice) {
	relief, cells := s.Relief, s.Detail.Cells
	switch {
	case cells != 0 && relief.Fits():
		if relief.Patched() {
			cells = relief.samples.Size.X - 1
		}
		if r.fitted.release(); relief.lattices[cells] == nil {
			relief.lattices[cells] = newLattice(cells, relief.samples, s.BoxHeight)
		}
		r.triangles = relief.lattices[cells].triangles(r.triangles[:0], view, s.Detail.Pixels)
		r.fitted = newMesh(image.Pt(cells, cells), r.triangles)
		return r.fitted, relief.lattices[cells]
	case relief.Patched(), relief.Fine():
		return relief.ownMesh(), nil
	case r.finest.count == 0:
		r.finest = wholeMesh(image.Pt(finestCells, finestCells))
	}
	return r.finest, nil
}

// Wall is a parallelogram: a corner and the two edges that leave it.
type Wall struct {
	Corner, Along, Across mgl32.Vec3
}

// DrawWall paints over whatever the bound target holds, and hides nothing drawn later.
func (r *Renderer) DrawWall(view camera.View, wall Wall, paint color.NRGBA) {
	p := r.wall
	p.use()
	p.setMat4("view", view.Matrix())
	p.setVec3("corner", wall.Corner)
	p.setVec3("along", wall.Along)
	p.setVec3("across", wall.Across)
	p.setVec4("paint", premultiplied(paint))
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}
