package probe

import (
	"math"
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// Curve is a function of x alone.
type Curve struct {
	function nn.Function
	// Lo and Hi are the ends of the part that is looked at.
	Lo, Hi float64
}

// NewCurve looks at a function over a range, or if that is nil over the part where its shape is.
func NewCurve(function nn.Objective, ends []float64) Curve {
	c := Curve{function: function.NewFunction()}
	if ends != nil {
		c.Lo, c.Hi = ends[0], ends[1]
	} else {
		c.Lo, c.Hi = c.withinDomain(c.aroundTurns(c.turns()))
	}
	return c
}

func (c Curve) at(x float64) (height, slope float64) {
	var gradient [2]float64
	height = c.function.Gradient(gradient[:], []float64{x, 0})
	return height, gradient[0]
}

func (c Curve) height(x float64) float64 { return c.function.Loss([]float64{x, 0}) }

// turns returns in order the few places nearest to 0 where the slope changes its sign: extremes, corners and poles.
func (c Curve) turns() (turns []float64) {
	const samples, most = 1000, 6
	for reach := 10.0; turns == nil && reach <= 1e6; reach *= 10 {
		var lastX, lastSlope float64
		for i := range samples {
			share := 2*(float64(i)+0.37)/samples - 1
			x := reach * share * math.Abs(share) // which is finer near 0
			height, slope := c.at(x)
			if !finite(height + slope) {
				lastSlope = 0
				continue
			}
			if slope == 0 {
				continue
			}
			if lastSlope != 0 && lastSlope < 0 != (slope < 0) {
				turns = append(turns, c.turnBetween(lastX, x))
			}
			lastX, lastSlope = x, slope
		}
	}
	for len(turns) > most {
		if -turns[0] > turns[len(turns)-1] {
			turns = turns[1:]
		} else {
			turns = turns[:len(turns)-1]
		}
	}
	return turns
}

func (c Curve) turnBetween(from, to float64) float64 {
	_, first := c.at(from)
	for range 40 {
		middle := (from + to) / 2
		if _, slope := c.at(middle); slope*first > 0 {
			from = middle
		} else {
			to = middle
		}
	}
	return to
}

// aroundTurns returns a range that holds some turns, and ends before the curve dwarfs what lies between them.
func (c Curve) aroundTurns(turns []float64) (lo, hi float64) {
	if len(turns) < 2 {
		centre := append(turns, 0)[0]
		return centre - c.reachFrom(centre, -1), centre + c.reachFrom(centre, 1)
	}
	var heights []float64
	for _, x := range turns {
		heights = append(heights, c.height(x))
	}
	low, high := slices.Min(heights), slices.Max(heights)
	first, last := turns[0], turns[len(turns)-1]
	stride := (last - first) / float64(len(turns)-1) / 40
	outwards := func(x, direction float64) float64 {
		for range 40 {
			x += direction * stride
			if h := c.height(x); h > high+1.5*(high-low) || h < low-1.5*(high-low) {
				break
			}
		}
		return x
	}
	return outwards(first, -1), outwards(last, 1)
}

// reachFrom returns how far to look to one side of a place: less far if the curve grows faster than a low power.
func (c Curve) reachFrom(centre, direction float64) float64 {
	rise := func(reach float64) float64 { return math.Abs(c.height(centre+direction*reach) - c.height(centre)) }
	reach := 5.0
	for reach > 1 && rise(reach) > 20*rise(reach/2) {
		reach *= 0.8
	}
	return reach
}

// withinDomain cuts a range down to where the function is defined.
func (c Curve) withinDomain(lo, hi float64) (float64, float64) {
	const cells = 400
	x := func(i int) float64 { return lo + (hi-lo)*float64(i)/cells }
	first, last := 0, cells
	for first < last && !finite(c.height(x(first))) {
		first++
	}
	for first < last && !finite(c.height(x(last))) {
		last--
	}
	if first == last {
		return roundedOut(lo, hi)
	}
	return roundedOut(x(first), x(last))
}

// roundedOut widens a range to round ends, unless it is within a little of them.
func roundedOut(lo, hi float64) (float64, float64) {
	const slack = 0.05
	unit := roundedDown((hi - lo) / 16)
	return multiple(math.Floor(lo/unit+slack), unit), multiple(math.Ceil(hi/unit-slack), unit)
}

// multiple returns the decimal number that is so many round units.
func multiple(count, unit float64) float64 {
	if unit < 1 {
		return count/math.Round(1/unit) + 0 // which turns −0 into 0
	}
	return count*unit + 0
}

// Start returns a round place inside the range that is high and sloping, and for choice to the right.
func (c Curve) Start() float64 {
	width := c.Hi - c.Lo
	unit := roundedDown(width / 10)
	var places, heights, slopes []float64
	for i := math.Ceil((c.Lo + 0.03*width) / unit); i*unit <= c.Hi-0.03*width; i++ {
		x := multiple(i, unit)
		if height, slope := c.at(x); finite(height + slope) {
			places, heights, slopes = append(places, x), append(heights, height), append(slopes, slope)
		}
	}
	sorted := slices.Sorted(slices.Values(heights))
	var sizes []float64
	for _, slope := range slopes {
		sizes = append(sizes, math.Abs(slope))
	}
	usual := quantile(slices.Sorted(slices.Values(sizes)), 0.75)

	start, best := (c.Lo+c.Hi)/2, math.Inf(-1)
	for i, x := range places {
		room := (x - c.Lo) / width // downhill
		if slopes[i] < 0 {
			room = 1 - room
		}
		rank, _ := slices.BinarySearch(sorted, heights[i])
		score := min(sizes[i]/(0.7*usual), 1) + min(room/0.3, 1) + float64(rank)/float64(len(sorted))
		if sizes[i] > 8*usual { // by a pole
			score--
		}
		if score >= best {
			start, best = x, score
		}
	}
	return start
}

// Rate returns the largest round rate at which plain descent from some starts takes short steps, and never turns.
func (c Curve) Rate(starts []float64) float64 {
	longest := (c.Hi - c.Lo) / 7
	steepest := 0.0
	for _, x := range starts {
		if _, slope := c.at(x); finite(slope) {
			steepest = max(steepest, math.Abs(slope))
		}
	}
	if !(steepest > 0) || scene.CheckRate(longest/steepest) != nil {
		return FallbackRate
	}
	rate := roundedDown(longest / steepest)
	for range 12 {
		if !slices.ContainsFunc(starts, func(x float64) bool { return !c.descendsGently(x, rate, longest) }) {
			break
		}
		rate = roundedDown(0.9 * rate)
	}
	return rate
}

func (c Curve) descendsGently(x, rate, longest float64) bool {
	height, first := c.at(x)
	slope := first
	if !finite(height + slope) { // which no rate mends
		return true
	}
	for range scene.CurveSteps {
		if math.Abs(rate*slope) > longest {
			return false
		}
		x -= rate * slope
		height, slope = c.at(x)
		if !finite(height+slope) || slope*first < 0 {
			return false
		}
	}
	return true
}

// RateFor returns any optimizer's rate for a short run. Plain gives that of plain descent.
func (c Curve) RateFor(o nn.Optimizer, plain func() float64) (rate float64, found bool) {
	// The usual shares of the width are for some hundreds of steps.
	const fewerSteps = 10
	switch rule := o.Info().Rate; {
	case rule.GDDivisor > 0:
		return plain() / 2, true
	case rule.WidthDivisor > 0:
		return roundedDown((c.Hi - c.Lo) * min(fewerSteps/rule.WidthDivisor, 0.1)), true
	}
	return 0, false
}
