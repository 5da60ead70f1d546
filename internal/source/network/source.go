package network

import (
	"slices"
	"sync"

	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// Source is a network's loss over two of its parameters, with the others held.
type Source struct {
	// shown is the task whose loss is the height: the whole task, or one pattern of it.
	shown     nn.Task
	objective source.Objective
	// taskPrint covers all but the parameters, and is shared by the parallel surfaces.
	taskPrint func() source.Fingerprint
	costs     costs
	// side is the samples along each axis that the whole loss can afford.
	side    int
	partial func() *partial
}

// NewSource returns the surface through params along the two that have the indices x and y. With a pattern, counting
// from 1, the height is that pattern's share of the bare loss, but descent still minimises the whole with its penalty.
func NewSource(task nn.Task, penalty nn.Penalty, params []float64, x, y, pattern int) *Source {
	s := &Source{shown: task}
	s.objective = source.Objective{
		Function:    penalty.AddedTo(task),
		Params:      params,
		X:           x,
		Y:           y,
		Cost:        float64(len(params) * len(task.Patterns)),
		NonNegative: true,
		Penalty:     penalty,
	}
	parameters := task.Network.Parameters()
	layers := [2]int{parameters[x].Layer, parameters[y].Layer}
	s.costs = costs{network: task.Network, patterns: len(task.Patterns), layers: layers}
	s.side = affordableSide(s.costs.inGrid())
	if pattern != 0 {
		s.costs.patterns = 1
		scale := task.Scale() // so that the patterns' surfaces add up to the whole one
		s.shown.Patterns = task.Patterns[pattern-1 : pattern]
		s.shown.Loss.Scale = func(_, _ int) float64 { return scale }
		s.objective.Whole = s.objective.Function
		s.objective.Function = s.shown
	}
	s.taskPrint = sync.OnceValue(func() source.Fingerprint {
		h := source.NewHasher("task")
		h.Task(task)
		h.Ints(x, y, pattern)
		h.Penalty(penalty)
		return h.Sum()
	})
	s.deferPartial()
	return s
}

// Cost implements [source.Source].
func (s *Source) Cost() float64 { return float64(len(s.objective.Params) * len(s.shown.Patterns)) }

// SuitableSide implements [source.Gridded].
func (s *Source) SuitableSide() int { return s.side }

// Fingerprint implements [source.Source].
func (s *Source) Fingerprint() source.Fingerprint {
	held := slices.Clone(s.objective.Params)
	held[s.objective.X], held[s.objective.Y] = 0, 0
	h := source.NewHasher("network")
	h.Fingerprint(s.taskPrint())
	h.Floats(held...)
	return h.Sum()
}

// Objective implements [source.Differentiable].
func (s *Source) Objective() source.Objective { return s.objective }

// Through implements [source.Movable].
func (s *Source) Through(params []float64) source.Source {
	moved := *s
	moved.objective.Params = params
	moved.deferPartial()
	return &moved
}

// Properties implements [source.Characterised]. A sigmoid output is never out by more than 1.
func (s *Source) Properties() source.Properties {
	terms := len(s.shown.Patterns) * s.shown.Network.Outputs()
	return source.Properties{Saturation: s.shown.Scale() * float64(terms)}
}

// Labels implements [source.Describer].
func (s *Source) Labels() source.Labels { return source.Labels{Subject: "network", SymbolicLoss: true} }

// Notes implements [source.Describer]. It owns up to a grid that is coarse because the network is slow.
func (s *Source) Notes(shown scene.Scene) []string {
	grid := shown.Surface.Grid
	if s.side == scene.DefaultGrid || min(grid[0], grid[1]) >= scene.DefaultGrid {
		return nil
	}
	return []string{"The surface has " + source.SamplesNote(grid[0], grid[1]) + "."}
}

// Shader implements [source.Shadable].
func (s *Source) Shader(bufferSize int) (source.Shader, error) {
	heights := slice.New(slice.Pack(s.shown), s.plane())
	heights.Penalty = s.Penalty()
	return heights.Shader(bufferSize)
}

func (s *Source) plane() plane.Plane {
	return plane.OfParameters(s.objective.Params, s.objective.X, s.objective.Y)
}

// Penalty implements [source.Penalised].
func (s *Source) Penalty() source.HeightFunc {
	if s.objective.Whole != nil {
		return nil
	}
	return s.plane().Penalty(s.objective.Penalty)
}

// SuitsShader implements [source.Shadable].
func (s *Source) SuitsShader(points int, device source.Device) bool {
	const manyPatterns = 64 // from which a [partial] outruns a shader on the CPU
	if slice.Unrolled(s.shown.Network) && (device == source.Hardware || len(s.shown.Patterns) < manyPatterns) {
		return true
	}
	return device != source.Software && s.Cost()*float64(points) > source.CompileCost
}

// SlowToCompile implements [source.Shadable].
func (s *Source) SlowToCompile() bool { return len(s.objective.Params) > 20 }
