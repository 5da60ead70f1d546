package perceptron

import (
	"errors"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

// alphasOver is evenly spaced, but also has the two models themselves if they are in the range.
func alphasOver(ends [2]float64, count int) []float64 {
	alphas := make([]float64, count)
	for i := range alphas {
		alphas[i] = (ends[0]*float64(count-1-i) + ends[1]*float64(i)) / float64(count-1)
	}
	alphas[0], alphas[count-1] = ends[0], ends[1]
	for _, model := range []float64{0, 1} {
		isThere := func(alpha float64) bool { return math.Abs(alpha-model) < 1e-9*(ends[1]-ends[0]) }
		if ends[0] < model && model < ends[1] && !slices.ContainsFunc(alphas, isThere) {
			alphas = append(alphas, model)
		}
	}
	slices.Sort(alphas)
	return alphas
}

// lineSamples keeps the latest samples between a model's two solutions, since a source is asked for at every edit.
type lineSamples struct {
	lock   sync.Mutex
	alphas []float64
	values map[string][]float64
}

// sample returns the values of each metric that the model has, by its key. The caller must not change them.
func (l *lineSamples) sample(job parallel.Job, m *model.Model, alphas []float64) (map[string][]float64, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if slices.Equal(alphas, l.alphas) {
		return l.values, nil
	}
	first, second := m.Runs[0].End(), m.Runs[1].End()
	if slices.Equal(first, second) {
		return nil, errors.New("the two models have the same weights, so there is no line between them")
	}
	line := plane.Plane{Origin: first, X: make([]float64, len(first)), Y: make([]float64, len(first))}
	floats.SubTo(line.X, second, first)
	var points [][2]float64
	for _, alpha := range alphas {
		points = append(points, [2]float64{alpha, 0})
	}
	metrics, values := metricsOf(m), map[string][]float64{}
	for i, c := range metrics {
		part := job
		part.Progress = func(done float64) { job.Progress((float64(i) + done) / float64(len(metrics))) }
		heights := slice.New(c.rowsOf(m), line).Checked([2]float64{0, 0}, points[0], points[len(points)-1])
		values[c.Key] = heights.Sample(part, points)
		if err := job.Err(); err != nil {
			return nil, err
		}
		if c.isRate {
			roundToShares(values[c.Key], len(heights.Patterns))
		}
	}
	l.alphas, l.values = alphas, values
	return values, nil
}

// roundToShares removes what adding up has rounded, which could put a rate just outside 0 to 1.
func roundToShares(rates []float64, rows int) {
	for i, rate := range rates {
		rates[i] = math.Round(rate*float64(rows)) / float64(rows)
	}
}
