package figure

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure/chase"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/surface"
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

// rideLens keeps the ball within the box's room, and off the inset. The target is below the middle,
// which leaves most of the picture to the land ahead.
func (l *plotLayout) rideLens() camera.Lens {
	const targetDown, ballMargin = 0.56, 20
	room := l.framing.room
	focal := boxSize(room)
	lowest := room.Min[1] + targetDown*room.H() + chase.SpreadUp*focal
	margin := ballMargin * l.pen.Unit
	if inset := l.placeInset(nil); inset.H() > 0 && inset.Min[1]-margin < lowest {
		room.Max[0] = mgl32.Clamp(inset.Min[0]-margin, room.Centre()[0], room.Max[0])
		focal = min(focal, room.W()/(2*chase.SpreadAcross))
	}
	target := mgl32.Vec2{room.Centre()[0], room.Min[1] + targetDown*room.H()}
	return camera.LensFor(l.framing.size, target, focal)
}

// ridePlan plans a ride, unless it is the one that was last asked for.
func (h *height) ridePlan(timeline plot.Timeline, path int, zoom float64) *chase.Plan {
	if last := h.lastRide.Load(); last != nil && last.path == path && last.zoom == zoom {
		return last.Plan
	}
	grounds := rideGrounds{content: h.content, timeline: timeline, path: path}
	run := chase.Run{
		Seconds: timeline.Seconds(),
		Half:    h.content.Box.Half,
		Ball: func(fraction float64) (mgl32.Vec3, bool) {
			return h.content.BallPosition(path, timeline.Step(fraction))
		},
		Ground: grounds.at,
	}
	planned := &ride{path: path, zoom: zoom, Plan: chase.NewPlan(run, zoom)}
	h.lastRide.Store(planned)
	return planned.Plan
}

// A plan asks for about planSide² heights, and may spend planBudget on them; see [plot.Surface.Affordable].
const (
	planSide   = 200
	planBudget = 3e7
)

// rideGrounds gives the surface along a path. It does not use the plot's mesh, which differs from one renderer
// and one frame to another.
type rideGrounds struct {
	content  *content.Plot
	timeline plot.Timeline
	path     int

	// ground is that of the moment that was last asked for.
	moment surface.Moment
	ground chase.Ground
}

// at returns the ground at a fraction of the timeline. A costly surface is approximated, and if it moves, only a few
// times in the whole ride.
func (g *rideGrounds) at(fraction float64) chase.Ground {
	const costlyMoments = 16
	land, box := g.content.Land, &g.content.Box
	costly := land.Surface(0, 0).Affordable(planBudget) < planSide
	budget := planBudget
	if costly && land.Moving {
		fraction = math.Round(fraction*costlyMoments) / costlyMoments
		budget /= costlyMoments
	}
	moment := surface.NewMoment(land, g.path, g.timeline.Step(fraction))
	if moment == g.moment {
		return g.ground
	}

	heights := land.CoarseSurface(moment.Path, moment.Step)
	if side := heights.Affordable(budget); costly && side < planSide {
		heights = heights.Approximation(land.Grid().Within(max(side, 9)), box.Z.Log)
	}
	height := heights.Height()
	g.moment = moment
	g.ground = func(place mgl32.Vec2) float32 {
		x, y := box.Locate(place.Vec3(0))
		return min(box.Place(plot.Point{X: x, Y: y, Loss: height(x, y)})[2], box.Ceiling())
	}
	return g.ground
}
