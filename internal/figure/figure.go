// Package figure composes the picture: surface, axes, paths, title, legend,
// colour bar and lesson panel. The window, stills and movies all come from a [Painter].
package figure

import (
	"image"
	"image/color"

	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/render"
)

// Figure is a scene, worked out and ready to be drawn at any moment, size and angle.
type Figure struct {
	Scene    loaded.Scene
	Prepared *Prepared
	// Landscape has the whole loss as its height.
	Landscape *plot.Landscape
	// Terrain is the surface last drawn. It is changed in place.
	Terrain *plot.Terrain
	// Names is nil unless the scene has a network.
	Names  *lesson.Names
	Driver render.Driver

	filler   *heights.Filler
	renderer *render.Renderer
	walls    []wall
	// views has the paths for each height that has been shown: 0 for the whole loss, and then each pattern's share.
	views   map[int]*view
	ground  ground
	basins  basins
	courses map[string]*course
	// colours has each colour map that has been shown.
	colours map[string]*render.Picture
}

// view is the paths under one kind of height, made ready for drawing.
type view struct {
	*plot.Landscape
	trails []trail
	// notes has the subtitles for each path that the surface has followed.
	notes map[int][]string
	names [3]notation.Node
	// endings has last fates, for which the legend keeps room.
	endings []string
	// racers is nil unless the paths descend in different ways, and equation unless the surface is a formula.
	racers   []string
	equation notation.Row
	chart    *chart
	// labels is for the contours of the ground with that serial number.
	labels   []contourLabel
	labelled int
}

// New makes a figure of a scene that has been through [WithOpeningCycle] and [Prepare]. It needs a current GL context.
func New(p *Prepared, backend heights.Backend) (f *Figure, err error) {
	f = &Figure{Terrain: &plot.Terrain{}, Driver: render.CurrentDriver(), filler: heights.NewFiller(backend), colours: map[string]*render.Picture{}}
	if f.renderer, err = render.NewRenderer(); err != nil {
		return nil, err
	}
	if err := f.Adopt(p); err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

// Adopt changes to another scene, or on an error keeps the old one.
func (f *Figure) Adopt(p *Prepared) error {
	if p.err != nil {
		return p.err
	}
	whole := p.heights[0]
	kept := whole.SameSurface(f.ground.land) && p.box == f.Terrain.Box
	first := f.ground.sampled
	if first.land = whole; !kept {
		var err error
		if first, err = f.sample(moment{land: whole}, whole.Living || costly(whole)); err != nil {
			return err
		}
		if err = first.surface.Check(first.grid); err != nil {
			return err
		}
	}

	f.releaseScene()
	f.Scene, f.Prepared, f.Landscape, f.Names, f.Terrain.Box = p.scene, p, whole, nil, p.box
	if p.scene.HasNetwork() {
		f.Names = lesson.NewNames(p.scene)
	}
	f.walls, f.views, f.courses = newWalls(f.Terrain), map[int]*view{}, map[string]*course{}
	if f.ground.sampled = first; !kept {
		f.raise(p.stand(first))
	}
	return nil
}

// colourMap is the scene's.
func (f *Figure) colourMap() *render.Picture {
	name := f.Scene.Picture.Colours
	if f.colours[name] == nil {
		row, colours := image.NewRGBA(image.Rect(0, 0, 256, 1)), theme.MapNamed(name)
		for i := range 256 {
			row.SetRGBA(i, 0, color.RGBA(colours.At(float32(i)/255)))
		}
		f.colours[name] = render.NewPicture(row)
	}
	return f.colours[name]
}

// view makes the paths ready under a pattern's share of the loss, counting from 1, or under the whole.
func (f *Figure) view(pattern int) *view {
	if f.views[pattern] == nil {
		v := &view{Landscape: f.Prepared.heights[pattern], notes: map[int][]string{}, chart: f.Prepared.charts[pattern]}
		for _, own := range f.Prepared.trails[pattern] {
			v.trails = append(v.trails, trail{Trail: own})
		}
		v.endings = f.Prepared.endings[pattern]
		v.names = axisNames(f.Names, v.Landscape)
		v.racers, v.equation = racers(v.Paths), equationOf(v)
		f.views[pattern] = v
	}
	return f.views[pattern]
}

func (f *Figure) releaseScene() {
	for _, wall := range f.walls {
		wall.grid.Release()
	}
	for _, v := range f.views {
		for _, trail := range v.trails {
			trail.release()
		}
	}
}

// Release frees the figure.
func (f *Figure) Release() {
	f.releaseScene()
	f.ground.release()
	f.basins.show(nil)
	for _, colours := range f.colours {
		colours.Release()
	}
	f.filler.Release()
	f.renderer.Release()
}

// Backend is the one that computed the heights.
func (f *Figure) Backend() heights.Backend { return f.filler.Used }

// Theme is the scene's colours.
func (f *Figure) Theme() theme.Theme { return theme.New(f.Scene.Picture.Theme == scene.ThemeDark) }

// DraftsInMotion says that frames should be drafts while anything but a ball moves. A graphics card needs none.
func (f *Figure) DraftsInMotion() bool { return f.Driver.Software }
