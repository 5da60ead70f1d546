package figure

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// UsualLens is the distance over the span of a view of the whole plot, unless that is from overhead.
const UsualLens = 2.6

// Framing fits a camera to the room that a layout gives a plot's box.
type Framing struct {
	// size reaches from the picture's top left corner to the far corner of the plot's viewport.
	size mgl32.Vec2
	// room is for the box, without its labels.
	room     draw.Rect
	overhang overhang
	// opening has the direction of the scene's own camera.
	opening camera.Pose
	box     *plot.Box
}

// View returns the picture of the plot from a pose.
func (f Framing) View(pose camera.Pose) camera.View {
	// In the last degrees before the top, the plot turns into a map.
	return camera.View{Pose: pose, Size: f.size, Parallel: mgl32.Clamp((pose.Elevation-84)/5.9, 0, 1)}
}

// Room returns the part of the picture that the words and the labels leave to the box.
func (f Framing) Room() draw.Rect { return f.room }

// Span returns how many of the box's units a pose shows at its target, from the top of the room to its foot.
// It is about 2.3 for the whole plot.
func (f Framing) Span(pose camera.Pose) float32 {
	return boxSize(f.room) * pose.Distance / f.View(pose).Focal()
}

// Zoom returns how much larger things are at a pose's target than in the whole plot from the same direction.
func (f Framing) Zoom(pose camera.Pose) float32 { return f.Span(f.fit(pose, 0, 1).Pose) / f.Span(pose) }

// boxAspect is about how much wider than high a box is drawn.
const boxAspect = 1.2

// boxSize is about how high the box can be drawn in a rectangle.
func boxSize(r draw.Rect) float32 { return min(r.W()/boxAspect, r.H()) }

// fit keeps a pose's direction and frames the whole box, with a pixel for no less than so much of it.
// Its focal length is the usual one times the factor lens.
func (f Framing) fit(pose camera.Pose, leastPerPixel, lens float32) camera.View {
	view, corners := f.through(pose, lens), f.box.Corners()
	return f.overhang.largest(f.room, corners, func(room draw.Rect) camera.View {
		return f.View(view.Fit(corners, room.Min, room.Max, leastPerPixel*view.Focal()))
	})
}

// through returns the view in a pose's direction, through the usual lens times a factor.
func (f Framing) through(pose camera.Pose, lens float32) camera.View {
	// Towards the top the lens grows long, until the plot reads as a flat map.
	overhead := mgl32.Clamp((pose.Elevation-65)/25, 0, 1)
	focal := (UsualLens + 9*overhead*overhead) * boxSize(f.room) * lens
	pose.Lens = camera.LensFor(f.size, f.room.Centre(), focal)
	return f.View(pose)
}

// Fit keeps a pose's direction and frames the whole box. It comes no nearer than
// the opening view does, so that the plot keeps its size for most of an orbit.
func (f Framing) Fit(pose camera.Pose) camera.Pose {
	opening := f.fit(f.opening, 0, 1)
	least := opening.Distance / opening.Focal() * min(1, (90-pose.Elevation)/25)
	if tight := f.fit(pose, 0, 1); tight.Distance/tight.Focal() >= least {
		return tight.Pose
	}
	return f.fit(pose, least, 1).Pose
}

// wholeLens returns a lens through which the whole plot can be seen. A shorter one would have the camera
// touch the box, and a longer one is no flatter to the eye, but too far off for float32.
func wholeLens(aim scene.Aim) float32 { return mgl32.Clamp(float32(cmp.Or(aim.Lens, 1)), 0.35, 100) }

// Turntable returns poses from which the box stays in the picture, and in one place, all the way round.
// Of the aim it takes only the lens.
func (f Framing) Turntable(elevation float32, aim scene.Aim) func(azimuth float32) camera.Pose {
	var swept []mgl32.Vec3
	for degrees := float32(0); degrees < 180; degrees += 2 {
		for _, corner := range f.box.Corners() {
			swept = append(swept, mgl32.Rotate3DZ(mgl32.DegToRad(degrees)).Mul3x1(corner))
		}
	}
	widest := f.through(camera.Pose{Elevation: elevation}, wholeLens(aim)).Fit(swept, f.room.Min, f.room.Max, 0)
	return func(azimuth float32) camera.Pose {
		pose := widest
		pose.Azimuth = azimuth
		pose.Target = mgl32.Rotate3DZ(mgl32.DegToRad(azimuth)).Mul3x1(widest.Target)
		return pose
	}
}

// following returns the pose that shows this plot in its room as a pose shows the leader in its own.
func (f Framing) following(leader Framing, pose camera.Pose) camera.Pose {
	if f.room == leader.room {
		return pose
	}
	view := leader.View(pose)
	scale := boxSize(f.room) / boxSize(leader.room)
	centre := f.room.Centre().Add(view.Centre().Sub(leader.room.Centre()).Mul(scale))
	pose.Lens = camera.LensFor(f.size, centre, scale*view.Focal())
	return pose
}

// extent is the room with its overhang, which holds any view of the whole box.
func (f Framing) extent() draw.Rect {
	r := f.room
	r.Min[0] -= f.overhang.left
	r.Max[1] += f.overhang.down
	return r
}

// spills reports whether a view has the box reach more than a margin out of its room, and so perhaps under the text.
func (f Framing) spills(view camera.View, margin float32) bool {
	allowed := f.extent().Inset(-margin, -margin)
	outside := func(corner mgl32.Vec3) bool {
		at, inFront := view.Project(corner)
		return !inFront || !allowed.Contains(at)
	}
	corners := f.box.Corners()
	return slices.ContainsFunc(corners, outside) || f.overhang.touches(view, corners, margin)
}
