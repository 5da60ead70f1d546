package scene

import (
	"math"
	"slices"
	"strconv"

	"errorscape/nn"
)

// Suited is the scene with the rates and a formula's starts written out, where it left them to suit the surface.
func (s Scene) Suited() Scene {
	if open := func(p Path) bool { return p.Start == nil && !p.Recorded }; s.HasFunction() && !s.Unread() && slices.ContainsFunc(s.Paths, open) {
		start := s.suitedStart()
		s = s.WithPath(EveryPath, func(p *Path) {
			if open(*p) {
				p.Start = start
			}
		})
	}
	for _, o := range nn.Optimizers() { // gd is first, and the next two follow from it
		s.Training.Rates = withEntry(s.Training.Rates, NameOf(o), s.rateOf(o))
	}
	return s
}

// suitedRate gives an adaptive optimizer a share of the plot, since its step is about as long as its rate, whatever the slope.
func (s Scene) suitedRate(o nn.Optimizer) float64 {
	if s.HasModel() { // whose plot says nothing of its steps
		return [...]float64{nn.GD: 0.1, nn.Momentum: 0.03, nn.Nesterov: 0.03, nn.Adagrad: 0.1, nn.RMSprop: 0.003, nn.Adam: 0.01, nn.AdamW: 0.01}[o]
	}
	switch o {
	case nn.Momentum, nn.Nesterov:
		return s.rateOf(nn.GD) / 4
	case nn.Adagrad:
		return roundedDown(s.width() / 40)
	case nn.RMSprop:
		return roundedDown(s.width() / 400)
	case nn.Adam, nn.AdamW:
		return roundedDown(s.width() / 200)
	}
	if s.HasNetwork() || s.Unread() {
		return 0.5
	}
	// Descent is stable below 2 ÷ curvature. Where there is little of that, a step still crosses only a twentieth of the plot.
	var heights, slopes, curvatures []float64
	for _, p := range s.probesBelowStarts() {
		heights, slopes, curvatures = append(heights, p.height), append(slopes, p.slope), append(curvatures, p.curvature)
	}
	curvature, slope := quantile(curvatures, 0.99), quantile(slopes, 0.9)
	// No rate is stable at a pole or a hole's rim, so those do not count. A narrow well in a flat plain does.
	plain := quantile(heights, 0.9)-quantile(heights, 0.1) < 0.02*(quantile(heights, 0.99)-quantile(heights, 0.01))
	if !plain && curvature > 10*quantile(curvatures, 0.9) {
		curvature, slope = 2*quantile(curvatures, 0.7), 2*quantile(slopes, 0.7)
	}
	if rate := min(0.5/curvature, s.width()/20/slope); rate > 0 && rate < maxMagnitude {
		return roundedDown(rate)
	}
	return 0.5
}

// width is the plot's mean side. A network's open range counts as 10, because it is chosen from the paths.
func (s Scene) width() float64 {
	area := 1.0
	for _, ends := range [][]float64{s.Surface.X.Range, s.Surface.Y.Range} {
		if ends == nil {
			ends = []float64{0, 10}
		}
		area *= ends[1] - ends[0]
	}
	return math.Sqrt(area)
}

// suitedStart is a place well inside a formula's plot that is both high and sloping.
func (s Scene) suitedStart() []float64 {
	var heights, slopes []float64
	probes := probesOver(s.Function().NewFunction(), s.Surface.X.Range, s.Surface.Y.Range)
	for _, p := range probes {
		heights, slopes = append(heights, p.height), append(slopes, p.slope)
	}
	x, y := s.Surface.X.Range, s.Surface.Y.Range
	start, best := []float64{(x[0] + x[1]) / 2, (y[0] + y[1]) / 2}, math.Inf(-1)
	high, steep := quantile(heights, 0.9), 0.3*quantile(slopes, 0.97)
	for _, p := range probes {
		score := min(p.slope/steep, 1)
		if p.height <= high && p.inner {
			rank, _ := slices.BinarySearch(heights, p.height)
			score += 1 + 0.5*float64(rank)/float64(len(heights))
		}
		if score > best {
			start, best = p.at, score
		}
	}
	return start
}

// probe is what a formula is like at one place.
type probe struct {
	at                       []float64
	inner                    bool
	height, slope, curvature float64
}

// probesBelowStarts is where descent can go. If that is a small part of the plot, it is looked for close to the highest start.
func (s Scene) probesBelowStarts() []probe {
	f, x, y := s.Function().NewFunction(), s.Surface.X.Range, s.Surface.Y.Range
	all, highest, top := probesOver(f, x, y), []float64(nil), math.Inf(-1)
	for _, path := range s.Trained() {
		start := s.StartOf(path)
		if height := f.Loss(start); finite(height) && height > top {
			highest, top = start, height
		}
	}
	for probes, reach := slices.Clone(all), 1.0/8; highest != nil && reach > 1e-4; reach /= 4 {
		if probes = slices.DeleteFunc(probes, func(p probe) bool { return p.height > top }); len(probes) >= 20 {
			return probes
		}
		dx, dy := reach*(x[1]-x[0]), reach*(y[1]-y[0])
		probes = probesOver(f, []float64{highest[0] - dx, highest[0] + dx}, []float64{highest[1] - dy, highest[1] + dy})
	}
	return all
}

// probesOver keeps off the ranges' lines of symmetry, and out of holes.
func probesOver(f nn.Function, x, y []float64) (probes []probe) {
	const side = 24
	nudge := 1e-6 * math.Sqrt((x[1]-x[0])*(y[1]-y[0]))
	var g, gx, gy [2]float64
	for i := range side * side {
		u, v := (float64(i%side)+0.37)/side, (float64(i/side)+0.58)/side
		at := []float64{x[0] + u*(x[1]-x[0]), y[0] + v*(y[1]-y[0])}
		f.Gradient(gx[:], []float64{at[0] + nudge, at[1]})
		f.Gradient(gy[:], []float64{at[0], at[1] + nudge})
		p := probe{at: at, inner: max(math.Abs(u-0.5), math.Abs(v-0.5)) < 0.42, height: f.Gradient(g[:], at)}
		xx, xy, yy := (gx[0]-g[0])/nudge, (gx[1]-g[1])/nudge, (gy[1]-g[1])/nudge
		p.slope, p.curvature = math.Hypot(g[0], g[1]), math.Abs(xx+yy)/2+math.Hypot((xx-yy)/2, xy)
		if finite(p.height + p.slope + p.curvature) {
			probes = append(probes, p)
		}
	}
	return probes
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

// quantile sorts the values, and is NaN if there are none.
func quantile(values []float64, share float64) float64 {
	if slices.Sort(values); len(values) == 0 {
		return math.NaN()
	}
	return values[int(share*float64(len(values)-1))]
}

// roundedDown is the nearest 1, 2 or 5 times a power of ten that is not above a value.
func roundedDown(value float64) float64 {
	text := strconv.FormatFloat(value, 'e', 3, 64)
	rounded, _ := strconv.ParseFloat(string("0122255555"[text[0]-'0'])+text[5:], 64)
	return rounded
}
