package quantity

import "errorscape/nn"

// Sheet is one recorded cycle, in which quantities have values.
type Sheet struct {
	Task    nn.Task
	Descent nn.Descent
	Cycle   nn.Cycle
	// Index counts the cycles before this one.
	Index int
}

// NewSheet records the cycle that starts from params.
func NewSheet(task nn.Task, descent nn.Descent, params []float64, index int) *Sheet {
	return &Sheet{task, descent, descent.Cycle(task, params), index}
}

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
	}
	layer := &pass.Layers[q.Layer]
	return [...][]float64{
		Sum: layer.Z, Exponential: layer.ExpNegZ, Activation: layer.A, Sensitivity: layer.Sensitivity,
		Complement: layer.OneMinusA, Slope: layer.Slope, Delta: layer.Delta,
	}[q.Kind][q.Unit]
}
