package plane

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"errorscape/internal/parallel"
)

// mostSnapshots is how many snapshots of a run [Principal] takes in. Its time grows with their cube.
const mostSnapshots = 256

// Principal is the plane through params along the first two principal components of a run's snapshots, each of
// length 1 and pointing away from the first snapshot. A run along a straight line has no second one, and then that is
// made from the direction that random gives, and straight is true.
func Principal(params []float64, snapshots [][]float64, random func() []float64) (p Plane, straight bool, err error) {
	snapshots = thinned(snapshots)
	var eigen mat.EigenSym
	if !eigen.Factorize(gram(snapshots), true) || len(snapshots) < 2 || !(floats.Max(eigen.RawValues()) > 0) {
		return p, false, errors.New("the weights do not change in this run, so it has no principal components")
	}
	component := func(rank int) []float64 {
		d, offset := make([]float64, len(params)), make([]float64, len(params))
		for i, snapshot := range snapshots {
			floats.SubTo(offset, snapshot, snapshots[0])
			floats.AddScaled(d, eigen.RawQ().At(i, len(snapshots)-rank), offset)
		}
		return d
	}
	p = Plane{params, component(1), component(2)}
	if values := eigen.RawValues(); values[len(values)-2] < 1e-12*values[len(values)-1] {
		p.Y = random()
		straight = true
	}
	floats.AddScaled(p.Y, -floats.Dot(p.X, p.Y)/floats.Dot(p.X, p.X), p.X)
	for _, d := range [][]float64{p.X, p.Y} {
		floats.Scale(math.Copysign(1/floats.Norm(d, 2), floats.Dot(d, params)-floats.Dot(d, snapshots[0])), d)
	}
	return p, straight, nil
}

// thinned is evenly spaced snapshots, with the first and the last.
func thinned(snapshots [][]float64) (kept [][]float64) {
	count := min(len(snapshots), mostSnapshots)
	for i := range count {
		kept = append(kept, snapshots[i*(len(snapshots)-1)/max(count-1, 1)])
	}
	return kept
}

// gram is the products of the snapshots with each other, about their mean. It copies only a few parameters at a time,
// and adds their shares up in order, so that it does not depend on the number of cores.
func gram(snapshots [][]float64) *mat.SymDense {
	const most, round = 512, 16
	size := len(snapshots[0])
	products := mat.NewSymDense(len(snapshots), nil)
	var shares [round]mat.SymDense
	var parts [round]mat.Dense
	for done := 0; done < size; done += round * most {
		count := min(round, (size-done+most-1)/most)
		parallel.Each(count, func(i int) {
			first := done + i*most
			centre(&parts[i], snapshots, first, min(most, size-first))
			shares[i].SymOuterK(1, &parts[i])
		})
		for i := range count {
			products.AddSym(products, &shares[i])
		}
	}
	return products
}

// centre sets part to so many parameters of each snapshot, less their mean.
func centre(part *mat.Dense, snapshots [][]float64, first, width int) {
	part.Reset()
	part.ReuseAs(len(snapshots), width)
	mean := make([]float64, width)
	for i, snapshot := range snapshots {
		offset := floats.SubTo(part.RawRowView(i), snapshot[first:][:width], snapshots[0][first:][:width])
		floats.AddScaled(mean, 1/float64(len(snapshots)), offset)
	}
	for i := range snapshots {
		floats.Sub(part.RawRowView(i), mean)
	}
}
