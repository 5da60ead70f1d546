package navigation

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
)

// A glide's view. Spans and lenses are as in [figure.Framing.Span] and [figure.UsualLens].
const (
	glideSpan      = 0.7
	glideLens      = 1.3
	glideElevation = 20
	// turnDip is how many degrees further down it looks in a turn, when the edge of the plot is ahead.
	turnDip = 10
	// turnPivot is where a turn has its centre, as a share of the way from the target to the eye. A turn about the
	// target would swing the eye out of the plot.
	turnPivot = 0.4
	// wholeSpan is the span from which the lens is the usual one.
	wholeSpan = 2.3
	// lowestSpan is as close as the keys go by themselves.
	lowestSpan = 0.2
)

// A glide's rates, for each second.
const (
	// glideSpeed is in spans, and turnSpeed in degrees.
	glideSpeed = 0.42
	turnSpeed  = 42
	// climbRate is in logarithms of the height, and settleRate in shares of the way to the glide's view.
	climbRate  = 0.9
	settleRate = 1.1
)

// glider turns the flying keys into a flight. It moves a pose's target over the ground, and the eye follows at a
// distance. So it sees each hill before it gets there, and its speed suits its height.
type glider struct {
	// chosenSpan is the one that the user last zoomed, climbed or sank to, or 0.
	chosenSpan float32
	// turning is set from the edge of the surface until the glider faces its middle again.
	turning bool
	// bank is the share of turnSpeed at which it turns to the left.
	bank float32
}

// cruise returns the span at which flying forward levels out. A narrow plot fills the picture only from lower down.
func (g *glider) cruise(l land) float32 {
	widest := glideSpan * float32(math.Sqrt(float64(l.terrain.Half[0]*l.terrain.Half[1])))
	return min(cmp.Or(g.chosenSpan, widest), widest)
}

// levelOut ends any turn.
func (g *glider) levelOut() { *g = glider{chosenSpan: g.chosenSpan} }

// advance returns a pose after some seconds of thrust: forward, to the right and up.
func (g *glider) advance(l land, pose camera.Pose, thrust mgl32.Vec3, seconds float32) camera.Pose {
	forward, rightward, upward := thrust.Mul(seconds).Elem()
	span := l.layout.Span(pose)
	ahead := forward * span
	if !l.isMap(pose) {
		pose = g.sweep(l, pose, forward)
		pose = g.steer(l, pose, max(forward, 0))
		// From high up, flying forward is nearly all descent.
		ahead *= lowness(l, pose) * (1 - 0.8*mgl32.Abs(g.bank))
	}
	if upward != 0 {
		pose = climb(l, pose, upward)
		g.chosenSpan = l.layout.Span(pose)
	}
	if !l.isMap(pose) {
		pose = refocus(l, pose, mgl32.Abs(forward)+mgl32.Abs(upward))
	}
	right, _, _ := pose.Axes()
	move := heading(pose).Mul(ahead).Add(right.Vec2().Mul(rightward * span))
	pose = slide(l, pose, move.Mul(glideSpeed))
	pose.Target[2] = settle(pose.Target[2], groundNear(l, pose), 2*thrust.Len()*seconds)
	return overHills(l, pose, thrust.Len()*seconds)
}

// overHills swings a pose up until it sees nearly to its target, and the lower part of its picture is clear of near
// hills. One that is far too low rises by degrees.
func overHills(l land, pose camera.Pose, seconds float32) camera.Pose {
	const margin, steepest, degreesPerSecond = 11, 66, 60
	if pose.Elevation < steepest {
		lower := pose
		lower.Elevation -= margin
		wanted := max(l.overlooking(lower).Elevation+margin, l.terrain.Overlooking(pose, 0.85).Elevation)
		pose.Elevation = min(wanted, steepest, pose.Elevation+degreesPerSecond*seconds)
	}
	return l.overlooking(pose)
}

// sweep descends to the glide's view in flying forward, and climbs away from it in flying back.
func (g *glider) sweep(l land, pose camera.Pose, forward float32) camera.Pose {
	if forward < 0 {
		pose.Distance *= l.zoomWithinLimits(pose, exp(-0.7*climbRate*forward))
		pose.Elevation = max(pose.Elevation, settle(pose.Elevation, 1.75*glideElevation, -forward))
		g.chosenSpan = max(g.chosenSpan, l.layout.Span(pose))
		return pose
	}
	excess := math.Tanh(math.Log(float64(l.layout.Span(pose) / g.cruise(l))))
	pose.Distance *= exp(-settleRate * forward * float32(excess))
	elevation := elevationFor(l, pose) + turnDip*mgl32.Abs(g.bank)
	pose.Elevation = settle(pose.Elevation, elevation, 1.3*forward)
	return pose
}

// elevationFor returns the glide's elevation, which is lower before a hill so that its skyline stays in the picture.
func elevationFor(l land, pose camera.Pose) float32 {
	run := 0.5 * l.layout.Span(pose)
	rise := l.height(pose.Target.Vec2().Add(heading(pose).Mul(run)), 0) - pose.Target[2]
	return glideElevation * mgl32.Clamp(1-rise/run, 0.5, 1)
}

// steer turns back from the edge of the plot, so that flying forward goes on for ever.
func (g *glider) steer(l land, pose camera.Pose, forward float32) camera.Pose {
	at, way := pose.Target.Vec2(), heading(pose)
	// A narrow plot has less room to spare along its short side.
	reach := 0.8 * min(l.layout.Span(pose), glideSpan)
	shares := l.terrain.Shares(at).Add(way.Mul(reach / 2))
	leaving := !inPlot(shares)
	homeward := way.Dot(at) <= -0.95*at.Len()
	g.turning = (g.turning || leaving) && !homeward

	var bank float32
	if g.turning {
		middleIsLeft := way[1]*at[0] - way[0]*at[1]
		bank = float32(math.Copysign(1, float64(middleIsLeft)))
	}
	g.bank = settle(g.bank, bank, 2.5*forward)
	before := pose.Eye()
	pose.Azimuth += turnSpeed * g.bank * forward
	swing := pose.Eye().Sub(before).Vec2()
	return slide(l, pose, swing.Mul(-turnPivot*lowness(l, pose)))
}

// lowness is 1 at a glide's height and below, and falls towards 0 above it.
func lowness(l land, pose camera.Pose) float32 {
	share := min(glideSpan/l.layout.Span(pose), 1)
	return share * share
}

// climb raises or lowers the eye, which keeps looking at the target. Where the view would get too steep or too flat,
// the eye moves along the line of sight instead.
func climb(l land, pose camera.Pose, upward float32) camera.Pose {
	const flattest, steepest = 12, 60
	factor := exp(climbRate * upward)
	if !l.isMap(pose) && pose.Elevation >= 1 {
		before := float64(mgl32.DegToRad(pose.Elevation))
		wanted := mgl32.RadToDeg(float32(math.Atan(float64(factor) * math.Tan(before))))
		pose.Elevation = mgl32.Clamp(wanted, min(flattest, pose.Elevation), max(steepest, pose.Elevation))
		pose = l.overlooking(pose)
		factor *= float32(math.Sin(before) / math.Sin(float64(mgl32.DegToRad(pose.Elevation))))
	} else if !l.isMap(pose) {
		pose.Elevation = settle(pose.Elevation, flattest, mgl32.Abs(upward))
	}
	factor = max(factor, min(lowestSpan/l.layout.Span(pose), 1))
	pose.Distance *= l.zoomWithinLimits(pose, factor)
	return pose
}

// refocus widens the lens near the surface, so that the land around stays in view. The target keeps its size.
func refocus(l land, pose camera.Pose, seconds float32) camera.Pose {
	span := l.layout.Span(pose)
	height := mgl32.Clamp(log(span/glideSpan)/log(wholeSpan/glideSpan), 0, 1)
	wanted := log(glideLens) + height*log(figure.UsualLens/glideLens)
	present := log(pose.Distance / span)
	change := settle(present, wanted, 3*seconds) - present
	pose.Distance *= exp(change)
	pose.Lens.Telephoto += change / math.Ln2
	return pose
}

// slide moves a pose level with the floor, but takes its target no further out of the plot.
func slide(l land, pose camera.Pose, move mgl32.Vec2) camera.Pose {
	for axis, by := range move {
		limit := max(l.terrain.Half[axis], mgl32.Abs(pose.Target[axis]))
		pose.Target[axis] = mgl32.Clamp(pose.Target[axis]+by, -limit, limit)
	}
	return pose
}

// groundNear returns the mean height of the surface around a pose's target, or the target's own over a hole.
func groundNear(l land, pose camera.Pose) float32 {
	const samples = 7
	radius := 0.15 * l.layout.Span(pose)
	var sum float32
	for i := range samples {
		aside := mgl32.Rotate2D(2 * math.Pi * float32(i) / samples).Mul2x1(mgl32.Vec2{radius, 0})
		sum += l.height(pose.Target.Vec2().Add(aside), pose.Target[2])
	}
	return sum / samples
}

// heading returns the direction along the floor in which a pose looks. On a map it is up the screen.
func heading(pose camera.Pose) mgl32.Vec2 {
	right, _, _ := pose.Axes()
	return mgl32.Vec2{-right[1], right[0]}
}

// settle returns a value after it has eased towards a goal for some seconds.
func settle(value, goal, seconds float32) float32 {
	return goal + (value-goal)*exp(-settleRate*seconds)
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

func log(x float32) float32 { return float32(math.Log(float64(x))) }
