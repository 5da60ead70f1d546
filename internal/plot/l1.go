package plot

import (
	"math"
	"slices"
)

// chatter tells what an L1 penalty has made of some steps. Its slope does not shrink near 0, so a parameter that it
// holds there crosses 0 again and again, and the loss never settles.
func (p Path) chatter(first, last int) (outcome Outcome, found bool) {
	const fewestSteps = 10
	if last-first < fewestSteps || p.examiner.objective.Penalty.L1 == 0 {
		return "", false
	}
	if minimum, found := p.crossedMinimum(p.Points[first : last+1]); found {
		apart := func(step int, to Point) float64 { return math.Hypot(p.Points[step].X-to.X, p.Points[step].Y-to.Y) }
		near := 1e-3 * min(apart(0, minimum), 1)
		if apart(last, minimum) < near && apart(last, p.Points[last-1]) < near/100 { // a schedule has stilled it
			return AtMinimum, true
		}
		return Chattering, true
	}
	losses := p.losses[first : last+1]
	var rise float64
	for i, loss := range losses[1:] {
		rise = max(rise, loss-losses[i])
	}
	return Bouncing, rise > 0 && slices.Max(losses)-slices.Min(losses) <= 2*rise
}

// crossedMinimum returns a minimum on an axis, if some points stay within two steps of it and cross that axis.
func (p Path) crossedMinimum(points []Point) (minimum Point, found bool) {
	const searchedHeights = 1000
	objective := p.examiner.objective
	if !p.inPlane || p.Descent.WeightDecay != 0 || searchedHeights*objective.Cost > frameBudget {
		return minimum, false
	}
	var stride float64
	var crosses [2]bool
	for i, to := range points[1:] {
		from := points[i]
		stride = max(stride, math.Hypot(to.X-from.X, to.Y-from.Y))
		crosses[0] = crosses[0] || from.X*to.X < 0 && objective.Penalty.Covers(objective.X)
		crosses[1] = crosses[1] || from.Y*to.Y < 0 && objective.Penalty.Covers(objective.Y)
	}
	if crosses == [2]bool{} {
		return minimum, false
	}
	objective.Function = objective.Minimised()
	search := directSearch{height: objective.NewHeightFunc(), stride: [2]float64{stride, stride}}
	end := points[len(points)-1]
	minimum, found = search.from(end.X, end.Y)
	onAxis := crosses[0] && minimum.X == 0 || crosses[1] && minimum.Y == 0
	strays := func(point Point) bool { return math.Hypot(point.X-minimum.X, point.Y-minimum.Y) > 2*stride }
	return minimum, found && onAxis && !slices.ContainsFunc(points, strays)
}

// onCrease looks again at a valley in which no minimum was found. A search by gradients stalls on the crease of an L1
// penalty, short of the minimum that is there.
func (f *scaledFunction) onCrease(valley Minimum, box *Box) Minimum {
	if valley.Kind != Unattained || f.objective.Penalty.L1 == 0 || f.goal.decayed() ||
		!slices.Equal(f.goal.free, []int{min(f.objective.X, f.objective.Y), max(f.objective.X, f.objective.Y)}) {
		return valley
	}
	const share = 1e-3
	stride := [2]float64{share * (box.X.Hi - box.X.Lo), share * (box.Y.Hi - box.Y.Lo)}
	minimum, found := directSearch{height: f.objective.NewHeightFunc(), stride: stride}.from(valley.X, valley.Y)
	if !found || minimum.X != 0 && minimum.Y != 0 {
		return valley
	}
	return Minimum{Point: minimum, Kind: Isolated}
}
