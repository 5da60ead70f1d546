package landscape

import (
	"math"
	"strconv"
)

// Fate is what has become of a path at some step. None says "minimum": a path
// cannot tell one from a plateau, a saddle or a valley that runs on for ever.
type Fate string

// The fates of a path that goes on.
const (
	Descending Fate = "still descending"
	Stalled    Fate = "stalled"
	Bouncing   Fate = "bouncing"
	Climbing   Fate = "climbing"
	Coasting   Fate = "coasting"
	Left       Fate = "left the plot"
	Outside    Fate = "outside the plot"
	Above      Fate = "above the plot"
	Below      Fate = "below the plot"
	Diverging  Fate = "diverging"
	Unmoved    Fate = "at its start"
)

// Fate judges a path by its latest steps: a tenth of the run, but from 10 to 1,000 of them.
func (b *Box) Fate(path Path, step int) Fate {
	point, step := path.At(step)
	height := b.Place(point)[2]
	switch {
	case step == path.Steps() && path.Diverged():
		return path.Failure()
	case !b.covers(point) && point.Loss > 1e6*max(math.Abs(path.Points[0].Loss), b.Z.Hi, -b.Z.Lo):
		return Diverging
	case !b.covers(point) && b.covers(path.Points[0]):
		return Left
	case !b.covers(point):
		return Outside
	case height > b.Ceiling():
		return Above
	case height < b.Floor():
		return Below
	case step == 0:
		return Unmoved
	}
	window := min(max(path.asked/10, 10), 1000)
	first := max(step-window, 0)
	// Early on the stillness is judged ahead, so that a slow start is not called a stall.
	if b.still(path.Points[first : min(first+window, path.Steps())+1]) {
		return Stalled
	}
	fate := trend(path.History.Losses[first : step+1])
	if fate == Coasting && step >= 2 && b.still([]Point{path.Points[step-2], point}) && !b.still(path.Points[step-1:step+1]) {
		return Bouncing
	}
	return fate
}

// Failure says how a path that diverged has ended.
func (p Path) Failure() Fate {
	step := p.Steps() + 1
	if notFinite(p.Points[0].Loss) {
		step = 0
	}
	if p.Undefined {
		return Fate("undefined at step " + strconv.Itoa(step))
	}
	return Fate("diverged at step " + strconv.Itoa(step))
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
	case falls == 0:
		return Climbing
	}
	return Bouncing
}
