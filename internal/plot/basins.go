package plot

import (
	"errors"
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/plot/minima"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Basins is a map of the minimum to which each start leads.
type Basins struct {
	// Side is the samples along x and y, ends included. In the grids below, x varies fastest.
	Side int
	// Reached has an index into Minima for each start, or else [Lost], [Stranded] or [Unsorted].
	Reached []int16
	// Excess is how far above that minimum each run ends, in heights of the box.
	Excess []float32
	// Minima has the lowest first.
	Minima []Minimum
	// Starts is the side of the grid on which every start was run.
	Starts int
	// SecondOrder says that the runs are drawn to saddles and maxima as well.
	SecondOrder bool
}

// What a start has in place of a minimum.
const (
	// Unsorted is for one whose minimum is not among those kept, since there are so many.
	Unsorted = -1
	// Lost is for one whose path diverges, runs away or meets a hole, or is of second order and ends at no minimum.
	Lost = -2
	// Stranded is for one that never moves, on level ground that is no floor to any slope.
	Stranded = -3
)

// A map's side goes 9, 17, 33 and so on. Past evenSide, or sooner if runs are long, only the cells in which something
// changes are run again.
const (
	firstSide, evenSide, lastSide = 9, 65, 1025
	// basinBudget is in multiplications, to which each step adds stepOverhead. It is a few seconds' work.
	basinBudget, stepOverhead = 2e9, 50
)

// negligibleLevel is the share of the box's height within which two heights count as one.
const negligibleLevel = 1e-6

// startCost returns the work of one run of so many steps, and of finding its minimum.
func (l *Landscape) startCost(path, steps int) float64 {
	loss := l.surface.source.Cost()
	cost := float64(steps+minima.Cost) * (loss + stepOverhead)
	if d := l.Descent(path); d.Optimizer.Info().SecondOrder {
		const solveOverhead = 300
		n := float64(countTrained(l.surface.objective, d))
		cost += float64(steps) * (n*loss + n*n*n + solveOverhead)
	}
	return cost
}

// CheckBasins refuses a map that would take too long, however coarse.
func (l *Landscape) CheckBasins() error {
	if l.Scene.Traits().TrainsSlowly {
		return scene.Invalid(errors.New("a map of where each start ends would train the model thousands of times"))
	}
	if !l.surface.differentiable() {
		return scene.Invalid(errors.New("a map of where each start ends needs a surface with gradients"))
	}
	if firstSide*firstSide*l.startCost(max(l.Scene.Picture.Path-1, 0), l.Scene.Training.Steps) > 3*basinBudget {
		return scene.Invalid(errors.New("a map of where each start ends would take too long; use fewer steps"))
	}
	return nil
}

// Basins runs a path's descent from all over the box, with any other parameters as that
// path starts with them. It yields ever finer maps, until its budget is spent or the job is cancelled.
// Its progress is the share of that budget.
func (l *Landscape) Basins(job parallel.Job, box Box, path int) iter.Seq[*Basins] {
	return func(yield func(*Basins) bool) {
		m := l.newMapper(box, path)
		meter := job.Metered(basinBudget)
		defer meter.Finish()
		for spent := 0.0; m.side < lastSide; {
			cost := l.startCost(path, m.meanSteps())
			if m.side <= firstSide {
				m.even = evenSideAt(cost)
			}
			finer, wanted := m.refined()
			spent += float64(len(wanted)) * cost
			if spent > basinBudget && m.side > 0 {
				return
			}
			m.ends = finer
			m.side = m.nextSide()
			m.runAll(meter, wanted, int(cost))
			if job.Err() != nil || !yield(m.basins()) {
				return
			}
		}
	}
}

// mapper holds a map of basins while it is refined.
type mapper struct {
	box   Box
	goal  scaledGoal
	steps int
	// even is the side up to which every start is run.
	side, even int
	ends       []ending
	catalogue  minima.Catalogue
	// runs counts the starts so far, and spared the steps that they did not need.
	runs, spared atomic.Int64
}

// ending is the floor of the basin in which a run ends, and the level at which it does. That is NaN if it is lost.
type ending struct {
	floor minima.Landmark
	level float32
	// unmoved is for a start on level ground, from which the run has gone nowhere.
	unmoved bool
}

func (e ending) lost() bool { return math.IsNaN(float64(e.level)) }

func (l *Landscape) newMapper(box Box, path int) *mapper {
	goal := newScaledGoal(l.Surface(path, 0).objective, l.Descent(path), &box)
	return &mapper{
		box:       box,
		goal:      goal,
		steps:     l.Scene.Training.Steps,
		catalogue: minima.Catalogue{Loss: goal, Tolerance: box.Z.Value(negligibleLevel) - box.Z.Value(0)},
	}
}

// evenSideAt returns the side up to which every start can be run, at some cost for each.
func evenSideAt(cost float64) int {
	side := evenSide
	for side > firstSide && float64(side*side)*cost > basinBudget/4 {
		side = side/2 + 1
	}
	return side
}

// meanSteps returns how many steps a run takes, as far as is known.
func (m *mapper) meanSteps() int { return m.steps - int(m.spared.Load()/max(m.runs.Load(), 1)) }

func (m *mapper) secondOrder() bool { return m.goal.descent.Optimizer.Info().SecondOrder }

func (m *mapper) nextSide() int { return max(2*m.side-1, firstSide) }

// runAll gives the starts with some indices their endings, at some cost each, unless the job is cancelled.
func (m *mapper) runAll(job *parallel.Meter, starts []int, cost int) {
	findings := make([]minima.Finding, len(starts))
	parallel.EachOn(job.Cores, len(starts), func(i int) {
		if job.Err() == nil {
			m.ends[starts[i]], findings[i] = m.run(starts[i])
			job.Add(cost)
		}
	})
	if job.Err() != nil {
		return
	}
	var kept []int
	for i, start := range starts {
		if !m.ends[start].lost() {
			findings[len(kept)] = findings[i]
			kept = append(kept, start)
		}
	}
	for i, landmark := range m.catalogue.Add(findings[:len(kept)]) {
		m.ends[kept[i]].floor = landmark
	}
	for i, end := range m.ends { // since basins may have been joined
		if end.floor != minima.Unsorted {
			m.ends[i].floor = m.catalogue.Floor(end.floor)
		}
	}
}

// run descends from the start with an index. The ending has no floor yet.
func (m *mapper) run(index int) (ending, minima.Finding) {
	objective := m.goal.objective
	last := float64(m.side - 1)
	start := slices.Clone(objective.Params)
	start[objective.X] = m.box.X.Value(float64(index%m.side) / last)
	start[objective.Y] = m.box.Y.Value(float64(index/m.side) / last)
	final, loss, stop := m.descend(start)
	end := Point{X: final[objective.X], Y: final[objective.Y], Loss: loss}
	lost := ending{floor: minima.Unsorted, level: float32(math.NaN())}
	if stop == nn.Diverged || !m.box.Covers(end) && math.Abs(end.Loss) > m.box.runaway() {
		return lost, minima.Finding{}
	}
	function := m.goal.newFunction()
	scaled := function.scale(final)
	if m.secondOrder() && !function.restsAtMinimum(scaled) {
		// The slope would lead on to a minimum that the run never reaches.
		return lost, minima.Finding{}
	}
	finding := m.catalogue.Find(function, scaled)
	if finding.MeetsHole() {
		return lost, finding
	}
	unmoved := slices.Equal(final, start) && minima.OnLevelGround(function, scaled)
	return ending{floor: minima.Unsorted, level: m.level(end.Loss), unmoved: unmoved}, finding
}

// descend returns where a run ends. One of second order with unchanging steps has no memory, and comes to rest within
// a few of them, so it is run in stages until it does.
func (m *mapper) descend(start []float64) (final []float64, loss float64, stop nn.Stop) {
	d, stage := m.goal.descent, m.steps
	if m.secondOrder() && !d.Schedule.Varies() && d.Noise == 0 && d.Batch == 0 {
		stage = 6
	}
	m.runs.Add(1)
	final = slices.Clone(start)
	before := make([]float64, len(start))
	for left := m.steps; ; left -= stage {
		stop = d.Run(m.goal.objective.Function, final, min(stage, left), func(params []float64, at float64) {
			copy(before, final)
			copy(final, params)
			loss = at
		})
		if left <= stage {
			return final, loss, stop
		}
		if stop != nn.Completed || floats.Distance(before, final, 2) <= 1e-13*floats.Norm(final, 2) {
			m.spared.Add(int64(left - stage))
			return final, loss, stop
		}
	}
}

// level tells no heights apart that are far out of the box. Under a log scale those are mere rounding.
func (m *mapper) level(loss float64) float32 {
	lowest := float32(-1)
	if m.box.Z.Log {
		lowest = 0
	}
	return min(max(m.box.level(loss), lowest), 2)
}

func (e ending) differsFrom(other ending) bool {
	const visibleLevel = 0.04
	alike := e.floor == other.floor && e.lost() == other.lost() && e.unmoved == other.unmoved
	return !alike || mgl32.Abs(e.level-other.level) > visibleLevel
}

// changingCells marks, by their first corners, the cells whose corners do not all end alike.
func (m *mapper) changingCells() []bool {
	changing := make([]bool, m.side*m.side)
	for cell := range changing {
		if cell%m.side == m.side-1 || cell/m.side == m.side-1 {
			continue
		}
		others := [...]ending{m.ends[cell+1], m.ends[cell+m.side], m.ends[cell+m.side+1]}
		changing[cell] = slices.ContainsFunc(others[:], m.ends[cell].differsFrom)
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
		finer[i] = ending{floor: a.floor, level: (a.level + b.level) / 2, unmoved: a.unmoved}
		// A sample on the side of a cell belongs to its neighbour too.
		neighbour := max(row-1, 0)/2*m.side + max(column-1, 0)/2
		if low != high && (side <= m.even || changing[low] || changing[neighbour]) {
			wanted = append(wanted, i)
		}
	}
	return finer, wanted
}

// floors lists those of the basins that have a start which moves.
func (m *mapper) floors() (floors []minima.Landmark) {
	listed := map[minima.Landmark]bool{minima.Unsorted: true}
	previous := minima.Unsorted
	for _, end := range m.ends {
		if end.unmoved {
			continue
		}
		if end.floor != previous && !listed[end.floor] {
			listed[end.floor] = true
			floors = append(floors, end.floor)
		}
		previous = end.floor
	}
	return floors
}

func (m *mapper) basins() *Basins {
	floors := m.floors()
	b := &Basins{
		Side:    m.side,
		Reached: make([]int16, len(m.ends)),
		Excess:  make([]float32, len(m.ends)),
		Minima:  describeMinima(floors, &m.catalogue, m.goal.newFunction(), &m.box),
		Starts:  min(m.side, m.even),

		SecondOrder: m.secondOrder(),
	}
	ranks := slices.Repeat([]int16{Stranded}, minima.MostLandmarks)
	levels := make([]float32, len(floors))
	for rank, floor := range floors {
		ranks[floor] = int16(rank)
		levels[rank] = m.level(b.Minima[rank].Loss)
	}
	for i, end := range m.ends {
		switch {
		case end.lost():
			b.Reached[i] = Lost
		case end.floor == minima.Unsorted:
			b.Reached[i] = Unsorted
		case end.unmoved && (ranks[end.floor] == Stranded || end.level > levels[ranks[end.floor]]+negligibleLevel):
			b.Reached[i] = Stranded
		default:
			b.Reached[i] = ranks[end.floor]
			b.Excess[i] = max(end.level-levels[b.Reached[i]], 0)
		}
	}
	return b
}
