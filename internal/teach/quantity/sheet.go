package quantity

import (
	"math"

	"errorscape/nn"
)

// Sheet is one recorded cycle, in which quantities have values.
type Sheet struct {
	// Task has only the patterns from which the cycle learns.
	Task    nn.Task
	Descent nn.Descent
	Cycle   nn.Cycle
	// Index counts the cycles before this one.
	Index int
	// Batch has the index of each pattern among the whole task's. It is nil if the cycle learns from all.
	Batch []int
	// WholeBefore and WholeAfter are the losses over the whole task.
	WholeBefore, WholeAfter float64
	// LastSteps and Steps are the changes of the parameters in the cycle before, as momentum keeps them, and in this.
	LastSteps, Steps []float64
	// InOrder has a chain begin with the first pattern and route. Otherwise it begins with those that have the largest
	// share of the gradient, which tells a reader something of the results.
	InOrder bool
}

// NewSheet records the cycle of a run that has index cycles before it. The replay is of that run.
func NewSheet(whole nn.Task, descent nn.Descent, replay *nn.Replay, index int) *Sheet {
	s := &Sheet{Task: whole, Descent: descent, Index: index, Batch: replay.Batch(index)}
	if s.Batch != nil {
		s.Task.Patterns = nil
		for _, pattern := range s.Batch {
			s.Task.Patterns = append(s.Task.Patterns, whole.Patterns[pattern])
		}
	}
	var before, after []float64
	for i := range whole.Network.Size() {
		update := replay.Update(index, i)
		before = append(before, update.Before)
		after = append(after, update.After)
		s.Steps = append(s.Steps, update.Step)
		s.LastSteps = append(s.LastSteps, 0-descent.Rate*update.Old.Velocity) // the 0 keeps −0 away
	}
	s.Cycle = s.Task.Cycle(before, after)
	evaluator := nn.NewEvaluator(whole)
	s.WholeBefore, s.WholeAfter = evaluator.Loss(before), evaluator.Loss(after)
	return s
}

// Pattern returns the index among the whole task's of one of the cycle's patterns.
func (s *Sheet) Pattern(index int) int {
	if s.Batch == nil {
		return index
	}
	return s.Batch[index]
}

// InScene returns a given quantity as the scene knows it, where patterns count through the whole task.
func (s *Sheet) InScene(q Quantity) Quantity {
	if q.Kind == Input || q.Kind == Target {
		q.Pattern = s.Pattern(q.Pattern)
	}
	return q
}

// HasMomentum reports whether a step keeps a share of the last.
func (s *Sheet) HasMomentum() bool { return s.Descent.Optimizer == nn.Momentum }

// Pass is a pattern's pass.
func (s *Sheet) Pass(pattern int, after bool) Pass {
	return Pass{Pattern: pattern, After: after, Alone: len(s.Task.Patterns) == 1}
}

// Record is the network before or after the update.
func (s *Sheet) Record(after bool) *nn.Record {
	if after {
		return &s.Cycle.After
	}
	return &s.Cycle.Before
}

// Value reads a quantity off the record.
func (s *Sheet) Value(q Quantity) float64 {
	record := s.Record(q.After)
	pass := &record.Patterns[max(q.Pattern, 0)]
	switch q.Kind {
	case Input:
		return pass.Input[q.Unit]
	case Target:
		return pass.Target[q.Unit]
	case Rate:
		return s.Descent.Rate
	case Parameter:
		return record.Params[s.Task.Network.Index(q.Parameter)]
	case Product:
		return pass.Layers[q.Layer].Products[q.Unit][q.Input]
	case Error:
		return pass.Error[q.Unit]
	case Probability:
		return pass.Softmax[q.Unit]
	case Change:
		return s.Cycle.Change
	case Loss:
		if q.Pattern == Total {
			return record.Loss
		}
		return pass.Loss
	case Gradient:
		if q.Pattern == Total {
			return record.Gradient[s.Task.Network.Index(q.Parameter)]
		}
		return pass.Gradient[s.Task.Network.Index(q.Parameter)]
	case Momentum:
		return s.Descent.Momentum
	case Step:
		if q.After {
			return s.Steps[s.Task.Network.Index(q.Parameter)]
		}
		return s.LastSteps[s.Task.Network.Index(q.Parameter)]
	case GradientNorm:
		return s.gradientNorm(q.Layer)
	case RouteProduct:
		return s.product(s.routeFactors(q))
	case OtherRoutes:
		return s.otherRoutes(s.Pass(q.Pattern, false), q.Parameter)
	case NudgedLoss:
		return s.NudgedRecord(q.Parameter, q.Term).Loss
	case Difference:
		return s.centralDifference(q.Parameter)
	}
	layer := &pass.Layers[q.Layer]
	return [...][]float64{
		Sum: layer.Z, Exponential: layer.ExpNegZ, Activation: layer.A, Sensitivity: layer.Sensitivity,
		Complement: layer.OneMinusA, Slope: layer.Slope, Delta: layer.Delta,
	}[q.Kind][q.Unit]
}

func (s *Sheet) gradientNorm(layer int) (norm float64) {
	for _, row := range s.Task.Network.Weights(s.Cycle.Before.Gradient, layer) {
		for _, gradient := range row {
			norm = math.Hypot(norm, gradient)
		}
	}
	return norm
}
