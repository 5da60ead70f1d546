package plot

import (
	"context"
	"errors"
	"image"
	"iter"
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Basins is a map of where each start ends.
type Basins struct {
	// Map has x to the right and y downwards, ends included. Red is the final loss on Scale. Green marks
	// the borders, across which the end jumps, and blue the starts that are lost: their paths diverge, run away or meet a hole.
	Map   *image.RGBA
	Scale Scale
	// Starts is the side of the grid on which every start was run.
	Starts int
	// Lost and Borders say that the map has some of each.
	Lost, Borders bool
}

// A map's side goes 9, 17, 33 and so on. Past evenSide, or sooner if runs are long, only cells in which something changes are run again.
const (
	firstSide, evenSide, lastSide = 9, 65, 1025
	// basinBudget is in multiplications, to which each step adds stepOverhead. It is a few seconds' work.
	basinBudget, stepOverhead = 2e9, 50
)

// ending is where a path ends, in the box's units. Its loss is NaN if it is lost.
type ending struct {
	x, y float32
	loss float64
}

// Descent is how a path trains, or how one would if there is none.
func (l *Landscape) Descent(path int) nn.Descent {
	if path < len(l.Paths) && !l.Paths[path].Recorded {
		return l.Paths[path].Descent
	}
	return l.Scene.DescentOf(scene.Path{})
}

// startCost is the work of one run.
func (l *Landscape) startCost() float64 {
	return float64(l.Scene.Training.Steps+1) * (l.surface.cost() + stepOverhead)
}

// CheckBasins refuses a map that would take too long, however coarse.
func (l *Landscape) CheckBasins() error {
	if l.Cut != nil {
		return scene.Invalid(errors.New("a map of where each start ends would train the model thousands of times"))
	}
	if firstSide*firstSide*l.startCost() > 3*basinBudget {
		return scene.Invalid(errors.New("a map of where each start ends would take too long; use fewer steps"))
	}
	return nil
}

// Basins runs a path's descent from all over the box, with any other parameters as that
// path starts with them. It yields ever finer maps, until its budget is spent or ctx is cancelled.
func (l *Landscape) Basins(ctx context.Context, workers int, box Box, path int) iter.Seq[*Basins] {
	return func(yield func(*Basins) bool) {
		m := mapper{Landscape: l, box: box, descent: l.Descent(path), through: l.Surface(path, 0), even: evenSide}
		for m.even > firstSide && float64(m.even*m.even)*l.startCost() > basinBudget/4 {
			m.even = m.even/2 + 1
		}
		for spent := 0.0; m.side < lastSide; {
			finer, wanted := m.refined()
			if spent += float64(len(wanted)) * l.startCost(); spent > basinBudget && m.side > 0 {
				return
			}
			m.ends, m.side = finer, max(2*m.side-1, firstSide)
			parallel.EachOn(workers, len(wanted), func(i int) {
				if ctx.Err() == nil {
					m.ends[wanted[i]] = m.run(wanted[i])
				}
			})
			if m.side <= m.even {
				m.chooseScale()
			}
			if ctx.Err() != nil || !yield(m.picture()) {
				return
			}
		}
	}
}

type mapper struct {
	*Landscape
	box     Box
	descent nn.Descent
	through Surface
	// even is the side up to which every start is run.
	side, even int
	ends       []ending
	scale      Scale
}

func (m *mapper) run(index int) ending {
	s, last := m.through, float64(m.side-1)
	start := slices.Clone(s.params)
	start[s.x], start[s.y] = m.box.X.Value(float64(index%m.side)/last), m.box.Y.Value(float64(index/m.side)/last)
	var end Point
	if m.descent.Run(s.objective(), start, m.Scene.Training.Steps, func(params []float64, loss float64) {
		end = Point{params[s.x], params[s.y], loss}
	}) == nn.Diverged || !m.box.Covers(end) && math.Abs(end.Loss) > m.box.runaway() {
		return ending{loss: math.NaN()}
	}
	at := m.box.Place(end)
	return ending{min(max(at[0], -1.1), 1.1), min(max(at[1], -1.1), 1.1), end.Loss}
}

// chooseScale holds every final loss so far, and never magnifies what is mere rounding beside the surface's heights.
func (m *mapper) chooseScale() {
	z, lo, hi := m.box.Z, math.Inf(1), math.Inf(-1)
	for _, end := range m.ends {
		if !math.IsNaN(end.loss) {
			lo, hi = min(lo, end.loss), max(hi, end.loss)
		}
	}
	if m.scale = z; lo > hi {
		return
	}
	if z.Log && z.Knee == 0 && lo < z.Lo/100 {
		z.Knee = decade(z.Lo)
		z = z.over(z.Lo, z.Hi)
	}
	hi = max(hi, z.Value(z.Fraction(lo)+0.04), lo+1e-9*math.Abs(lo))
	z.Step = NewScale(lo, hi).Step
	m.scale = z.over(lo, hi).Rounded()
}

func (m *mapper) level(end ending) float64 { return min(max(m.scale.Fraction(end.loss), 0), 1) }

func (a ending) farFrom(b ending) bool {
	const jump = 0.15
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) > jump || math.IsNaN(a.loss) != math.IsNaN(b.loss)
}

// refined is the next map with its new samples interpolated, and those among them that have to be run.
func (m *mapper) refined() (finer []ending, wanted []int) {
	side := max(2*m.side-1, firstSide)
	finer = make([]ending, side*side)
	eventful := make([]bool, m.side*m.side)
	for cell := range eventful {
		if cell%m.side == m.side-1 || cell/m.side == m.side-1 {
			continue
		}
		own := m.ends[cell]
		for _, other := range [...]ending{m.ends[cell+1], m.ends[cell+m.side], m.ends[cell+m.side+1]} {
			eventful[cell] = eventful[cell] || own.farFrom(other) || math.Abs(m.level(own)-m.level(other)) > 0.04
		}
	}
	for i := range finer {
		column, row := i%side, i/side
		if m.side == 0 {
			wanted = append(wanted, i)
			continue
		}
		low, high := row/2*m.side+column/2, (row+1)/2*m.side+(column+1)/2
		a, b := m.ends[low], m.ends[high]
		finer[i] = ending{(a.x + b.x) / 2, (a.y + b.y) / 2, a.loss/2 + b.loss/2}
		// A sample on the side of a cell belongs to its neighbour too.
		if low != high && (side <= m.even || eventful[low] || eventful[max(row-1, 0)/2*m.side+max(column-1, 0)/2]) {
			wanted = append(wanted, i)
		}
	}
	return finer, wanted
}

func (m *mapper) picture() *Basins {
	b := &Basins{Map: image.NewRGBA(image.Rect(0, 0, m.side, m.side)), Scale: m.scale, Starts: min(m.side, m.even)}
	var borders []int
	for i, end := range m.ends {
		if math.IsNaN(end.loss) {
			b.Map.Pix[4*i+2], b.Lost = 255, true
		} else {
			b.Map.Pix[4*i] = uint8(255*m.level(end) + 0.5)
		}
		if i%m.side > 0 && end.farFrom(m.ends[i-1]) {
			borders = append(borders, i, i-1)
		}
		if i >= m.side && end.farFrom(m.ends[i-m.side]) {
			borders = append(borders, i, i-m.side)
		}
	}
	// A coarse map's borders would be smears, and a chaotic one has nothing else.
	if m.side > 4*evenSide && len(borders) < len(m.ends)/4 {
		b.Borders = len(borders) > 0
		for _, i := range borders {
			for _, near := range [...]int{i, i - 1, i + 1, i - m.side, i + m.side} {
				if near >= 0 && near < len(m.ends) && (near%m.side == i%m.side || near/m.side == i/m.side) {
					b.Map.Pix[4*near+1] = 255
				}
			}
		}
	}
	return b
}
