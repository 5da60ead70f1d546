package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// stepRun bounds the steps of a path between two of its points. It is a node of a binary tree, by which a view
// passes over the steps that it cannot see or tell apart.
type stepRun struct {
	first, last int
	// from and to are where those points are.
	from, to mgl32.Vec3
	// stray bounds how far any point is from where it would be on an even run along the chord.
	// It is infinite unless the whole run is known and in the plot.
	stray float32
	// longest is the longest step's length over the grid.
	longest float32
	// halves is empty if the run is short.
	halves []*stepRun
}

func (t *Trail) newStepRun(first, last int) *stepRun {
	const longestLeaf = 16
	r := &stepRun{first: first, last: last, from: t.point(first), to: t.point(last)}
	if last-first <= longestLeaf {
		r.longest = slices.Max(t.lengths[first:last])
		for step := first; step <= last; step++ {
			r.stray = max(r.stray, t.strayOf(r, step))
		}
		return r
	}
	middle := (first + last) / 2
	early, late := t.newStepRun(first, middle), t.newStepRun(middle, last)
	r.halves = []*stepRun{early, late}
	r.longest = max(early.longest, late.longest)
	r.stray = max(early.stray, late.stray)
	if !r.broken() {
		r.stray += t.strayOf(r, middle)
	}
	return r
}

func (t *Trail) point(step int) mgl32.Vec3 { return t.box.Place(t.path.Points[step]) }

func (t *Trail) strayOf(r *stepRun, step int) float32 {
	at := t.point(step)
	unknown := step < r.last && t.path.Unknown(step)
	share := float32(step-r.first) / float32(r.last-r.first)
	stray := at.Sub(r.from.Add(r.to.Sub(r.from).Mul(share))).Len()
	if unknown || !t.box.Covers(t.path.Points[step]) || !t.box.holds(at) || isHole(stray) {
		return float32(math.Inf(1))
	}
	return stray
}

// broken reports whether some of the run is unknown or outside the plot.
func (r *stepRun) broken() bool { return r.stray > math.MaxFloat32 }

// bounds returns a sphere around all that is drawn of the run.
func (r *stepRun) bounds() (centre mgl32.Vec3, radius float32) {
	const wholeBox = 3
	if r.broken() {
		return mgl32.Vec3{}, wholeBox
	}
	return r.from.Add(r.to).Mul(0.5), r.to.Sub(r.from).Len()/2 + r.stray + steepestArc*r.longest
}

// scaleIn returns the most pixels that a unit of the box has along the run, and false if none of it is in sight.
func (r *stepRun) scaleIn(sight *Sight) (scale float32, seen bool) {
	centre, radius := r.bounds()
	outside := r.broken() && r.longest == 0
	return sight.Scale(centre, radius), !outside && sight.Sees(centre, radius)
}

// Landing is where a step ends.
type Landing struct {
	Step int
	At   mgl32.Vec3
	// Pixels is the step's length on screen.
	Pixels float32
}

// Landings returns, in order, the first few dozen ends in sight of steps that are long on screen.
// Least gives the pixels that make a step long, where a unit of the box has so many.
func (t *Trail) Landings(sight *Sight, least func(scale float32) float32) (landings []Landing) {
	const most, mostExamined = 80, 4000
	examined := 0
	var search func(r *stepRun)
	search = func(r *stepRun) {
		scale, seen := r.scaleIn(sight)
		if !seen || r.longest*scale < least(scale) || examined > mostExamined {
			return
		}
		for _, half := range r.halves {
			search(half)
		}
		for step := r.first + 1; r.halves == nil && step <= r.last && len(landings) < most; step++ {
			examined++
			at, inside := t.box.Position(t.path, float64(step))
			if !inside || !sight.Sees(at, 0) {
				continue
			}
			pixels := sight.apart(at, t.point(step-1))
			if pixels >= least(sight.Scale(at, 0)) {
				landings = append(landings, Landing{Step: step, At: at, Pixels: pixels})
			}
		}
	}
	if t.steps != nil {
		search(t.steps)
	}
	return landings
}
