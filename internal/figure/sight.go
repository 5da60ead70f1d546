package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// View is the picture of the plot from a pose.
func (l Layout) View(pose camera.Pose) camera.View {
	// In the last degrees before the top, the plot turns into a map.
	return camera.View{Pose: pose, Size: l.Figure.Max, Parallel: mgl32.Clamp((pose.Elevation-84)/5.9, 0, 1)}
}

func boxCorners() (corners []mgl32.Vec3) {
	for i := range 8 {
		corners = append(corners, mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i>>2) * plot.BoxHeight})
	}
	return corners
}

// fit keeps a pose's direction and frames the whole box, with a pixel for no less than so much of it.
// Its focal length is the usual one times the factor lens.
func (l Layout) fit(pose camera.Pose, least, lens float32) camera.View {
	// Towards the top the lens grows long, until the plot reads as a flat map.
	overhead := mgl32.Clamp((pose.Elevation-65)/25, 0, 1)
	focal := (2.6 + 9*overhead*overhead) * plotSize(l.plot) * lens
	pose.Lens = camera.LensFor(l.Figure.Max, l.plot.Centre(), focal)
	return l.View(l.View(pose).Fit(boxCorners(), l.plot.Min, l.plot.Max, least*focal))
}

// Fit keeps a pose's direction and frames the whole box. It comes no nearer than
// the opening view does, so that the plot keeps its size for most of an orbit.
func (l Layout) Fit(pose camera.Pose) camera.Pose {
	opening := l.fit(l.opening, 0, 1)
	return l.fit(pose, opening.Distance/opening.Focal()*min(1, (90-pose.Elevation)/25), 1).Pose
}

// wholeLens is a lens through which the whole plot can be seen. A shorter one would have the camera
// touch the box, and a longer one is no flatter to the eye, but too far off for float32.
func wholeLens(aim scene.Aim) float32 { return mgl32.Clamp(float32(cmp.Or(aim.Lens, 1)), 0.35, 100) }

// Turntable is a pose from which the box stays in the picture, and in one place, all the way round.
// Of the aim it takes only the lens.
func (l Layout) Turntable(elevation float32, aim scene.Aim) func(azimuth float32) camera.Pose {
	const diagonal = 45
	widest := l.fit(camera.Pose{Azimuth: diagonal, Elevation: elevation}, 0, wholeLens(aim)).Pose
	return func(azimuth float32) camera.Pose {
		pose := widest
		pose.Azimuth = azimuth
		pose.Target = mgl32.Rotate3DZ(mgl32.DegToRad(azimuth - diagonal)).Mul3x1(widest.Target)
		return pose
	}
}

// spills reports whether a view has the box reach out of its room, and so perhaps under the text.
func (l Layout) spills(view camera.View) bool {
	return slices.ContainsFunc(boxCorners(), func(corner mgl32.Vec3) bool {
		at, inFront := view.Project(corner)
		return !inFront || !l.plot.Inset(-30*l.Unit, -30*l.Unit).Contains(at)
	})
}

// Aimed is the pose of a frame that is framed. A target without a height lies on the surface of the frame's moment.
func (f *Figure) Aimed(l Layout, frame Frame) camera.Pose {
	aim, pose := frame.Aim, l.fit(frame.Pose, 0, 1).Pose
	lens := cmp.Or(aim.Lens, 1)
	if aim.Target == nil {
		pose, lens = l.fit(frame.Pose, 0, wholeLens(aim)).Pose, 1
	} else {
		point := plot.Point{X: aim.Target[0], Y: aim.Target[1]}
		if len(aim.Target) == 2 {
			m := newMoment(f.view(f.pattern(frame)).Landscape, frame)
			point.Loss = m.land.Outline(m.path, m.step).Height()(point.X, point.Y)
		}
		pose.Target = f.Terrain.Place(point)
		switch height := pose.Target[2]; {
		case len(aim.Target) == 3:
			pose.Target[2] = float32(aim.Target[2]) * plot.BoxHeight
		case math.IsNaN(float64(height)):
			pose.Target[2] = plot.BoxHeight / 2
		default:
			pose.Target[2] = mgl32.Clamp(height, 0, plot.BoxHeight)
		}
		for axis, value := range pose.Target {
			pose.Target[axis] = mgl32.Clamp(value, -farthestTarget, farthestTarget)
		}
	}
	for axis, shift := range aim.Shift {
		pose.Lens.Shift[axis] += mgl32.Clamp(float32(shift), -farthestTarget, farthestTarget) * plotSize(l.plot) / l.Figure.Max[axis]
	}
	pose.Distance *= float32(lens / cmp.Or(aim.Zoom, 1))
	pose.Lens.Telephoto += float32(math.Log2(lens))
	return pose
}

// farthestTarget keeps a wild one within float32.
const farthestTarget = 1000

// CameraOf is the inverse of [Figure.Aimed], as exact as so many digits allow. The view may be of another layout.
func (f *Figure) CameraOf(l Layout, view camera.View, digits int) scene.Camera {
	whole, target := l.fit(view.Pose, 0, 1), view.Target
	x, y := f.Terrain.Locate(target)
	rounded := func(value, width float64) float64 { return notation.RoundWithin(value, width, digits) }
	factor := func(value float32) float64 {
		if factor := notation.Round(min(max(float64(value), scene.LeastFactor), scene.MostFactor), digits+1); factor != 1 {
			return factor
		}
		return 0
	}
	lens, box := view.Focal()/whole.Focal(), &f.Terrain.Box
	aside := view.Centre().Sub(whole.Centre()).Mul(1 / plotSize(l.plot))
	shift := []float64{rounded(float64(aside[0]), 1), rounded(float64(aside[1]), 1)}
	if !(aside.Len() > 1e-5) {
		shift = nil
	}
	return scene.Camera{
		Azimuth: rounded(math.Mod(math.Mod(float64(view.Azimuth), 360)+360, 360), 10), Elevation: rounded(float64(view.Elevation), 10),
		Aim: scene.Aim{
			Target: []float64{rounded(x, box.X.Hi-box.X.Lo), rounded(y, box.Y.Hi-box.Y.Lo), rounded(float64(target[2]/plot.BoxHeight), 1)},
			Zoom:   factor(lens * whole.Distance / view.Distance), Lens: factor(lens), Shift: shift,
		},
	}
}
