package generated

import (
	"fmt"
	"math"

	"errorscape/internal/scene"
)

// Check accepts points in place of those that the set would draw.
func (s Set) Check(points [][]float64) error {
	const fewest = 2
	if len(points) < fewest || len(points) > scene.MaxPoints {
		return fmt.Errorf("expected %d to %d points; found %d", fewest, scene.MaxPoints, len(points))
	}
	for i, point := range points {
		if err := s.checkPoint(point); err != nil {
			return fmt.Errorf("point %d: %w", i+1, err)
		}
	}
	return nil
}

func (s Set) checkPoint(point []float64) error {
	if err := scene.CheckNumbers(point, len(s.Columns), scene.Listed(s.Columns, "and")); err != nil {
		return err
	}
	class := point[len(point)-1]
	if s.Classes != nil && (class != math.Trunc(class) || class < 0 || class >= float64(len(s.Classes))) {
		return fmt.Errorf("expected a class from 0 to %d; found %v", len(s.Classes)-1, class)
	}
	return nil
}
