package stored

import (
	"math"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/source"
)

// Tracks implements [source.Tracker].
func (s *Source) Tracks() (tracks []*source.Track) {
	for _, path := range s.Table().Paths {
		tracks = append(tracks, s.track(path))
	}
	return tracks
}

// track lays a recorded path on the surface, unless it has heights of its own that are off the surface.
func (s *Source) track(path gridfile.Path) *source.Track {
	track := &source.Track{Name: path.Name, OwnHeights: path.HasHeights()}
	track.Checkpoints = path.Checkpoints
	track.Unbroken = path.Unbroken
	for _, step := range path.Steps {
		point := source.Point{X: step[0], Y: step[1], Loss: s.At(step[0], step[1])}
		if track.OwnHeights {
			onSurface := math.Abs(step[2]-point.Loss) <= 1e-6*math.Abs(step[2])
			track.Projected = track.Projected || !onSurface
			point.Loss = step[2]
		}
		track.Points = append(track.Points, point)
		track.Losses = append(track.Losses, point.Loss)
	}
	if path.Projected != nil {
		track.Projected = *path.Projected
	}
	track.Passages = path.Passages
	if track.Projected && path.Passages == nil {
		track.Passages = passages(s.Table(), track.Points)
	}
	return track
}

// passages has no model to ask, so it leaves every step unknown that is long enough to cross a visible hill.
func passages(grid *gridfile.Grid, points []source.Point) []source.Passage {
	const longest = 1.0 / 32 // of the grid
	width := grid.X[len(grid.X)-1] - grid.X[0]
	depth := grid.Y[len(grid.Y)-1] - grid.Y[0]
	passages := make([]source.Passage, len(points)-1)
	for step := range passages {
		from, to := points[step], points[step+1]
		passages[step].Unknown = math.Hypot((to.X-from.X)/width, (to.Y-from.Y)/depth) > longest
	}
	return passages
}
