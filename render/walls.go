package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// wallProgram chooses the one for a backdrop. A window has the same for all views, as it has for the surface.
func (r *Renderer) wallProgram(content *picture.Backdrop, saved bool) (*program, error) {
	if saved && content.Sky == (picture.Sky{}) {
		return ready(&r.programs.plainWall, shaders.PlainWall)
	}
	return r.programs.wall, nil
}

// drawWalls paints the sky, then the walls, then their lines.
func (r *Renderer) drawWalls(p *program, view camera.View, content *picture.Backdrop) {
	p.use()
	setSky(p, view, content)
	if content.Sky != (picture.Sky{}) {
		wholeView := picture.Wall{Corner: mgl32.Vec3{-1, -1}, Along: mgl32.Vec3{2, 0}, Across: mgl32.Vec3{0, 2}}
		drawWall(p, mgl32.Ident4(), wholeView)
	}
	for _, wall := range content.Walls {
		if wall.Colour.A > 0 {
			drawWall(p, view.Matrix(), wall)
		}
	}
	for _, wall := range content.Walls {
		r.lines.drawPlain(view, wall.Grid, wall.GridColour, content.LineWidth)
	}
}

// setSky sets what shows through a wall.
func setSky(p *program, view camera.View, content *picture.Backdrop) {
	sky := content.Sky
	if sky == (picture.Sky{}) {
		sky = picture.Sky{Zenith: content.Background, Horizon: content.Background, Nadir: content.Background}
	}
	p.setVec4("zenith", premultiplied(sky.Zenith))
	p.setVec4("horizon", premultiplied(sky.Horizon))
	p.setVec4("nadir", premultiplied(sky.Nadir))

	// The camera has no roll, so the sky is taken to change only from row to row.
	_, up, back := view.Axes()
	perPixel := up[2] / view.Focal()
	p.setVec2("climb", mgl32.Vec2{-back[2] - perPixel*(view.Size[1]-view.Centre()[1]), perPixel})
}

func drawWall(p *program, toClip mgl32.Mat4, wall picture.Wall) {
	p.setMat4("toClip", toClip)
	p.setVec3("corner", wall.Corner)
	p.setVec3("along", wall.Along)
	p.setVec3("across", wall.Across)
	p.setVec4("paint", premultiplied(wall.Colour))
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}
