package figure

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure/surface"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// farthestTarget keeps a wild target or shift within float32.
const farthestTarget = 1000

// AimedAsDrawn is [Figure.Aimed] for a frame that is not about to be composed. It computes the frame's surface if the
// pose depends on that.
func (f *Figure) AimedAsDrawn(l Layout, frame Frame) (camera.Pose, error) {
	var err error
	if !frame.Aim.Whole() && !f.Plot.rides(frame) {
		err = f.Plot.showMoment(parallel.Now(), f.Plot.moment(f.Plot.pattern(frame), frame), frame.haste())
	}
	return f.Aimed(l, frame), err
}

// Aimed returns the pose of a frame that is framed. A target without a height lies on the frame's surface.
// The eye keeps clear of the surface last shown, which is also what a zoom with no target closes in on.
func (f *Figure) Aimed(l Layout, frame Frame) camera.Pose {
	if len(l.plots) > 0 && f.Plot.rides(frame) {
		return l.plots[0].ridePose(frame)
	}
	return f.Plot.aimed(l.Framing, f.Plot.pattern(frame), frame)
}

// moment returns the one at which a frame shows a pattern's share of the loss, or the whole.
func (p *Plot) moment(pattern int, frame Frame) surface.Moment {
	return surface.NewMoment(p.Prepared.landscape(pattern), p.selected(frame), frame.Step)
}

// aimed returns the pose that a frame's aim asks for, with the eye clear of the ground.
func (p *Plot) aimed(f Framing, pattern int, frame Frame) camera.Pose {
	aim := frame.Aim
	var pose camera.Pose
	lens, zoom := 1.0, cmp.Or(aim.Zoom, 1)
	switch {
	case aim.Target != nil:
		pose = f.fit(frame.Pose, 0, 1).Pose
		pose.Target = p.targetPosition(aim.Target, p.moment(pattern, frame))
		lens = cmp.Or(aim.Lens, 1)
	case zoom > 1:
		pose = p.onSurface(f.fit(frame.Pose, 0, wholeLens(aim)))
	default:
		pose = f.fit(frame.Pose, 0, wholeLens(aim)).Pose
	}
	for axis, shift := range aim.Shift {
		pixels := mgl32.Clamp(float32(shift), -farthestTarget, farthestTarget) * boxSize(f.room)
		pose.Lens.Shift[axis] += pixels / f.size[axis]
	}
	pose.Distance *= float32(lens / zoom)
	pose.Lens.Telephoto += float32(math.Log2(lens))
	return p.Terrain.Clearing(pose)
}

// onSurface moves a view's target along the line of sight to the surface last shown, if that meets it.
func (p *Plot) onSurface(view camera.View) camera.Pose {
	ray := view.Ray(view.Centre())
	if distance, hit := p.Terrain.Pick(ray); hit {
		view.Target = ray.At(distance)
	}
	return view.Pose
}

// drawnSurface returns a moment's surface as it is drawn. Until it is, a slow one is known only roughly.
func (p *Plot) drawnSurface(m surface.Moment) plot.Surface {
	if m == p.samples.Moment {
		return p.mesh.Drawn
	}
	return m.Land.CoarseSurface(m.Path, m.Step)
}

// targetPosition places x and y in the box, at the level that follows them if there is one, or else on the surface.
func (p *Plot) targetPosition(target []float64, m surface.Moment) mgl32.Vec3 {
	point := plot.Point{X: target[0], Y: target[1]}
	if len(target) == 2 {
		point.Loss = p.drawnSurface(m).Height()(point.X, point.Y)
	}
	position := p.Prepared.box.Place(point)
	switch {
	case len(target) == 3:
		position[2] = float32(target[2]) * plot.BoxHeight
	case math.IsNaN(float64(position[2])):
		position[2] = plot.BoxHeight / 2
	default:
		position[2] = mgl32.Clamp(position[2], 0, plot.BoxHeight)
	}
	for axis, value := range position {
		position[axis] = mgl32.Clamp(value, -farthestTarget, farthestTarget)
	}
	return position
}

// CameraOf is the inverse of [Figure.Aimed], as exact as so many digits allow. The target has a digit more for each
// tenfold zoom. The view may be of another layout.
func (f *Figure) CameraOf(l Layout, view camera.View, digits int) scene.Camera {
	rounded := func(value, width float64) float64 { return notation.RoundWithin(value, width, digits) }
	factor := func(value float32) float64 {
		return unlessOne(notation.Round(min(max(float64(value), scene.LeastFactor), scene.MostFactor), digits+1))
	}
	box := &f.Plot.Prepared.box
	whole := l.fit(view.Pose, 0, 1)
	x, y := box.Locate(view.Target)
	level := float64(view.Target[2] / plot.BoxHeight)
	lens := view.Focal() / whole.Focal()
	zoom := lens * whole.Distance / view.Distance
	inView := func(value, width float64) float64 { return rounded(value, width/max(float64(zoom)/3, 1)) }
	aim := scene.Aim{
		Target: []float64{inView(x, box.X.Hi-box.X.Lo), inView(y, box.Y.Hi-box.Y.Lo), inView(level, 1)},
		Zoom:   factor(zoom),
		Lens:   factor(lens),
	}
	shift := view.Centre().Sub(whole.Centre()).Mul(1 / boxSize(l.room))
	if shift.Len() > 1e-5 {
		aim.Shift = []float64{rounded(float64(shift[0]), 1), rounded(float64(shift[1]), 1)}
	}
	azimuth := math.Mod(math.Mod(float64(view.Azimuth), 360)+360, 360)
	return scene.Camera{Azimuth: rounded(azimuth, 10), Elevation: rounded(float64(view.Elevation), 10), Aim: aim}
}
