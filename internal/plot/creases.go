package plot

import (
	"math"

	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// turn is a sample that is higher or lower than both its neighbours along an axis.
type turn struct{ index, axis int }

// stride returns how far apart neighbours along an axis are in Heights.
func (g Grid) stride(axis int) int { return [2]int{1, len(g.X)}[axis] }

func (g Grid) turns() (turns []turn) {
	columns, rows := len(g.X), len(g.Y)
	for row := 1; row < rows-1; row++ {
		for i := row*columns + 1; i < (row+1)*columns-1; i++ {
			for axis, stride := range [2]int{1, columns} {
				if (g.Heights[i]-g.Heights[i-stride])*(g.Heights[i]-g.Heights[i+stride]) > 0 {
					turns = append(turns, turn{i, axis})
				}
			}
		}
	}
	return turns
}

// creases returns some places on the floors of a surface's valleys and on its ridges, as shares of the way along x
// and y. A narrow one covers too little for probes to find, and yet its samples make a saw of it.
func (s Surface) creases(g Grid) (places [][2]float64) {
	const most = 80
	turns := g.turns()
	height := s.Height()
	for i := range min(len(turns), most) {
		chosen := turns[int(probe(i)[0]*float64(len(turns)))]
		places = append(places, g.creaseBy(chosen, height))
	}
	return places
}

// creaseBy closes in on the extreme beside a turn, along its axis.
func (g Grid) creaseBy(t turn, height source.HeightFunc) [2]float64 {
	columns, rows := len(g.X), len(g.Y)
	up := math.Copysign(1, g.Heights[t.index]-g.Heights[t.index-g.stride(t.axis)])
	at := [2]float64{float64(t.index%columns) / float64(columns-1), float64(t.index/columns) / float64(rows-1)}
	best := up * g.Heights[t.index]
	cells := [2]int{columns - 1, rows - 1}[t.axis]
	for reach := 0.5 / float64(cells); reach > 1e-6; reach /= 2 {
		for _, trial := range [2]float64{at[t.axis] - reach, at[t.axis] + reach} {
			place := at
			place[t.axis] = trial
			x, y := mix(g.X[0], g.X[columns-1], place[0]), mix(g.Y[0], g.Y[rows-1], place[1])
			if h := up * height(x, y); h > best {
				at, best = place, h
			}
		}
	}
	return at
}

// withLowestGroundLinear moves the knee, if a log scale would have one, up towards the lowest twentieth of some sorted
// heights. A minimum of 0 is then a bowl that can be looked into, where it would be a narrow shaft.
func (s Span) withLowestGroundLinear(sorted []float64) Span {
	if NewLogScale(s.Lo, s.Hi, s.Small).Knee > 0 {
		s.Small = max(s.Small, quantile(sorted, 0.05))
	}
	return s
}

// withValleysHeld moves a log scale's knee up, if that lets the usual samples hold the floors of narrow valleys.
// Their logarithms plunge within a cell, where no grid could follow.
func (a analyser) withValleysHeld(span Span) Span {
	const mostDecades = 4
	if a.land.HeightScale() != scene.ScaleLog || a.axes.Z.Range != nil {
		return span
	}
	for tried, decades := span, 0; decades <= mostDecades && tried.Small < span.Hi; decades++ {
		box := a.pathlessBox(tried)
		level := a.land.levelIn(&box)
		held := func(axis int) bool { return level.followsCreases(axis, usualCells, fineError, a.found.creases) }
		if held(0) && held(1) {
			return tried
		}
		tried.Small *= 10
	}
	return span
}

// followsCreases reports whether so many cells along an axis miss few of the creases in the box by more than a limit.
func (level levelFunc) followsCreases(axis, cells int, limit float64, creases [][2]float64) bool {
	missed := 0
	for _, at := range creases {
		if own := level(at); own > -fineError && own < 1+fineError && level.miss(at, axis, cells) > limit {
			missed++
		}
	}
	return missed <= len(creases)/40
}
