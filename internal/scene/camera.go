package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Camera is the opening view. Its angles are degrees.
type Camera struct {
	Azimuth   float64 `toml:"azimuth"`
	Elevation float64 `toml:"elevation"`
	// Auto says that nobody has chosen the angles. They are then only preferred, and a plot may turn from them
	// to show its paths.
	Auto bool `toml:"-"`
	Aim
}

// ReliesOnAngles reports whether the scene has a close view or a tour, which were composed from the camera's direction.
// A text that leaves the angles out then has the default ones, and is not [Camera.Auto].
func (s Scene) ReliesOnAngles() bool {
	return s.Camera.Target != nil || s.Camera.Shift != nil || len(s.Tour) > 0
}

// Aim is how a view differs from that of the whole plot, and so means the same at any size and shape.
// A factor of 0 stands for 1.
type Aim struct {
	// Follow rides with the selected ball. The ride chooses the angles, the target and the lens, and takes only Zoom.
	Follow bool `toml:"follow,omitempty"`
	// Target is an x and a y. A third number is its height, from 0 on the box's floor to 1 at its top;
	// without one it is on the surface.
	Target []float64 `toml:"look_at,omitempty"`
	// Zoom magnifies what is at the target. Lens lengthens the focal length, and the camera backs away to match.
	Zoom float64 `toml:"zoom,omitempty"`
	Lens float64 `toml:"lens,omitempty"`
	// Shift moves the target right and down from the middle of the plot, in heights of the plot.
	Shift []float64 `toml:"shift,omitempty"`
}

// TopView has x to the right and y upwards, as a map would.
func TopView() Camera { return Camera{Azimuth: 270, Elevation: 90} }

// OfWholePlot keeps the camera's direction, as far as the whole plot can be seen from there.
func (c Camera) OfWholePlot() Camera {
	return Camera{Azimuth: c.Azimuth, Elevation: max(c.Elevation, 0)}
}

// Whole reports whether the view is the usual one of the whole plot.
func (a Aim) Whole() bool { return !a.Closer() && cmp.Or(a.Lens, 1) == 1 }

// Closer reports whether the view is of less than the whole plot, or of more, whatever its lens.
func (a Aim) Closer() bool {
	return a.Follow || a.Target != nil || a.Shift != nil || cmp.Or(a.Zoom, 1) != 1
}

// The limits of Aim.Zoom and Aim.Lens.
const (
	LeastFactor = 0.001
	MostFactor  = 1000
)

// The limits of Aim.Zoom during a ride.
const (
	LeastRideZoom = 0.25
	MostRideZoom  = 4
)

// checkTarget accepts the point that a camera looks at.
func checkTarget(target []float64) error {
	if len(target) < 2 || len(target) > 3 || slices.ContainsFunc(target, func(v float64) bool { return !finite(v) }) {
		return errors.New("expected x and y, and perhaps a height from 0 to 1")
	}
	return nil
}

// Check accepts the camera's angles, shift and ride. Its other values are [Settings].
func (c Camera) Check() error {
	switch {
	case !(math.Abs(c.Azimuth) <= 360):
		return At("azimuth", errors.New("expected −360 to 360 degrees"))
	case c.Target == nil && !(c.Elevation >= 0 && c.Elevation <= 90):
		return At("elevation", errors.New("expected 0 to 90 degrees"))
	case !(math.Abs(c.Elevation) <= 90):
		return At("elevation", errors.New("expected −90 to 90 degrees"))
	case c.Follow:
		return At("follow", c.CheckRide())
	case c.Shift != nil:
		return At("shift", CheckNumbers(c.Shift, 2, "right and down"))
	}
	return nil
}

// CheckRide refuses what cannot go with following a ball.
func (a Aim) CheckRide() error {
	zoom := cmp.Or(a.Zoom, 1)
	switch {
	case !a.Follow:
	case a.Target != nil || a.Shift != nil:
		return errors.New("a ride looks at its ball, and so takes no look_at or shift")
	case cmp.Or(a.Lens, 1) != 1:
		return errors.New("a ride has its own lens; use zoom to come closer")
	case !(zoom >= LeastRideZoom && zoom <= MostRideZoom):
		return fmt.Errorf("a ride takes a zoom from %v to %v, found %v", LeastRideZoom, MostRideZoom, zoom)
	}
	return nil
}
