package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// LensFor returns the lens that puts Target at a pixel, with a focal length in pixels.
func LensFor(size, centre mgl32.Vec2, focal float32) Lens {
	return Lens{
		Shift:     mgl32.Vec2{centre[0]/size[0] - 0.5, centre[1]/size[1] - 0.5},
		Telephoto: float32(math.Log2(float64(focal / View{Size: size}.Focal()))),
	}
}

// Crop returns the view of a part of the picture, which has its top left corner at a pixel.
// The part may reach beyond the picture.
func (v View) Crop(corner, size mgl32.Vec2) View {
	if corner != (mgl32.Vec2{}) || size != v.Size {
		v.Lens = LensFor(size, v.Centre().Sub(corner), v.Focal())
		v.Size = size
	}
	return v
}

// Fit keeps the view's direction and lens, and returns the pose from which points fill
// the part of the picture between the corners lo and hi. The pose's Target is
// as far away as the middle of the points, and no nearer than minDistance.
func (v View) Fit(points []mgl32.Vec3, lo, hi mgl32.Vec2, minDistance float32) Pose {
	right, up, back := v.Axes()
	var middle mgl32.Vec3
	for _, point := range points {
		middle = middle.Add(point.Mul(1 / float32(len(points))))
	}
	centre, focal := v.Centre(), v.Focal()
	across := newWedge(points, middle, right, back, (lo[0]-centre[0])/focal, (hi[0]-centre[0])/focal)
	upward := newWedge(points, middle, up, back, (centre[1]-hi[1])/focal, (centre[1]-lo[1])/focal)

	pose := v.Pose
	pose.Distance = max(across.distance(), upward.distance(), minDistance)
	pose.Target = middle.Add(right.Mul(across.shift(pose.Distance))).Add(up.Mul(upward.shift(pose.Distance)))
	return pose
}

// wedge is two opposite sides of the viewing pyramid, pushed up against the
// points. Along one screen axis, an eye at a distance d sees every point if its
// shift lies between least − highSlope·d and most − lowSlope·d.
type wedge struct {
	lowSlope, highSlope, least, most float32
}

func newWedge(points []mgl32.Vec3, middle, axis, back mgl32.Vec3, lowSlope, highSlope float32) wedge {
	w := wedge{lowSlope, highSlope, -math.MaxFloat32, math.MaxFloat32}
	for _, point := range points {
		along, nearer := point.Sub(middle).Dot(axis), point.Sub(middle).Dot(back)
		w.least = max(w.least, along+highSlope*nearer)
		w.most = min(w.most, along+lowSlope*nearer)
	}
	return w
}

func (w wedge) distance() float32 { return (w.least - w.most) / (w.highSlope - w.lowSlope) }

func (w wedge) shift(distance float32) float32 {
	return (w.least + w.most - (w.highSlope+w.lowSlope)*distance) / 2
}
