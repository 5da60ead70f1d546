package descent

import (
	"math"

	"errorscape/internal/draw/polyline"
	"errorscape/internal/figure/content"
	"errorscape/internal/plot"
)

// Losses is the part of the charts that is the same in every frame. It is immutable.
type Losses struct {
	scale plot.Scale
	// outlines has the few steps of each path that its line goes through.
	outlines [][]int
	// rates has a curve for each path, or is nil if none has a schedule.
	rates []rateCurve
}

// NewLosses looks through every step of a plot's paths.
func NewLosses(p *content.Plot) *Losses {
	l := &Losses{}
	shown := lossRange{lo: math.Inf(1), hi: math.Inf(-1)}
	for i, path := range p.Paths {
		losses := make([]float64, len(path.Points))
		for step, point := range path.Points {
			losses[step] = point.Loss
		}
		outline := polyline.Extremes(losses, 200)
		l.outlines = append(l.outlines, outline)
		if !p.Hidden(i) && !path.Failed(0) {
			shown.addPath(&p.Box, path, p.Trails[i], outline)
		}
	}
	l.scale = shown.scale(p.Box.Z, p.Land.HeightIsRate())
	if scale, found := blowUpScale(p, l.outlines); found {
		l.scale = scale
	}
	if p.HasSchedule() {
		for _, path := range p.Paths {
			l.rates = append(l.rates, newRateCurve(path))
		}
	}
	return l
}

// blowUpScale holds the whole of every path, if all of them blow up. On it, a loss that grows by a steady factor is
// a straight line.
func blowUpScale(p *content.Plot, outlines [][]int) (scale plot.Scale, found bool) {
	const largest = 1e300
	all, small := lossRange{lo: math.Inf(1), hi: math.Inf(-1)}, math.Inf(1)
	for i, path := range p.Paths {
		if p.Hidden(i) {
			continue
		}
		if !path.BlewUp() {
			return scale, false
		}
		for _, step := range outlines[i] {
			if loss := path.Points[step].Loss; math.Abs(loss) < largest {
				all.add(loss)
				small = min(small, max(math.Abs(loss), 1e-8))
			}
		}
	}
	return plot.NewLogScale(all.lo, all.hi, small), max(all.hi, -all.lo) > 1e3*small
}

// lossRange is the losses that the chart has to hold.
type lossRange struct{ lo, hi float64 }

func (r *lossRange) add(loss float64) { r.lo, r.hi = min(r.lo, loss), max(r.hi, loss) }

// addPath takes the whole of a path that ends near the plot's heights, or never was in the plot.
// Any other is cut where the plot cuts it.
func (r *lossRange) addPath(box *plot.Box, path plot.Path, trail content.Trail, outline []int) {
	last := path.Points[len(path.Points)-1].Loss
	whole := math.Abs(box.Z.Fraction(last)-0.5) < 1.5 || trail.Segments == nil
	largest := 1e3 * max(math.Abs(path.Points[0].Loss), box.Z.Hi, -box.Z.Lo)
	for _, step := range outline {
		loss := path.Points[step].Loss
		_, inside := box.Position(path, float64(step))
		if inside || whole && math.Abs(loss) <= largest {
			r.add(loss)
		}
	}
	for step, point := range path.Computed() {
		if step == math.Floor(step) {
			continue
		}
		if _, inside := box.Position(path, step); inside {
			r.add(point.Loss)
		}
	}
	if len(trail.Exits) > 0 {
		exit := trail.Exits[len(trail.Exits)-1]
		r.add(box.Z.Value(float64(exit.At[2]) / plot.BoxHeight))
	}
}

// scale is logarithmic if the plot's height is, or if the losses fall a thousandfold towards 0.
// An error rate simply reaches 0.
func (r *lossRange) scale(height plot.Scale, isRate bool) plot.Scale {
	lo, hi := r.lo, r.hi
	switch {
	case !(hi-lo > 1e-9*math.Abs(hi) && hi-lo > 1e-250):
		return height
	case lo >= 0 && (height.Log || lo < hi/1e3 && !isRate):
		lo = max(lo, hi/1e8)
		return plot.NewLogScale(lo, hi, lo).Rounded()
	case height.Log:
		return plot.NewLogScale(lo, hi, max(-lo, hi)/1e4).Rounded()
	}
	return plot.NewScale(lo, hi).Rounded()
}
