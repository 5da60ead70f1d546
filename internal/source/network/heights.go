package network

import (
	"cmp"
	"slices"
	"sync"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// deferPartial must be called whenever the parameters are set. Many surfaces are never asked for a height.
func (s *Source) deferPartial() {
	s.partial = sync.OnceValue(func() *partial {
		return newPartial(s.shown, s.objective.Params, [2]int{s.objective.X, s.objective.Y})
	})
}

// NewHeightFunc implements [source.Evaluator].
func (s *Source) NewHeightFunc() source.HeightFunc {
	if !s.costs.suitsPartial() {
		return s.objective.NewHeightFunc()
	}
	loss, penalty := s.partial().newHeightFunc(), s.Penalty()
	if penalty == nil {
		return loss
	}
	return func(x, y float64) float64 { return loss(x, y) + penalty(x, y) }
}

// Sample implements [source.Source]. It takes the points in lines along the axis that changes less of the network.
func (s *Source) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	if !s.costs.suitsPartial() || s.costs.quickAxis() == 0 { // as a grid's points come
		return source.Evaluate(job, s, "loss", points)
	}
	order, byColumns := inColumns(points.Pairs())
	metrics, err := source.Evaluate(job, s, "loss", source.List(byColumns...))
	if err != nil {
		return nil, err
	}
	heights := make([]float64, len(order))
	for i, height := range metrics[0].Values {
		heights[order[i]] = height
	}
	metrics[0].Values = heights
	return metrics, nil
}

// inColumns sorts some points by x, and returns the index that each had.
func inColumns(points [][2]float64) (order []int, sorted [][2]float64) {
	order = make([]int, len(points))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(points[a][0], points[b][0]) })
	sorted = make([][2]float64, len(points))
	for i, index := range order {
		sorted[i] = points[index]
	}
	return order, sorted
}
