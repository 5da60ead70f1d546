package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// Targets is where the balls and the starts were drawn. The zero value has none.
type Targets struct {
	balls     []ball
	starts    []start
	startDots []picture.Ball
	selected  int
}

// start is a circle on screen by which the user may move where a path begins.
type start struct {
	path  int
	at    mgl32.Vec2
	reach float32
}

// BallAt returns the path whose ball is uppermost at a pixel. Beside the balls, the points that they rest on count too.
func (t Targets) BallAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, b := range slices.Backward(t.balls) {
		if b.covers(pixel) {
			return b.path, true
		}
	}
	for _, b := range slices.Backward(t.balls) {
		if b.contact.Sub(pixel).Len() <= b.Radius/2 {
			return b.path, true
		}
	}
	return 0, false
}

func (b ball) covers(pixel mgl32.Vec2) bool { return b.At.Sub(pixel).Len() <= b.Radius+b.halo }

// ballOf returns a path's ball, if that is in front of the camera.
func (t Targets) ballOf(path int) (b ball, found bool) {
	i := slices.IndexFunc(t.balls, func(b ball) bool { return b.path == path })
	if i < 0 {
		return ball{}, false
	}
	return t.balls[i], true
}

// StartAt returns a path that starts at a pixel: the selected one, or else the uppermost.
func (t Targets) StartAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, s := range t.starts {
		if s.at.Sub(pixel).Len() > s.reach {
			continue
		}
		if s.path == t.selected {
			return s.path, true
		}
		path = s.path
		found = true
	}
	return path, found
}
