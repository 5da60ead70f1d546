package edit

import (
	"fmt"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/nn"
)

// These edits change the data of a scene that has [loaded.Scene.Points]. A point is in the data's own units.

// AddPoint adds a point after the others.
func AddPoint(s loaded.Scene, point nn.Pattern) (loaded.Scene, error) {
	points, err := s.Points().Points()
	if err != nil {
		return s, err
	}
	edited, err := s.Points().WithPoints(append(slices.Clone(points), point))
	return rebuild(s, edited, err)
}

// SetPoint moves or relabels the point with an index.
func SetPoint(s loaded.Scene, index int, point nn.Pattern) (loaded.Scene, error) {
	points, err := pointsWith(s, index)
	if err != nil {
		return s, err
	}
	points[index] = point
	edited, err := s.Points().WithPoints(points)
	return rebuild(s, edited, err)
}

// RemovePoint removes the point with an index.
// A surface of one pattern's share goes on showing that, or else the whole.
func RemovePoint(s loaded.Scene, index int) (loaded.Scene, error) {
	points, err := pointsWith(s, index)
	if err != nil {
		return s, err
	}
	edited, err := s.Points().WithPoints(slices.Delete(points, index, index+1))
	switch shown := &edited.Surface.Pattern; {
	case *shown == index+1:
		*shown = 0
	case *shown > index+1:
		*shown--
	}
	return rebuild(s, edited, err)
}

// pointsWith returns a copy of the points, if they have an index.
func pointsWith(s loaded.Scene, index int) ([]nn.Pattern, error) {
	points, err := s.Points().Points()
	if err == nil && (index < 0 || index >= len(points)) {
		err = fmt.Errorf("there is no point %d", index+1)
	}
	return slices.Clone(points), err
}
