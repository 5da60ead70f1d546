package plot

import (
	"math"
	"slices"
)

// Section is a surface's heights along one axis, with the other held. A function of one variable is its own section.
type Section struct {
	// Axis is 0 if the section runs along x, and 1 along y.
	Axis int
	Held float64

	// drawn gives the heights, and exact the slopes.
	drawn, exact Surface
}

// Section returns the surface's section along an axis.
func (s Surface) Section(axis int, held float64) Section {
	return Section{Axis: axis, Held: held, drawn: s, exact: s}
}

// Interpolated returns the section of the smooth surface through some samples. Its slopes stay exact if they can.
func (s Section) Interpolated(samples Grid, logScale bool) Section {
	s.drawn = surfaceThrough(samples, logScale)
	if !s.exact.differentiable() {
		s.exact = s.drawn
	}
	return s
}

// Cost is that of one height; see [source.Source.Cost].
func (s Section) Cost() float64 { return s.drawn.source.Cost() }

// Point returns the place at a value along the section, with a height.
func (s Section) Point(value, height float64) Point {
	if s.Axis == 0 {
		return Point{X: value, Y: s.Held, Loss: height}
	}
	return Point{X: s.Held, Y: value, Loss: height}
}

// Height returns the height as a function of the value along the section, for one goroutine to use.
func (s Section) Height() func(value float64) float64 {
	height := s.drawn.Height()
	return func(value float64) float64 {
		p := s.Point(value, 0)
		return height(p.X, p.Y)
	}
}

// Slope returns the partial derivative along the section. It is NaN if the surface has no gradients.
func (s Section) Slope(value float64) float64 {
	if !s.exact.differentiable() {
		return math.NaN()
	}
	objective, p := s.exact.objective, s.Point(value, 0)
	params := slices.Clone(objective.Params)
	params[objective.X], params[objective.Y] = p.X, p.Y
	gradient := make([]float64, len(params))
	objective.Function.NewFunction().Gradient(gradient, params)
	return gradient[[2]int{objective.X, objective.Y}[s.Axis]]
}

// Scale returns the box's scale of x, for axis 0, or of y.
func (b *Box) Scale(axis int) *Scale { return [2]*Scale{&b.X, &b.Y}[axis] }

// Profile is a section as it is drawn in a box. Its numbers are shares of the box: along the axis, and of the height.
type Profile struct {
	// Lines has the parts between holes, jumps and poles. A height far outside the box is brought nearer.
	Lines [][][2]float64
	// Holes has the ends of each stretch in which there is no height.
	Holes [][2]float64
	// Poles has the places at which the height grows without bound.
	Poles []float64
}

// Trace samples a section finely enough for any picture, with no more than about so many heights.
func (s Section) Trace(box *Box, budget int) Profile {
	const mostCells = 600
	height, along := s.Height(), box.Scale(s.Axis)
	t := tracer{
		level:  func(share float64) float64 { return box.Z.Fraction(height(along.Value(share))) },
		budget: budget,
		broken: true,
	}
	cells := min(budget/2, mostCells)
	samples := make([][2]float64, cells+1)
	for i := range samples {
		// The inner samples fall in step with no wave, and on no round number.
		share := (float64(i) + 0.2*math.Sin(float64(i*(cells-i)))) / float64(cells)
		samples[i] = t.sample(share)
	}
	if s.drawn.properties().Singular {
		t.findPoles(samples)
	}
	t.add(samples[0])
	for i := range cells {
		t.budget = (budget - cells) / cells // each has its part, so that no wave starves the rest
		t.refine(samples[i], samples[i+1], 0)
	}
	return t.profile
}

// tracer builds a [Profile] from left to right.
type tracer struct {
	// level is the share of the height at a share of the way, and NaN in a hole.
	level func(share float64) float64
	// budget is how many more heights the present cell may take.
	budget  int
	profile Profile
	// broken says that the next point begins a line, and inHole that the last one had no height.
	broken, inHole bool
}

func (t *tracer) sample(share float64) [2]float64 {
	t.budget--
	return [2]float64{share, t.level(share)}
}

func withinReach(level float64) float64 { return min(max(level, -1), 2) }

// refine adds what lies between two samples, and then the second.
func (t *tracer) refine(from, to [2]float64, depth int) {
	const (
		deepest   = 16
		tolerance = 2e-4
		// A rise of leastJump within the narrowest stretch is no slope.
		leastJump = 0.01
	)
	a, b := withinReach(from[1]), withinReach(to[1])
	switch {
	case math.IsNaN(a) && math.IsNaN(b):
	case depth == deepest:
		t.broken = t.broken || math.Abs(b-a) > leastJump && t.jumps(from, to)
	case t.budget > 0:
		middle := t.sample((from[0] + to[0]) / 2)
		if math.Abs(withinReach(middle[1])-(a+b)/2) < tolerance {
			break
		}
		t.refine(from, middle, depth+1)
		t.refine(middle, to, depth+1)
		return
	}
	t.add(to)
}

// jumps tells a true jump from an upright slope, as of a cube root, which shrinks under a closer look.
func (t *tracer) jumps(from, to [2]float64) bool {
	rise := func(a, b [2]float64) float64 { return math.Abs(withinReach(b[1]) - withinReach(a[1])) }
	first := rise(from, to)
	for range 20 {
		middle := [2]float64{(from[0] + to[0]) / 2, t.level((from[0] + to[0]) / 2)}
		if rise(from, middle) > rise(middle, to) {
			to = middle
		} else {
			from = middle
		}
	}
	return !(rise(from, to) < first/4)
}

func (t *tracer) add(sample [2]float64) {
	p := &t.profile
	hole := math.IsNaN(sample[1])
	switch {
	case hole && t.inHole:
		p.Holes[len(p.Holes)-1][1] = sample[0]
	case hole:
		p.Holes = append(p.Holes, [2]float64{sample[0], sample[0]})
	default:
		if t.broken {
			p.Lines = append(p.Lines, nil)
		}
		line := &p.Lines[len(p.Lines)-1]
		*line = append(*line, [2]float64{sample[0], withinReach(sample[1])})
	}
	t.broken, t.inHole = hole, hole
}

// findPoles looks closely at each peak of the samples that is out of the box.
func (t *tracer) findPoles(samples [][2]float64) {
	const mostPeaks = 40
	size := func(level float64) float64 { return math.Abs(level - 0.5) }
	for i, peaks := 1, 0; i < len(samples)-1 && peaks < mostPeaks; i++ {
		own := size(samples[i][1])
		if !(own > 0.5 && own > size(samples[i-1][1]) && own >= size(samples[i+1][1])) {
			continue
		}
		peaks++
		from, to := samples[i-1][0], samples[i+1][0]
		for range 50 {
			third := (to - from) / 3
			if size(t.level(from+third)) > size(t.level(to-third)) {
				to -= third
			} else {
				from += third
			}
		}
		if size(t.level(from)) > 1e3*own {
			t.profile.Poles = append(t.profile.Poles, from)
		}
	}
}
