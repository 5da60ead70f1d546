// Package figure composes the picture: surface, axes, paths, title, legend,
// colour bar and lesson panel. The window, its screenshots and headless stills
// all come from [Painter.Draw].
package figure

import (
	"image"
	"image/color"
	"slices"

	"errorscape/camera"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
	"errorscape/internal/scene"
	"errorscape/internal/theme"
	"errorscape/render"
)

// Figure is a scene, worked out and ready to be drawn at any moment, size and angle.
type Figure struct {
	Scene   scene.Scene
	Paths   []landscape.Path
	Terrain *landscape.Terrain
	// Lesson has no steps if the scene shows no panel.
	Lesson lesson.Lesson
	Driver render.Driver
	// Backend is the one that computed the heights.
	Backend heights.Backend

	names            [3]notation.Node
	hiddenParameters int
	renderer         *render.Renderer
	relief           *render.Relief
	walls            []wall
	trails           []trail
}

// New computes the scene's heights, paths and lesson. It needs a current GL context.
func New(s scene.Scene, backend heights.Backend) (f *Figure, err error) {
	f = &Figure{Scene: s, Paths: landscape.Paths(s), Driver: render.CurrentDriver()}
	f.names, f.hiddenParameters = axisNames(s), landscape.HiddenParameters(s)
	if s.Picture.Panel == scene.PanelCycle {
		if f.Lesson, err = lesson.ForPanel(s); err != nil {
			return nil, err
		}
	}
	if err := f.raiseSurface(backend); err != nil {
		return nil, err
	}
	var colours render.ColourMap
	for i := range colours {
		colours[i] = color.RGBA(theme.Height(float32(i) / float32(len(colours)-1)))
	}
	if f.renderer, err = render.NewRenderer(&colours); err != nil {
		f.relief.Release()
		return nil, err
	}
	f.walls = newWalls(f.Terrain)
	for _, path := range f.Paths {
		f.trails = append(f.trails, newTrail(f.Terrain, path))
	}
	return f, nil
}

// raiseSurface is the one place where a figure's heights are computed.
func (f *Figure) raiseSurface(backend heights.Backend) error {
	grid := landscape.NewGrid(f.Scene.Surface)
	field, used, err := heights.Fill(landscape.NewSurface(f.Scene), &grid, backend)
	if err != nil {
		return err
	}
	defer field.Release()
	f.Backend = used
	if f.Terrain, err = landscape.NewTerrain(grid, f.Paths); err != nil {
		return err
	}
	f.relief, err = render.NewRelief(field, f.Terrain.Z.Lo, f.Terrain.Z.Hi)
	return err
}

// Release frees the figure.
func (f *Figure) Release() {
	f.renderer.Release()
	f.relief.Release()
	for _, wall := range f.walls {
		wall.grid.Release()
	}
	for _, trail := range f.trails {
		trail.lines.Release()
	}
}

// AddPath adds a start to the scene, with the path that [landscape.Descend] gives from it.
func (f *Figure) AddPath(from scene.Path, path landscape.Path) error {
	if err := scene.CheckEffort(len(f.Paths)+1, f.Scene.Training.Steps); err != nil {
		return err
	}
	f.Scene.Paths = append(slices.Clip(f.Scene.Paths), from)
	f.Paths = append(f.Paths, path)
	f.trails = append(f.trails, newTrail(f.Terrain, path))
	return nil
}

// RemovePath takes a path out of the scene.
func (f *Figure) RemovePath(index int) {
	f.trails[index].lines.Release()
	f.Scene.Paths = slices.Delete(slices.Clone(f.Scene.Paths), index, index+1)
	f.Paths = slices.Delete(f.Paths, index, index+1)
	f.trails = slices.Delete(f.trails, index, index+1)
}

// MaxSide bounds a picture, which is drawn in one piece.
const MaxSide = 8192

// Frame is all that may differ between two pictures of one scene.
type Frame struct {
	Size image.Point
	Pose camera.Pose
	// Framed takes only the pose's direction, and fits the plot to the picture.
	Framed bool
	// Step is how far the paths have come.
	Step       float64
	LessonStep int
	// FullPanel lets the lesson fill the picture.
	FullPanel bool
	TextScale float32
	// Controls leaves room for the window's controls, and marks the Selected path.
	Controls bool
	Selected int
	// Draft trades the surface's smooth outline for speed.
	Draft bool
}

// Opening is the scene's own view, with its paths complete.
func (f *Figure) Opening(size image.Point) Frame {
	return Frame{
		Size:       size,
		Pose:       camera.Pose{Azimuth: float32(f.Scene.Camera.Azimuth), Elevation: float32(f.Scene.Camera.Elevation)},
		Framed:     true,
		Step:       float64(f.Scene.Training.Steps),
		LessonStep: f.Scene.Lesson.Step,
		TextScale:  1,
	}
}

// Theme is the scene's colours.
func (f *Figure) Theme() theme.Theme { return theme.New(f.Scene.Picture.Theme == scene.ThemeDark) }

// DraftsInMotion says that frames should be drafts while the camera moves. A graphics card needs none.
func (f *Figure) DraftsInMotion() bool { return f.Driver.Software }
