package plot

import (
	"math"
	"slices"

	"errorscape/internal/source"
	"errorscape/nn"
)

// DeadUnitMask is the part of a surface where a ReLU unit is off for every pattern, and so cuts one of the plane's
// parameters off from the loss.
type DeadUnitMask struct {
	// Margins has, at each sample, the least of the units' largest sums. One is off where that is not above 0.
	Margins Grid
	// Units is those that are off somewhere, but not everywhere. If there are none, the mask is empty.
	Units []nn.Parameter
	// X and Y are a point well inside.
	X, Y float64
}

// DeadUnitMask finds the surface's mask over a grid's ranges.
func (s Surface) DeadUnitMask(grid Grid) (mask DeadUnitMask) {
	network, ok := s.source.(source.Inspectable)
	if !ok {
		return mask
	}
	mask.Margins = grid.Within(max(9, min(49, s.Affordable(2e6))))
	for _, unit := range network.Gates() {
		if slices.Contains(mask.Units, unit) {
			continue
		}
		margins := network.Margins(unit, source.Grid(mask.Margins.X, mask.Margins.Y))
		if !(slices.Min(margins) < 0 && slices.Max(margins) > 0) {
			continue
		}
		for i, earlier := range mask.Margins.Heights {
			margins[i] = min(margins[i], earlier)
		}
		mask.Margins.Heights = margins
		mask.Units = append(mask.Units, unit)
	}
	if mask.Units != nil {
		inside := mask.Margins.amidNegatives()
		mask.X, mask.Y = inside.X, inside.Y
	}
	return mask
}

// amidNegatives returns the sample below 0 that is nearest to the middle of them all.
func (g Grid) amidNegatives() Point {
	columns := len(g.X)
	var negatives []int
	var column, row float64
	for i, height := range g.Heights {
		if height < 0 {
			negatives = append(negatives, i)
			column += float64(i % columns)
			row += float64(i / columns)
		}
	}
	column /= float64(len(negatives))
	row /= float64(len(negatives))
	nearest, least := 0, math.Inf(1)
	for _, i := range negatives {
		if distance := math.Hypot(float64(i%columns)-column, float64(i/columns)-row); distance < least {
			nearest, least = i, distance
		}
	}
	return g.sample(nearest)
}
