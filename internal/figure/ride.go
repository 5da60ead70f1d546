package figure

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/chase"
	"errorscape/internal/plot"
)

// ride is the chase camera's plan for one path.
type ride struct {
	path int
	zoom float64
	*chase.Plan
}

// rides reports whether a frame's camera follows a ball.
func (p *Plot) rides(frame Frame) bool { return frame.Aim.Follow && len(p.Landscape.Paths) > 0 }

// ridePose returns the camera of a frame that [Plot.rides].
func (l *plotLayout) ridePose(frame Frame) camera.Pose {
	prepared := l.plot.Prepared
	plan := prepared.heights[l.pattern].ridePlan(prepared.Timeline, l.plot.selected(frame), cmp.Or(frame.Aim.Zoom, 1))
	pose := plan.Pose(prepared.Timeline.Fraction(frame.Step))
	pose.Lens = l.rideLens()
	return pose
}

// rideLens keeps the ball within the box's room, and beside the inset or above it, whichever changes the view less.
func (l *plotLayout) rideLens() camera.Lens {
	// The target is below the middle, which leaves most of the picture to the land ahead.
	const targetDown, ballMargin = 0.56, 20
	room := l.framing.room
	middle := mgl32.Vec2{l.room.Centre()[0], room.Min[1] + targetDown*room.H()}
	wanted := rideShot{target: middle, focal: boxSize(room)}.within(room)
	shot := wanted
	if inset := l.placeInset(nil); inset.H() > 0 && l.cell == nil {
		beside, above := room, room
		beside.Max[0] = mgl32.Clamp(inset.Min[0]-ballMargin*l.pen.Unit, room.Centre()[0], room.Max[0])
		above.Max[1] = mgl32.Clamp(inset.Min[1]-ballMargin*l.pen.Unit, room.Centre()[1], room.Max[1])
		shot = wanted.within(beside)
		if other := wanted.within(above); other.changeFrom(wanted) < shot.changeFrom(wanted) {
			shot = other
		}
	}
	return camera.LensFor(l.framing.size, shot.target, shot.focal)
}

// rideShot is where a ride's target is in the picture, and the focal length, both in pixels.
type rideShot struct {
	target mgl32.Vec2
	focal  float32
}

// within widens and moves the shot as little as will keep the ball in a rectangle.
func (s rideShot) within(r draw.Rect) rideShot {
	s.focal = min(s.focal, r.W()/(2*chase.SpreadAcross), r.H()/(2*chase.SpreadUp))
	free := r.Inset(chase.SpreadAcross*s.focal, chase.SpreadUp*s.focal)
	for axis, pixel := range s.target {
		s.target[axis] = mgl32.Clamp(pixel, free.Min[axis], free.Max[axis])
	}
	return s
}

func (s rideShot) changeFrom(wanted rideShot) float32 {
	return s.target.Sub(wanted.target).Len() + wanted.focal - s.focal
}

// ridePlan plans a ride, unless it is the one that was last asked for.
func (h *height) ridePlan(timeline plot.Timeline, path int, zoom float64) *chase.Plan {
	if last := h.lastRide.Load(); last != nil && last.path == path && last.zoom == zoom {
		return last.Plan
	}
	grounds := newRideGrounds(h.content, timeline, path)
	run := chase.Run{
		Seconds: timeline.Seconds(),
		Half:    h.content.Box.Half,
		Ball: func(fraction float64) (mgl32.Vec3, bool) {
			return h.ballOnTrail(path, timeline.Step(fraction))
		},
		Ground: grounds.at,
	}
	planned := &ride{path: path, zoom: zoom, Plan: chase.NewPlan(run, zoom)}
	h.lastRide.Store(planned)
	return planned.Plan
}

// ballOnTrail is nearly [content.Plot.BallPosition], but reads the trail and so computes nothing. The true position
// between two steps takes dozens of losses, and perhaps training from a checkpoint.
func (h *height) ballOnTrail(path int, step float64) (position mgl32.Vec3, shown bool) {
	if exits, waiting := h.content.Exits(path, step); waiting {
		return exits[len(exits)-1].At, true
	}
	return h.content.Trails[path].At(step)
}
