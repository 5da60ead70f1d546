package remote

import (
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/source/plane"
)

// Source is a model's metrics over a plane or a line through its weights.
type Source struct {
	Description plane.Description
	// Basis and Frame are as in [source.Plane].
	Basis source.Basis
	Frame [2][2]float64
	// Directions has the vectors of x and y. It is nil for a line.
	Directions []int
	// Eigenvalues is nil unless the directions are the sharpest.
	Eigenvalues []float64

	model *Model
	// The weights at a point are a mixture of vectors, of which the first is the origin.
	vectors   []int
	mixtureAt func(x, y float64) Mixture
	// seed is 0 unless it had a part in choosing the directions.
	seed uint64
	// checkpoints has any other vectors that had a part in that.
	checkpoints []int
}

// Along is the plane origin + x·X + y·Y, of vectors that exist.
func (m *Model) Along(origin, x, y int) *Source {
	return &Source{
		Description: plane.Description{Note: "Along the given directions"},
		Directions:  []int{x, y},
		model:       m,
		vectors:     []int{origin, x, y},
		mixtureAt:   func(x, y float64) Mixture { return mixture(1, x, y) },
	}
}

// Between is the line (1 − x)·first + x·second, along which the buffers change too.
func (m *Model) Between(first, second int) *Source {
	return &Source{
		Description: plane.DescribeLine(),
		model:       m,
		vectors:     []int{first, second},
		mixtureAt:   func(x, _ float64) Mixture { return mixture(1-x, x) },
	}
}

// Sample implements [source.Source]. All the metrics come from one pass over the data.
func (s *Source) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	if err := job.Err(); err != nil {
		return nil, err
	}
	var mixtures []Mixture
	for i := range points.Len() {
		mixtures = append(mixtures, s.mixtureAt(points.At(i)))
	}
	rows, err := s.model.evaluate(s.vectors, mixtures...)
	if err != nil {
		return nil, err
	}
	metrics := make([]source.Metric, len(s.model.Metrics))
	for i, metric := range s.model.Metrics {
		metrics[i].Name = metric.Name
		for _, row := range rows {
			metrics[i].Values = append(metrics[i].Values, row[i])
		}
	}
	return metrics, nil
}

// Cost implements [source.Source], for one example, since only the other process knows the data.
func (s *Source) Cost() float64 { return float64(s.model.Parameters()) }

// Fingerprint implements [source.Source]. It cannot cover the other process's code.
func (s *Source) Fingerprint() source.Fingerprint {
	h := source.NewHasher("remote")
	h.Text(s.model.Digest, s.Description.Note)
	h.Ints(int(s.seed))
	for _, vector := range slices.Concat(s.vectors, s.checkpoints) {
		if vector < len(s.model.Digests) { // the rest follow from those
			h.Text(s.model.Digests[vector])
		}
	}
	for _, metric := range s.model.Metrics {
		h.Text(metric.Name)
	}
	return h.Sum()
}

// Properties implements [source.Characterised]. Far from trained weights a loss may overflow.
func (s *Source) Properties() source.Properties { return source.Properties{Holes: true} }
