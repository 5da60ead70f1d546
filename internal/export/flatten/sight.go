package flatten

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

// sight projects a surface's points, and tells what its mesh hides.
type sight struct {
	view   camera.View
	matrix mgl32.Mat4
	eye    mgl32.Vec3
	focal  float32
	// planes bound what is in view, with a margin.
	planes   []mgl32.Vec4
	viewport image.Rectangle
	// depths is nil if the mesh hides nothing.
	depths *image.RGBA
}

func newSight(s *picture.Surface, depths *image.RGBA) *sight {
	const marginInLines = 20 // which is more than half of any ribbon's width
	around := rectOf(s.Viewport).Inset(-marginInLines*s.Backdrop.LineWidth, -marginInLines*s.Backdrop.LineWidth)
	x, y, z, w := s.View.Crop(around.Min, around.Max.Sub(around.Min)).Matrix().Rows()
	return &sight{
		view:     s.View,
		matrix:   s.View.Matrix(),
		eye:      s.View.Eye(),
		focal:    s.View.Focal(),
		planes:   []mgl32.Vec4{w.Add(z), w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)},
		viewport: s.Viewport,
		depths:   depths,
	}
}

// projected is a point on screen.
type projected struct {
	pixel mgl32.Vec2
	// depth is as [picture.Depth] gives it, and is negative before the near plane.
	depth float32
	// scale is the pixels to a unit of the box there.
	scale float32
}

func (s *sight) project(point mgl32.Vec3) projected {
	clip := s.matrix.Mul4x1(point.Vec4(1))
	half := 0.5 / clip[3]
	return projected{
		pixel: mgl32.Vec2{(0.5 + half*clip[0]) * s.view.Size[0], (0.5 - half*clip[1]) * s.view.Size[1]},
		depth: 0.5 + half*clip[2],
		scale: s.focal / clip[3],
	}
}

// meshDepth takes the nearest pixel of the viewport.
func (s *sight) meshDepth(pixel mgl32.Vec2) float32 {
	if s.depths == nil {
		return 1
	}
	return picture.Depth(s.depths, image.Point{
		X: max(min(int(pixel[0]), s.viewport.Max.X-1, s.depths.Rect.Max.X-1), s.viewport.Min.X, 0),
		Y: max(min(int(pixel[1]), s.viewport.Max.Y-1, s.depths.Rect.Max.Y-1), s.viewport.Min.Y, 0),
	})
}

// probe is a pixel, and in the third place the depth of the mesh there at which a point on the surface is half hidden.
type probe = mgl32.Vec3

// probe floats clear of the surface by some pixels and by a slack in the box's units, as that of probe.glsl does.
func (s *sight) probe(point mgl32.Vec3, pixels, slack float32) probe {
	lift := slack + max(pixels, 2)/s.project(point).scale
	point[2] += lift
	toEye := s.eye.Sub(point)
	nearer := toEye.Mul(min(3*lift/toEye.Len(), 0.2))
	fading, faded := s.project(point.Add(nearer)), s.project(point.Add(nearer.Mul(3)))
	return fading.pixel.Vec3((fading.depth + faded.depth) / 2)
}

func (s *sight) sees(p probe) bool { return s.meshDepth(p.Vec2()) >= p[2] }

// clearOfMesh is the probe of a point that shows only where there is no mesh at all.
func (s *sight) clearOfMesh(point mgl32.Vec3) probe { return s.project(point).pixel.Vec3(1) }
