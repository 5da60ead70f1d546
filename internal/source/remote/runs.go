package remote

import (
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/plane"
)

// Run is some checkpoints, projected onto a plane.
type Run struct {
	Checkpoints []int
	Places      [][2]float64
	// Leaves says that some checkpoint is off the plane.
	Leaves bool
	// Pieces says into how many to cut each step, to find the heights along it. A step that has 0 stays unknown.
	Pieces []int
}

// Project finds the places of some runs on the source's plane.
func (s *Source) Project(runs [][]int) (projected []Run, _ error) {
	if len(runs) == 0 {
		return nil, nil
	}
	vectors, err := s.model.readAll(s.vectors[0], s.Directions[0], s.Directions[1])
	if err != nil {
		return nil, err
	}
	projector, err := plane.Plane{Origin: vectors[0], X: vectors[1], Y: vectors[2]}.Projector()
	if err != nil {
		return nil, err
	}
	for _, checkpoints := range runs {
		run, err := s.model.project(projector, checkpoints)
		if err != nil {
			return nil, err
		}
		projected = append(projected, run)
	}
	return projected, nil
}

func (m *Model) project(projector *plane.Projector, checkpoints []int) (Run, error) {
	// Each height may take long, so a run has only so many between its checkpoints beside one for each step.
	const spareHeights = 32
	run := Run{Checkpoints: checkpoints}
	var first, before, lengths []float64
	reach := 0.0
	for _, checkpoint := range checkpoints {
		params, err := m.read(checkpoint)
		if err != nil {
			return run, err
		}
		x, y, off := projector.Project(params)
		run.Places = append(run.Places, [2]float64{x, y})
		run.Leaves = run.Leaves || off
		if first == nil {
			first = params
		} else {
			lengths = append(lengths, floats.Distance(before, params, 2))
			reach = max(reach, floats.Distance(first, params, 2))
		}
		before = params
	}
	if reach > 0 {
		floats.Scale(1/reach, lengths)
	}
	run.Pieces = plane.Pieces(lengths, len(lengths)+spareHeights, false)
	return run, nil
}

// MeasureStep returns every metric at each cut of one of a run's steps, on the straight way between its weights.
func (m *Model) MeasureStep(run Run, step int) ([][]float64, error) {
	var mixtures []Mixture
	for piece := 1; piece < run.Pieces[step]; piece++ {
		share := float64(piece) / float64(run.Pieces[step])
		mixtures = append(mixtures, mixture(1-share, share))
	}
	return m.evaluate(run.Checkpoints[step:step+2], mixtures...)
}
