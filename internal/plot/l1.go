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
	if p.chattersAtMinimum(p.Points[first : last+1]) {
		return Chattering, true
	}
	losses := p.losses[first : last+1]
	var rise float64
	for i, loss := range losses[1:] {
		rise = max(rise, loss-losses[i])
	}
	return Bouncing, rise > 0 && slices.Max(losses)-slices.Min(losses) <= 2*rise
}

// chattersAtMinimum reports whether some points stay within two steps of a minimum that is on an axis, and cross that.
func (p Path) chattersAtMinimum(points []Point) bool {
	const searchedHeights = 1000
	objective := p.examiner.objective
	if !p.inPlane || p.Descent.WeightDecay != 0 || searchedHeights*objective.Cost > frameBudget {
		return false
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
		return false
	}
	objective.Function = objective.Minimised()
	search := directSearch{height: objective.NewHeightFunc(), stride: [2]float64{stride, stride}}
	end := points[len(points)-1]
	minimum, found := search.from(end.X, end.Y)
	onAxis := crosses[0] && minimum.X == 0 || crosses[1] && minimum.Y == 0
	strays := func(point Point) bool { return math.Hypot(point.X-minimum.X, point.Y-minimum.Y) > 2*stride }
	return found && onAxis && !slices.ContainsFunc(points, strays)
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
