// Package generated makes the built-in sets of data that are drawn from a seed.
package generated

import (
	"math"
	"math/rand/v2"

	"errorscape/internal/files/table"
	"errorscape/internal/scene"
)

// Set is one kind of data. A point has a number for each column, and a class is its index in Classes.
type Set struct {
	// Columns names the inputs, and then the target.
	Columns []string
	// Classes is in sorted order. It is nil for a regression.
	Classes []string

	training, test int
	// point draws the point that is a share of the way along its class's shape.
	point func(random *rand.Rand, class int, share float64) []float64
}

// Named returns the set that has a name of [scene.GeneratedData].
func Named(name string) (_ Set, found bool) {
	plane := []string{"x1", "x2", "class"}
	switch name {
	case scene.DataCircles:
		return Set{Columns: plane, Classes: []string{"inner", "outer"}, training: 80, test: 40, point: onCircle}, true
	case scene.DataSpiral:
		return Set{Columns: plane, Classes: []string{"arm A", "arm B"}, training: 120, test: 60, point: onSpiral}, true
	case scene.DataLine:
		return Set{Columns: []string{"x", "y"}, training: 20, point: onLine}, true
	}
	return Set{}, false
}

func onCircle(random *rand.Rand, class int, share float64) []float64 {
	radius := [2]float64{0.35, 0.85}[class]
	return noisy(random, radius, 2*math.Pi*share, 0.07, class)
}

func onSpiral(random *rand.Rand, class int, share float64) []float64 {
	const turns = 1.25
	along := math.Pow(share, 0.7) // so that the long outer turn has more of the points
	return noisy(random, 0.08+0.87*along, 2*math.Pi*turns*along+math.Pi*float64(class), 0.025, class)
}

// noisy returns a point near some polar coordinates.
func noisy(random *rand.Rand, radius, angle, deviation float64, class int) []float64 {
	sin, cos := math.Sincos(angle)
	x := radius*cos + deviation*random.NormFloat64()
	y := radius*sin + deviation*random.NormFloat64()
	return []float64{x, y, float64(class)}
}

// onLine has an x that is never negative, which makes the bowl long and thin unless it is standardised.
func onLine(random *rand.Rand, _ int, share float64) []float64 {
	x := 4 * share
	return []float64{x, 1.5*x + 2 + 0.6*random.NormFloat64()}
}

// Training returns the points to learn from.
func (s Set) Training(seed uint64) [][]float64 { return s.points(seed, 0, s.training) }

// Test returns other points of the same kind, of which there may be none.
func (s Set) Test(seed uint64) [][]float64 { return s.points(seed, 1, s.test) }

// points deals the classes in turn, and spreads each evenly along its shape.
func (s Set) points(seed, part uint64, count int) (points [][]float64) {
	const stream = 1 << 42 // apart from those of the weights, the directions and the batches
	random := rand.New(rand.NewPCG(seed, stream+part))
	classes := max(len(s.Classes), 1)
	for i := range count {
		share := (float64(i/classes) + random.Float64()) / float64(count/classes)
		point := s.point(random, i%classes, share)
		for column, value := range point {
			point[column] = math.Round(1000*value) / 1000 // so that it is the same on every processor
		}
		points = append(points, point)
	}
	return points
}

// Table returns valid points as a table.
func (s Set) Table(points [][]float64) *table.Table {
	t := table.New(s.Columns)
	target := len(s.Columns) - 1
	for _, point := range points {
		t.AddRow()
		for column, value := range point {
			if column == target && s.Classes != nil {
				t.SetCell(column, s.Classes[int(value)])
			} else {
				t.SetNumber(column, value)
			}
		}
	}
	return t
}
