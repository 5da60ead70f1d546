package perceptron

import (
	"cmp"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Tracks implements [source.Tracker].
func (s *Source) Tracks() []*source.Track { return s.tracks }

// projectRuns makes a track of each run, unless an earlier source of the same surface has it.
func (s *Source) projectRuns(meter *parallel.Meter, earlier *Source) error {
	s.tracks = make([]*source.Track, len(s.runs))
	errs := make([]error, len(s.runs))
	parallel.EachOn(meter.Cores, len(s.runs), func(i int) {
		if same := slices.Index(earlier.runs, s.runs[i]); same >= 0 {
			s.tracks[i] = earlier.tracks[same]
		} else {
			s.tracks[i], errs[i] = s.track(meter, s.runs[i])
		}
	})
	return cmp.Or(errs...)
}

// track puts a run's true heights over its places on the plane.
func (s *Source) track(meter *parallel.Meter, r *run) (*source.Track, error) {
	measure := s.surface
	heights := r.losses
	var visit func(params []float64, x, y float64)
	if !s.metric.isTrained() {
		heights = nil
		visit = func(params []float64, _, _ float64) { heights = append(heights, measure.LossAt(params, meter.Cores)) }
	}
	projected, err := s.projection.project(meter, r, visit)
	if err != nil {
		return nil, err
	}
	track := &source.Track{
		Losses:     r.losses,
		OwnHeights: true,
		Weights:    r.weightsAt,
		Projected:  projected.leaves,
		Passages:   r.passages(meter, measure),
	}
	for step, place := range projected.places {
		track.Points = append(track.Points, source.Point{X: place[0], Y: place[1], Loss: heights[step]})
	}
	if r.recorded != nil {
		track.Name = r.recorded.Name
		track.Checkpoints = true
	} else {
		track.Training = r.training()
	}
	return track, nil
}

func (r *run) training() *source.Training {
	task := r.rows.Task
	objective := source.Objective{
		Function:    r.penalty.AddedTo(task),
		Params:      r.start,
		Cost:        float64(task.Network.Size() * len(task.Patterns)),
		NonNegative: true,
		Penalty:     r.penalty,
	}
	return &source.Training{
		Descent:   r.descent,
		Asked:     r.asked,
		Stop:      r.stop,
		Objective: objective,
		Params:    r.snapshotFrom,
	}
}
