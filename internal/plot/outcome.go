package plot

import (
	"math"
	"slices"
	"strconv"
)

// Outcome is what has become of a path at some step.
type Outcome string

// The outcomes of a path that goes on, wherever the plot is.
const (
	Unmoved    Outcome = "setting off"
	Descending Outcome = "still descending"
	Climbing   Outcome = "climbing"
	Bouncing   Outcome = "bouncing"
	Coasting   Outcome = "coasting"
	AtMinimum  Outcome = "at a minimum"
	// AtDecayedMinimum is a minimum of the loss together with weight decay, which need not be one of the surface.
	AtDecayedMinimum Outcome = "at a minimum with decay"
	AtSaddle         Outcome = "at a saddle"
	AtMaximum        Outcome = "at a maximum"
	// Chattering is a ball that an L1 penalty keeps stepping across a minimum on an axis.
	Chattering Outcome = "chattering at a minimum"
	// Stopped is a ball whose schedule has taken its rate to 0, wherever it then was.
	Stopped Outcome = "stopped at rate 0"
	// Levelled is a loss that has stopped changing, at a place of which no more can be told.
	Levelled Outcome = "levelled off"
	// Recorded is all that is said of a path from a file, whose steps may be any time apart.
	Recorded Outcome = "as recorded"
)

// The outcomes of a path that is out of sight.
const (
	Left      Outcome = "left the plot"
	Outside   Outcome = "outside the plot"
	Above     Outcome = "above the plot"
	Below     Outcome = "below the plot"
	Diverging Outcome = "diverging"
)

// AtMinimum reports whether a ball with this outcome has found the least of what it descends, for some way around.
func (f Outcome) AtMinimum() bool { return f == AtMinimum || f == AtDecayedMinimum }

// AtRest reports whether a ball with this outcome has stopped.
func (f Outcome) AtRest() bool {
	return slices.Contains([]Outcome{AtMinimum, AtDecayedMinimum, AtSaddle, AtMaximum, Stopped, Levelled}, f)
}

// Outcome tells where a path's ball is if that is out of the plot, and is otherwise the path's own [Path.Outcome].
func (b *Box) Outcome(path Path, step float64) Outcome {
	if path.Failed(int(step)) {
		return path.failure()
	}
	point := path.Ball(step)
	height := b.Place(point)[2]
	switch {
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
	}
	return path.Outcome(int(step))
}

// runaway returns a size of loss that only a run out of control reaches.
func (b *Box) runaway() float64 { return 1e6 * max(b.Z.Hi, -b.Z.Lo) }

// Outcome judges a path by its own run alone.
func (p Path) Outcome(step int) Outcome {
	switch {
	case p.Failed(step):
		return p.failure()
	case p.Recorded:
		return Recorded
	case step == 0 || p.Steps() == 0:
		return Unmoved
	}
	step = min(step, p.Steps())
	outcome, found := p.restingPlace(step)
	if found {
		return outcome
	}
	outcome = p.trend(step)
	if !outcome.AtRest() && p.Descent.Rate > 0 && p.Descent.RateAt(step) == 0 {
		return Stopped
	}
	return outcome
}

func (p Path) failure() Outcome {
	switch {
	case p.Undefined:
		return Outcome("undefined at step " + strconv.Itoa(p.failedStep()))
	case p.Singular():
		return Outcome("singular Hessian at step " + strconv.Itoa(p.failedStep()))
	}
	return Outcome("diverged at step " + strconv.Itoa(p.failedStep()))
}

// lossUnit returns the size against which a change of the loss counts as small:
// how far the loss has come, unless it began far above its present size.
func (p Path) lossUnit(step int) float64 {
	return min(math.Abs(p.losses[0]-p.losses[step]), 1+math.Abs(p.losses[step]))
}

// varies reports whether the loss changes by more than rounding and an allowance from one step to another.
func (p Path) varies(first, last int, allowance float64) bool {
	losses := p.losses[first : min(last, p.Steps())+1]
	return slices.Max(losses)-slices.Min(losses) > allowance+1e-14*math.Abs(losses[0])
}

// trend goes by the latest steps: a tenth of the run, but from 10 to 1,000 of them.
func (p Path) trend(step int) Outcome {
	first := max(step-min(max(p.asked/10, 10), 1000), 0)
	unit := p.lossUnit(step)
	negligible := 1e-5*min(math.Abs(p.losses[step]), unit) + 1e-24*unit
	switch {
	case !p.varies(first, step, negligible):
		if outcome := p.motion(first, step); outcome != Coasting || !p.varies(first, step, 1e-4*negligible) {
			return outcome
		}
	case !p.varies(max(min(step-1, p.Steps()-3), 0), step+10, 0): // it has just come onto level ground
		return p.motion(step-1, step)
	}
	if p.Descent.Noise != 0 { // which would pass for a trend over a few steps
		first = min(first, step/2)
	}
	if outcome, found := p.chatter(first, step); found {
		return outcome
	}
	return slope(p.losses[first : step+1])
}

// motion returns the outcome of a path whose loss does not change.
func (p Path) motion(first, last int) Outcome {
	apart := func(i, j int) float64 {
		return math.Hypot(p.Points[i].X-p.Points[j].X, p.Points[i].Y-p.Points[j].Y)
	}
	stride := apart(last-1, last)
	switch {
	case stride*float64(last-first) <= 1e-3*apart(0, last):
		return Levelled
	case last >= 2 && apart(last-2, last) < stride:
		return Bouncing
	}
	return Coasting
}

// slope returns the outcome of losses that do change.
func slope(losses []float64) Outcome {
	var rises, falls bool
	for i, loss := range losses[1:] {
		rises = rises || loss > losses[i]
		falls = falls || loss < losses[i]
	}
	half := len(losses) / 2
	var gain float64 // of the later half's mean on the earlier half's
	for i := range half {
		gain += (losses[i] - losses[len(losses)-1-i]) / float64(half)
	}
	switch {
	case !rises || gain > 0.15*(slices.Max(losses)-slices.Min(losses)):
		return Descending
	case !falls:
		return Climbing
	}
	return Bouncing
}
