// Package edit holds the changes that flags and the window make to a scene. Each function returns a new scene, and
// reads no file.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"errorscape/internal/loaded"
	"errorscape/nn"
)

// SetTitle sets the title. An empty one hides the title that the scene has.
func SetTitle(s loaded.Scene, title string) loaded.Scene {
	s.Scene = s.WithTitle(title)
	return s
}

// SetLabel names an axis: 0 for x, 1 for y and 2 for the height. An empty label gives it its default name.
func SetLabel(s loaded.Scene, axis int, label string) loaded.Scene {
	switch axis {
	case 0:
		s.Surface.X.Label = label
	case 1:
		s.Surface.Y.Label = label
	default:
		s.Surface.Z.Label = cmp.Or(label, s.Definition().Defaults().HeightLabel)
	}
	return s
}

// SetPlane puts two parameters on the axes of a scene that has [loaded.Scene.Weights].
func SetPlane(s loaded.Scene, x, y nn.Parameter) loaded.Scene {
	oldX, oldY := s.Plane()
	if x == oldX && y == oldY && s.Surface.X.Parameter != "" {
		return s
	}
	s.Scene = s.Weights().WithPlane(x, y)
	return s.WithinPaths()
}

// SetNamedPlane is [SetPlane] for any scene, and a text such as W1[1,1]:b2[1].
func SetNamedPlane(s loaded.Scene, text string) (loaded.Scene, error) {
	first, second, found := strings.Cut(text, ":")
	if !found {
		return s, fmt.Errorf("expected two parameters, such as W1[1,1]:b2[1]; found %q", text)
	}
	x, xErr := s.Parameter(first)
	y, yErr := s.Parameter(second)
	if err := cmp.Or(xErr, yErr); err != nil {
		return s, err
	}
	if x == y {
		return s, errors.New("name two different parameters")
	}
	return SetPlane(s, x, y), nil
}

// SetDirections changes the plane of a scene that has [loaded.Scene.Directions]. The ranges, the axes' names and the
// paths that start on the old plane all go.
func SetDirections(s loaded.Scene, directions string) (loaded.Scene, error) {
	return s.Rebuilt(s.Directions().WithDirections(directions))
}

// SetMetric shows another of a scene's [loaded.Scene.Metrics], on a scale of its own.
func SetMetric(s loaded.Scene, key string) (loaded.Scene, error) {
	s.Scene = s.Metrics().WithMetric(key)
	return s.WithFilesOf(s)
}

// Reload applies to a scene the changes between two readings of its file. It reports false if the scene's own edits
// do not fit with those.
func Reload(s, was, now loaded.Scene) (_ loaded.Scene, fits bool) {
	s = s.Files().MovedTo(now.Files().Folder()).Merged(was, now)
	if s.Traits().ReadsFiles {
		if !s.SameKind(now) || s.Model.DirectionsFile() != "" && !now.Directions().HasDirectionsFile() {
			return s, false
		}
		var err error
		s, err = s.Files().InFolder(now.Folder).WithFilesOf(now)
		if err != nil {
			return s, false
		}
	}
	if s.AnyUnread() {
		return s, false
	}
	text, err := s.WithoutMoment().Text()
	if err != nil {
		return s, false
	}
	_, err = loaded.Parse(text)
	return s, err == nil
}
