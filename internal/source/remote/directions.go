package remote

import (
	"cmp"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source"
	"errorscape/internal/source/plane"
)

// Random is the plane through a vector along filter-normalised directions. A filter is a slice along the first
// dimension of a trainable tensor that has two or more, so that biases and normalisations stay put.
func (m *Model) Random(origin int, seed uint64) (*Source, error) {
	if !slices.ContainsFunc(m.Tensors, Tensor.hasFilters) {
		return nil, errors.New("random directions need a trainable matrix or filter, and the model has none; " +
			`use directions="hessian", or give your own`)
	}
	s := m.Along(origin, m.newVector(), m.newVector())
	s.Description = plane.DescribeRandom(seed)
	s.seed = seed
	gaussian := plane.NewGaussian(seed)
	for _, direction := range s.Directions {
		for tensor := range m.Tensors {
			if err := m.drawFilters(gaussian, tensor, origin, direction); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (t Tensor) hasFilters() bool { return t.Trainable && len(t.Shape) > 1 && t.count() > 0 }

// drawFilters holds only a part of a tensor at a time.
func (m *Model) drawFilters(gaussian plane.Gaussian, tensor, origin, direction int) error {
	t := m.Tensors[tensor]
	if !t.hasFilters() {
		return nil
	}
	length := t.count() / t.Shape[0]
	for _, p := range m.partsOf(tensor, length) {
		values := make([]float64, p.count)
		if err := m.exchange(p.request(Read, origin), nil, values); err != nil {
			return err
		}
		for filter := range slices.Chunk(values, length) {
			gaussian.Fill(filter, filter)
		}
		if err := m.exchange(p.request(Write, direction), values, nil); err != nil {
			return err
		}
	}
	return nil
}

// sent returns the source of a plane that was worked out here.
func (m *Model) sent(origin int, p plane.Plane) (*Source, error) {
	s := m.Along(origin, m.newVector(), m.newVector())
	return s, cmp.Or(m.write(s.Directions[0], p.X), m.write(s.Directions[1], p.Y))
}

// Sharpest is the plane through the model's own weights along the two sharpest directions.
// It calls progress after each product with the Hessian.
func (m *Model) Sharpest(progress func()) (*Source, error) {
	params := make([]float64, m.Parameters()) // which only the other process needs to know
	scratch := m.Vectors                      // which becomes the first direction
	p, eigenvalues, err := plane.Sharpest(params, func(vector []float64) ([]float64, error) {
		defer progress()
		if err := cmp.Or(m.write(scratch, vector), m.Send(Request{Call: Multiply, Vector: scratch})); err != nil {
			return nil, err
		}
		return m.read(scratch)
	})
	if err != nil {
		return nil, err
	}
	s, err := m.sent(Own, p)
	s.Eigenvalues = eigenvalues[:]
	s.Description = plane.DescribeSharpest(eigenvalues)
	return s, err
}

// Principal is the plane through a vector along the principal components of some runs' checkpoints.
func (m *Model) Principal(origin int, runs [][]int, seed uint64) (*Source, error) {
	checkpoints := slices.Concat(runs...)
	snapshots, err := m.readAll(checkpoints...)
	if err != nil {
		return nil, err
	}
	var randomErr error
	p, straight, err := plane.Principal(snapshots[slices.Index(checkpoints, origin)], snapshots, func() (y []float64) {
		y, randomErr = m.randomDirection(origin, seed)
		return y
	})
	if err := cmp.Or(randomErr, err); err != nil {
		return nil, err
	}
	projector, err := p.Projector()
	if err != nil {
		return nil, err
	}
	var variance plane.Variance
	for _, params := range snapshots {
		x, y, _ := projector.Project(params)
		variance.Add(params, x, y)
	}
	s, err := m.sent(origin, p)
	s.Description = plane.DescribePrincipal(variance.Explained(), straight, len(runs))
	s.Basis = source.PrincipalBasis
	if straight {
		s.seed = seed
	}
	return s, err
}

// randomDirection is the y of [Model.Random]. With an error it is zeros.
func (m *Model) randomDirection(origin int, seed uint64) ([]float64, error) {
	s, err := m.Random(origin, seed)
	if err != nil {
		return make([]float64, m.Parameters()), err
	}
	m.Vectors -= len(s.Directions) // so that they are written over
	return m.read(s.Directions[1])
}

// Through is the plane of three vectors. Its points are mixtures of them, so that each has its own buffers.
// Outside their triangle the buffers are those of its edge, or a variance would soon be negative.
func (m *Model) Through(vectors [3]int) (*Source, error) {
	models, err := m.readAll(vectors[:]...)
	if err != nil {
		return nil, err
	}
	p, places, err := plane.Through(models[0], models[1], models[2])
	if err != nil {
		return nil, err
	}
	s, err := m.sent(vectors[0], p)
	s.Description = plane.DescribeThrough()
	s.Basis = source.FramedBasis
	s.Frame = plane.FrameAround(places)
	s.vectors = vectors[:]
	s.mixtureAt = func(x, y float64) Mixture {
		third := y / places[2][1]
		second := (x - third*places[2][0]) / places[1][0]
		first := 1 - second - third
		within := []float64{max(first, 0), max(second, 0), max(third, 0)}
		floats.Scale(1/floats.Sum(within), within)
		return Mixture{Parameters: []float64{first, second, third}, Buffers: within}
	}
	return s, err
}
