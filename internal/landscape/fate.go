package landscape

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Fate is what has become of a path at some step. None says "minimum", and
// only a true hollow counts as settled: a plateau, a saddle or an endless valley does not.
type Fate string

// The fates of a path that goes on.
const (
	Descending Fate = "still descending"
	Settled    Fate = "settled"
	Stalled    Fate = "stalled"
	Bouncing   Fate = "bouncing"
	Climbing   Fate = "climbing"
	Coasting   Fate = "coasting"
	Left       Fate = "left the plot"
	Outside    Fate = "outside the plot"
	Above      Fate = "above the plot"
	Below      Fate = "below the plot"
	Diverging  Fate = "diverging"
	Unmoved    Fate = "setting off"
	// Recorded is all that is said of a path from a file, whose steps may be any time apart.
	Recorded Fate = "as recorded"
)

// Fate judges a path by its latest steps: a tenth of the run, but from 10 to 1,000 of them.
func (b *Box) Fate(path Path, step int) Fate {
	if path.Failed(step) {
		return path.failure()
	}
	point, step := path.At(step)
	switch height := b.Place(point)[2]; {
	case !b.Covers(point) && point.Loss > max(b.runaway(), 1e6*math.Abs(path.Points[0].Loss)):
		return Diverging
	case !b.Covers(point) && b.Covers(path.Points[0]):
		return Left
	case !b.Covers(point):
		return Outside
	case height > b.Ceiling():
		return Above
	case height < b.Floor():
		return Below
	case path.Recorded:
		return Recorded
	case step == 0:
		return Unmoved
	}
	window := min(max(path.asked/10, 10), 1000)
	first := max(step-window, 0)
	losses := path.losses
	fate := trend(losses[first : step+1])
	// Early on the stillness is judged ahead, so that a slow start is not called a stall.
	switch still := fate != Climbing && !gaining(losses[0], losses[first], losses[step]) && b.still(path.Points[first:min(first+window, path.Steps())+1]); {
	case still && path.inPlane && b.inHollow(path.surface, point):
		return Settled
	case still:
		return Stalled
	case fate == Coasting && step >= 2 && b.still([]Point{path.Points[step-2], point}) && !b.still(path.Points[step-1:step+1]):
		return Bouncing
	}
	return fate
}

// gaining reports whether a fall in the loss is large for the path itself, though the plot may be too tall to show it.
func gaining(start, before, now float64) bool { return before-now > 0.01*max(math.Abs(now), start-now) }

// runaway is a size of loss that only a run out of control reaches.
func (b *Box) runaway() float64 { return 1e6 * max(b.Z.Hi, -b.Z.Lo) }

func (p Path) failure() Fate {
	if p.Undefined {
		return Fate("undefined at step " + strconv.Itoa(p.failedStep()))
	}
	return Fate("diverged at step " + strconv.Itoa(p.failedStep()))
}

// inHollow reports whether Newton's method, on a surface that curves up all round, closes in on a
// place near a point. Along a valley that has no end its steps do not shrink.
func (b *Box) inHollow(s Surface, point Point) bool {
	function, params, gradient := s.objective().NewFunction(), slices.Clone(s.params), make([]float64, len(s.params))
	width, depth := b.X.Hi-b.X.Lo, b.Y.Hi-b.Y.Lo
	slope := func(at mgl64.Vec2) mgl64.Vec2 { // all in widths of the plot
		params[s.x], params[s.y] = point.X+at[0]*width, point.Y+at[1]*depth
		function.Gradient(gradient, params)
		return mgl64.Vec2{gradient[s.x] * width, gradient[s.y] * depth}
	}
	const nudge = 1e-7
	var at mgl64.Vec2
	var steps [8]float64
	for i := range steps {
		g := slope(at)
		alongX, alongY := slope(at.Add(mgl64.Vec2{nudge, 0})).Sub(g), slope(at.Add(mgl64.Vec2{0, nudge})).Sub(g)
		determinant := alongX[0]*alongY[1] - alongX[1]*alongY[0]
		if !(alongX[0] > 0 && determinant > 1e-9*alongX[0]*alongY[1]) {
			return false
		}
		step := mgl64.Vec2{alongY[1]*g[0] - alongY[0]*g[1], alongX[0]*g[1] - alongX[1]*g[0]}.Mul(nudge / determinant)
		at, steps[i] = at.Sub(step), step.Len()
	}
	return at.Len() < 0.02 && steps[7] <= max(0.2*steps[1], 1e-12)
}

// still reports whether points stay within a thousandth of the plot, on all three axes.
func (b *Box) still(points []Point) bool {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo, hi = Point{min(lo.X, p.X), min(lo.Y, p.Y), min(lo.Loss, p.Loss)}, Point{max(hi.X, p.X), max(hi.Y, p.Y), max(hi.Loss, p.Loss)}
	}
	size := b.Place(hi).Sub(b.Place(lo))
	return max(size[0]/2, size[1]/2, size[2]/BoxHeight) < 1e-3
}

func trend(losses []float64) Fate {
	var rises, falls int
	var earlier, later float64
	lo, hi, half := math.Inf(1), math.Inf(-1), len(losses)/2
	for i, loss := range losses {
		if lo, hi = min(lo, loss), max(hi, loss); i > 0 && loss > losses[i-1] {
			rises++
		} else if i > 0 && loss < losses[i-1] {
			falls++
		}
	}
	for i := range half {
		earlier, later = earlier+losses[i]/float64(half), later+losses[len(losses)-1-i]/float64(half)
	}
	switch gain := (earlier - later) / (hi - lo); {
	case lo == hi:
		return Coasting
	case rises == 0 || gain > 0.15:
		return Descending
	case falls == 0 && hi-lo > 1e-9*math.Abs(hi):
		return Climbing
	}
	return Bouncing
}
