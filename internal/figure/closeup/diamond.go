package closeup

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// diamond is what can be told of the surface around a vertex without sampling it there. It holds for any view.
type diamond struct {
	// middle and reach give a box that holds the surface over the diamond. It is blank if there is none.
	middle, reach mgl32.Vec3
	blank         bool
	// width is the length of the long side.
	width float32
	// gap is how far the diamond's two triangles may be from the surface. Of that, hidden is what only the terrain's
	// samples tell of.
	gap, hidden float32
	// drift is how far a contour may be from its place, if it is drawn from the corners' heights and slopes.
	drift float32
	// bounding reports that the surface ends here: at the plot's edge, the floor, the ceiling or a hole.
	bounding bool
}

// measure returns a vertex's diamond.
func (h *hierarchy) measure(v *vertex) *diamond {
	d := &v.diamond
	if v.measured {
		return d
	}
	v.measured = true
	corners := emptyExtent()
	for _, corner := range v.ring {
		if corner != nil {
			corners.add(float32(h.sampleAt(corner).height))
		}
	}
	step := v.step()
	all := h.bounds.around(v.at, step)
	all.join(corners)

	d.width = float32(v.ring[0].place.Sub(v.ring[2].place).Len())
	d.blank = all.empty()
	if d.blank {
		return d
	}
	d.hidden = h.hiddenBy(v, corners, all)
	gap, drift := v.interpolationErrors()
	d.gap = max(float32(gap), d.hidden)
	d.drift = float32(drift)
	d.middle = mgl32.Vec3{float32(v.place[0]), float32(v.place[1]), (all.lo + all.hi) / 2}
	share := 2 * float64(step) / side
	d.reach = mgl32.Vec3{float32(share * h.half[0]), float32(share * h.half[1]), (all.hi-all.lo)/2 + 2*d.gap}

	lo, hi := d.middle[2]-d.reach[2], d.middle[2]+d.reach[2]
	cuts := func(limit float32) bool { return lo < limit && limit < hi }
	onEdge := min(v.at.X, v.at.Y, side-v.at.X, side-v.at.Y) <= step
	d.bounding = onEdge || all.holed || cuts(h.terrain.Floor()) || cuts(h.terrain.Ceiling())
	if all.holed { // whose rim may run anywhere in the diamond
		d.gap = max(d.gap, d.width)
	}
	return d
}

// hiddenBy returns how far the samples in a diamond go beyond its corners. Only an upright diamond fits the pyramid's
// blocks, so any other takes that from its parents.
func (h *hierarchy) hiddenBy(v *vertex, corners, all extent) (hidden float32) {
	switch {
	case corners.empty():
		return 0
	case v.halvesDiagonal():
		return max(all.hi-corners.hi, corners.lo-all.lo)
	}
	for _, parent := range v.parents() {
		if parent != nil {
			hidden = max(hidden, h.measure(parent).hidden)
		}
	}
	return hidden
}

func (v *vertex) parents() [2]*vertex { return [2]*vertex{v.ring[1], v.ring[3]} }

// interpolationErrors estimates a diamond's gap and drift, from the cubic between each two of its corners.
func (v *vertex) interpolationErrors() (gap, drift float64) {
	const (
		// cubicPeak is the greatest value of t(1 − t)(1 − 2t) between 0 and 1.
		cubicPeak = 0.0962
		// level is a slope below which contours have no course to speak of.
		level = 1e-6
	)
	var cubic, steepest float64
	for _, pair := range [6][2]int{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}, {1, 3}} {
		from, to := v.ring[pair[0]], v.ring[pair[1]]
		if from == nil || to == nil || from.inHole() || to.inHole() {
			continue
		}
		run, rise := to.place.Sub(from.place), to.height-from.height
		first, last := from.slope.Dot(run), to.slope.Dot(run)
		gap = max(gap, math.Abs(first-last)/8)
		cubic = max(cubic, cubicPeak*math.Abs(rise-(first+last)/2))
		steepest = max(steepest, from.slope.LenSqr(), to.slope.LenSqr())
	}
	return gap + cubic, 2 * cubic / max(math.Sqrt(steepest), level)
}
