package sourcetest

import (
	"sync/atomic"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Minimal is a source with no ability at all, like a model in another process. Its height is Level + x² + y².
// Set its fields before it is used.
type Minimal struct {
	Level float64
	// PointCost is what it claims that a point costs.
	PointCost float64
	// Err, unless it is nil, is how every sample fails.
	Err error

	sampled atomic.Int64
}

// Sample implements [source.Source]. It has a second metric, and reports its progress.
func (m *Minimal) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	if m.Err != nil {
		return nil, m.Err
	}
	loss := source.Metric{Name: "loss", Values: make([]float64, points.Len())}
	accuracy := source.Metric{Name: "accuracy", Values: make([]float64, points.Len())}
	for i := 0; i < points.Len() && job.Err() == nil; i++ {
		x, y := points.At(i)
		loss.Values[i] = m.Level + x*x + y*y
		accuracy.Values[i] = 1 / (1 + x*x + y*y)
		m.sampled.Add(1)
		job.Progress(float64(i+1) / float64(points.Len()))
	}
	if err := job.Err(); err != nil {
		return nil, err
	}
	return []source.Metric{loss, accuracy}, nil
}

// Cost implements [source.Source].
func (m *Minimal) Cost() float64 { return max(m.PointCost, 1) }

// Fingerprint implements [source.Source].
func (m *Minimal) Fingerprint() source.Fingerprint {
	h := source.NewHasher("minimal")
	h.Floats(m.Level)
	return h.Sum()
}

// Sampled returns how many points it has computed.
func (m *Minimal) Sampled() int { return int(m.sampled.Load()) }
