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
	// Map has x to the right and y downwards, ends included. Red is the final loss on Scale. Green marks the borders,
	// across which the end jumps, and blue the starts that are lost: their paths diverge, run away or meet a hole.
	Map   *image.RGBA
	Scale Scale
	// Starts is the side of the grid on which every start was run.
	Starts int
	// Lost and Borders say that the map has some of each.
	Lost, Borders bool
}

// A map's side goes 9, 17, 33 and so on. Past evenSide, or sooner if runs are long, only the cells in which something
// changes are run again.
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

// startCost returns the work of one run.
func (l *Landscape) startCost() float64 {
	return float64(l.Scene.Training.Steps+1) * (l.surface.source.Cost() + stepOverhead)
}

// CheckBasins refuses a map that would take too long, however coarse.
func (l *Landscape) CheckBasins() error {
	if l.Scene.Traits().TrainsSlowly {
		return scene.Invalid(errors.New("a map of where each start ends would train the model thousands of times"))
	}
	if !l.surface.differentiable() {
		return scene.Invalid(errors.New("a map of where each start ends needs a surface with gradients"))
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
		m := mapper{
			box:     box,
			surface: l.Surface(path, 0),
			descent: l.Descent(path),
			steps:   l.Scene.Training.Steps,
			even:    evenSide,
		}
		for m.even > firstSide && float64(m.even*m.even)*l.startCost() > basinBudget/4 {
			m.even = m.even/2 + 1
		}
		for spent := 0.0; m.side < lastSide; {
			finer, wanted := m.refined()
			spent += float64(len(wanted)) * l.startCost()
			if spent > basinBudget && m.side > 0 {
				return
			}
			m.ends = finer
			m.side = m.nextSide()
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

// mapper holds a map of basins while it is refined.
type mapper struct {
	box Box
	// surface gives each start its parameters off the plane.
	surface Surface
	descent nn.Descent
	steps   int
	// even is the side up to which every start is run.
	side, even int
	ends       []ending
	scale      Scale
}

func (m *mapper) nextSide() int { return max(2*m.side-1, firstSide) }

// run descends from the start with an index.
func (m *mapper) run(index int) ending {
	objective := m.surface.objective
	last := float64(m.side - 1)
	start := slices.Clone(objective.Params)
	start[objective.X] = m.box.X.Value(float64(index%m.side) / last)
	start[objective.Y] = m.box.Y.Value(float64(index/m.side) / last)
	var end Point
	stop := m.descent.Run(objective.Function, start, m.steps, func(params []float64, loss float64) {
		end = Point{X: params[objective.X], Y: params[objective.Y], Loss: loss}
	})
	if stop == nn.Diverged || !m.box.Covers(end) && math.Abs(end.Loss) > m.box.runaway() {
		return ending{loss: math.NaN()}
	}
	at := m.box.Place(end)
	return ending{min(max(at[0], -1.1), 1.1), min(max(at[1], -1.1), 1.1), end.Loss}
}

// chooseScale holds every final loss so far, and never magnifies what is mere rounding beside the surface's heights.
func (m *mapper) chooseScale() {
	z := m.box.Z
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, end := range m.ends {
		if !math.IsNaN(end.loss) {
			lo, hi = min(lo, end.loss), max(hi, end.loss)
		}
	}
	if lo > hi {
		m.scale = z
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

// changingCells marks, by their first corners, the cells whose corners do not all end alike.
func (m *mapper) changingCells() []bool {
	changing := make([]bool, m.side*m.side)
	for cell := range changing {
		if cell%m.side == m.side-1 || cell/m.side == m.side-1 {
			continue
		}
		own := m.ends[cell]
		for _, other := range [...]ending{m.ends[cell+1], m.ends[cell+m.side], m.ends[cell+m.side+1]} {
			changing[cell] = changing[cell] || own.farFrom(other) || math.Abs(m.level(own)-m.level(other)) > 0.04
		}
	}
	return changing
}

// refined returns the next map with its new samples interpolated, and those among them that have to be run.
func (m *mapper) refined() (finer []ending, wanted []int) {
	side := m.nextSide()
	finer = make([]ending, side*side)
	changing := m.changingCells()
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
		neighbour := max(row-1, 0)/2*m.side + max(column-1, 0)/2
		if low != high && (side <= m.even || changing[low] || changing[neighbour]) {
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
			b.Map.Pix[4*i+2] = 255
			b.Lost = true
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
