// Package sequence turns a scene into a run of scenes: the frames of a movie, or the slides of a build.
// Since each picture is a scene of its own, any of them can be opened again.
package sequence

import (
	"cmp"
	"image"
	"math"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Sequence is a run of pictures.
type Sequence struct {
	Count int
	// At returns the scene of one picture.
	At func(index int) loaded.Scene
}

func slides(scenes []loaded.Scene) Sequence {
	return Sequence{Count: len(scenes), At: func(index int) loaded.Scene { return scenes[index] }}
}

// Pace is how a movie is sampled. Seconds of 0 leaves its length to what it shows.
type Pace struct {
	Seconds float64
	FPS     int
}

// frames counts those of a movie whose own length is so many seconds.
func (p Pace) frames(naturalSeconds float64) int {
	seconds := cmp.Or(p.Seconds, min(naturalSeconds, scene.MaxSeconds))
	return max(int(math.Round(seconds*float64(p.FPS))), 1)
}

// Planner makes sequences of a figure's scene. The pictures' size decides where the camera goes.
type Planner struct {
	figure *figure.Figure
	stager *figure.Stager
	size   image.Point
	// whole is the scene with every path. The figure has only those of the picture last staged.
	whole loaded.Scene
}

// NewPlanner takes the figure's stager, which has staged the scene's own picture.
func NewPlanner(f *figure.Figure, stager *figure.Stager, size image.Point) *Planner {
	return &Planner{figure: f, stager: stager, size: size, whole: stager.Whole()}
}

// Still is the scene's own picture.
func (p *Planner) Still() Sequence { return slides([]loaded.Scene{p.whole}) }

// stage readies the figure for a scene, and returns the scene's frame.
func (p *Planner) stage(s loaded.Scene) (figure.Frame, error) {
	err := p.stager.Stage(s)
	return p.figure.Opening(p.size), err
}
