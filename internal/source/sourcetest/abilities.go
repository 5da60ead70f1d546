package sourcetest

import (
	"math"
	"slices"
	"testing"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// float32Share is how far a height that was computed in float32 may be from the true one.
const float32Share = 1e-4

// abilities tests each one that the source has.
func (s suite) abilities(t *testing.T) {
	if able, ok := s.source.(source.Evaluator); ok {
		t.Run("evaluator", func(t *testing.T) { s.evaluator(t, able) })
	}
	if able, ok := s.source.(source.Differentiable); ok {
		t.Run("differentiable", func(t *testing.T) { s.differentiable(t, able) })
	}
	if able, ok := s.source.(source.Movable); ok {
		t.Run("movable", func(t *testing.T) { s.movable(t, able) })
	}
	if able, ok := s.source.(source.Inspectable); ok {
		t.Run("inspectable", func(t *testing.T) { s.inspectable(t, able) })
	}
	if able, ok := s.source.(source.Tabulated); ok {
		t.Run("tabulated", func(t *testing.T) { s.tabulated(t, able) })
	}
	if able, ok := s.source.(source.Tracker); ok {
		t.Run("tracker", func(t *testing.T) { s.tracker(t, able) })
	}
	if able, ok := s.source.(source.Projection); ok {
		t.Run("projection", func(t *testing.T) { s.projection(t, able) })
	}
	if _, ok := s.source.(source.Shadable); ok {
		t.Run("shadable", s.shadable)
	}
}

func (s suite) evaluator(t *testing.T, evaluator source.Evaluator) {
	height := evaluator.NewHeightFunc()
	for i, point := range s.points {
		if got := height(point[0], point[1]); got != s.heights[i] {
			t.Fatalf("at %v it gives %v, and Sample %v", point, got, s.heights[i])
		}
	}
}

// paramsAt returns an objective's parameters, moved to a point of its plane.
func paramsAt(objective source.Objective, point [2]float64) []float64 {
	params := slices.Clone(objective.Params)
	params[objective.X], params[objective.Y] = point[0], point[1]
	return params
}

func (s suite) differentiable(t *testing.T, differentiable source.Differentiable) {
	if _, ok := s.source.(source.Evaluator); !ok {
		t.Error("a differentiable source must be an evaluator")
	}
	objective := differentiable.Objective()
	function := objective.Function.NewFunction()
	gradient := make([]float64, len(objective.Params))
	for i, point := range s.points {
		if got := function.Gradient(gradient, paramsAt(objective, point)); !near(got, s.heights[i], 1e-12) {
			t.Fatalf("at %v the objective is %v, and the height %v", point, got, s.heights[i])
		}
		for axis, index := range [2]int{objective.X, objective.Y} {
			if want := s.slope(t, point, axis); !near(gradient[index], want, 1e-4) {
				t.Fatalf("at %v slope %d is %v, and by differences %v", point, axis, gradient[index], want)
			}
		}
	}
}

// slope is a central difference of the source's samples.
func (s suite) slope(t *testing.T, point [2]float64, axis int) float64 {
	height := func(x, y float64) float64 { return heightsOf(t, s.source, source.List([2]float64{x, y}))[0] }
	return difference(height, point, axis)
}

func difference(height source.HeightFunc, point [2]float64, axis int) float64 {
	const nudge = 1e-6
	before, after := point, point
	before[axis] -= nudge
	after[axis] += nudge
	return (height(after[0], after[1]) - height(before[0], before[1])) / (2 * nudge)
}

// level reports whether the height has no slope along an axis but that of its penalty.
func (s suite) level(t *testing.T, point [2]float64, axis int) bool {
	if penalty := source.PenaltyOf(s.source); penalty != nil {
		return near(s.slope(t, point, axis), difference(penalty, point, axis), 1e-8)
	}
	return s.slope(t, point, axis) == 0
}

func (s suite) movable(t *testing.T, movable source.Movable) {
	differentiable, ok := s.source.(source.Differentiable)
	if !ok {
		t.Fatal("a movable source must be differentiable")
	}
	objective := differentiable.Objective()
	if !source.Same(movable.Through(paramsAt(objective, s.points[0])), s.source) {
		t.Error("a move within the plane gives another surface")
	}
	params := slices.Clone(objective.Params)
	for i := range params {
		params[i] += 0.1
	}
	moved := movable.Through(params)
	got := heightsOf(t, moved, source.List([2]float64{params[objective.X], params[objective.Y]}))[0]
	if want := objective.Function.NewFunction().Loss(params); got != want {
		t.Errorf("the moved surface passes the ball at %v, and not at %v", got, want)
	}
	if len(params) > 2 && source.Same(moved, s.source) {
		t.Error("the moved surface has the same fingerprint")
	}
	if !identical(heightsOf(t, s.source, source.Grid(s.x, s.y)), s.heights) {
		t.Error("the move has changed the source itself")
	}
}

// inspectable holds the source to the meaning of a gate: where one is off, the surface is level along an axis.
func (s suite) inspectable(t *testing.T, network source.Inspectable) {
	for _, gate := range network.Gates() {
		for i, margin := range network.Margins(gate, source.Grid(s.x, s.y)) {
			point := s.points[i]
			if margin < -1e-3 && !s.level(t, point, 0) && !s.level(t, point, 1) {
				t.Fatalf("at %v the gate %v is off, and yet both parameters matter", point, gate)
			}
		}
	}
}

func (s suite) tabulated(t *testing.T, tabulated source.Tabulated) {
	table := tabulated.Table()
	logarithmic := tabulated.InLogarithms(1e-3)
	ys := table.Y
	if table.IsLine() {
		ys = []float64{0}
	}
	for _, src := range []source.Source{s.source, logarithmic} {
		if !identical(heightsOf(t, src, source.Grid(table.X, ys)), table.Heights) {
			t.Error("the surface does not pass through its samples")
		}
	}
	if source.Same(logarithmic, s.source) || logarithmic.(source.Tabulated).Table() != table {
		t.Error("in logarithms it should have another fingerprint, and the same table")
	}
}

func (s suite) tracker(t *testing.T, tracker source.Tracker) {
	for i, track := range tracker.Tracks() {
		steps := len(track.Points) - 1
		if steps < 0 || len(track.Losses) != steps+1 || track.Passages != nil && len(track.Passages) != steps {
			t.Fatalf("track %d has %d steps, %d losses and %d passages",
				i, steps, len(track.Losses), len(track.Passages))
		}
		for step, point := range track.Points {
			want := heightsOf(t, s.source, source.List([2]float64{point.X, point.Y}))[0]
			if !track.Projected && !math.IsNaN(want) && !near(point.Loss, want, float32Share) {
				t.Fatalf("track %d is in the plane, but at step %d it is at %v over %v", i, step, point.Loss, want)
			}
		}
		if training := track.Training; training != nil {
			got := training.Objective.Minimised().NewFunction().Loss(training.Params(steps))
			if want := track.Losses[steps]; !near(got, want, float32Share) {
				t.Errorf("track %d ends at a loss of %v, and its last parameters have %v", i, want, got)
			}
		}
	}
}

func (s suite) projection(t *testing.T, projection source.Projection) {
	centre := projection.Plane().Centre
	for _, src := range []source.Source{s.source, projection.Over(s.X, s.Y)} {
		got := heightsOf(t, src, source.List([2]float64{centre.X, centre.Y}))[0]
		if !near(got, centre.Loss, float32Share) {
			t.Errorf("the centre is at %v, and the surface there at %v", centre.Loss, got)
		}
	}
}

func (s suite) shadable(t *testing.T) {
	request := source.Request{Source: s.source, X: s.x, Y: s.y}
	samplers := s.Shaders(t)
	if len(samplers) == 0 {
		t.Fatal("no back end runs shaders")
	}
	for backend, sampler := range samplers {
		result, err := sampler.Sample(parallel.Now(), request)
		if err != nil || result.Backend != backend {
			t.Fatalf("%s gave way to %q; the error is %v", backend, result.Backend, err)
		}
		for i, got := range result.Heights {
			if !near(got, s.heights[i], float32Share) {
				t.Fatalf("at %v %s gives %v, and Sample %v", s.points[i], backend, got, s.heights[i])
			}
		}
	}
	wrong := slices.Clone(s.heights)
	for i := range wrong {
		wrong[i] += 0.1 * max(math.Abs(wrong[i]), 1)
	}
	if source.Verify(request, wrong) != source.Wrong {
		t.Error("heights that are out by a tenth pass")
	}
	missing := slices.Repeat([]float64{math.NaN()}, len(s.heights))
	source.RecomputeNonFinite(parallel.Now(), request, missing)
	if source.Verify(request, missing) != source.Right {
		t.Error("heights that a shader left out are not computed again")
	}
}
