package figure

import (
	"image"
	"image/color"
	"slices"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/closeup"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/locator"
	"errorscape/internal/figure/notes"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/surface"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
)

// Plot is one plot of a figure, and the surface that it last showed. Its fields are for reading.
type Plot struct {
	// Scene is the prepared one, with the changes of [Figure.SetView].
	Scene    loaded.Scene
	Prepared *PreparedPlot
	// Landscape has the whole loss as its height.
	Landscape *plot.Landscape
	// Terrain is the surface last shown. The pointer stays the same, so a camera may hold on to it.
	Terrain *plot.Terrain
	// Names is nil unless the source has a lesson.
	Names *lesson.Names

	// figure has the plot at index.
	figure *Figure
	index  int

	samples surface.Samples
	mesh    *surface.Mesh
	mesher  *closeup.Mesher
	basins  basinMap

	// The rest is kept from frame to frame. A renderer knows the walls and the colour map by their identity.
	walls     axes.Walls
	colourMap colourMap
	gaps      contourGaps
	overlays  overlay.Cache
	locator   locator.Cache
	subtitles map[subtitleKey][]string
	function  functionSubject
	traced    tracedSection
}

type subtitleKey struct {
	content *content.Plot
	path    int
	curved  bool
	brief   bool
}

func newPlot(f *Figure, index int) *Plot {
	return &Plot{Terrain: &plot.Terrain{}, figure: f, index: index}
}

// sceneChange is all of a change of scene that can fail.
type sceneChange struct {
	prepared *PreparedPlot
	// samples is nil if the plot keeps its mesh.
	samples *surface.Samples
}

func (p *Plot) planChange(next *PreparedPlot) (sceneChange, error) {
	whole := next.landscape(0)
	if whole.SameSurface(p.samples.Land) && next.box == p.Terrain.Box {
		return sceneChange{prepared: next}, nil
	}
	haste := surface.Patient
	if whole.Moving || next.costly { // since the first frame may want another moment, or be a window's
		haste = surface.Hurried
	}
	samples, err := surface.Sample(parallel.Now(), p.figure.sampler, surface.Moment{Land: whole}, haste)
	if err != nil {
		return sceneChange{}, err
	}
	return sceneChange{prepared: next, samples: &samples}, samples.Surface.Check(samples.Grid)
}

func (p *Plot) apply(change sceneChange) {
	next := change.prepared
	whole := next.heights[0].content
	if p.walls == nil || next.box != p.Prepared.box {
		p.walls = axes.NewWalls(whole.Scales(), whole.Box.Half)
	}
	p.Scene = next.scene
	p.Prepared = next
	p.Landscape = whole.Land
	p.Names = whole.Names
	p.subtitles = map[subtitleKey][]string{}
	if change.samples == nil {
		p.samples.Land = whole.Land
		return
	}
	if !p.borrow(change.samples.Moment, change.samples.Rough) {
		p.show(*change.samples, next.buildMesh(*change.samples))
	}
}

// borrow shows the mesh that another plot has of a moment's surface, if there is one and it is fine enough.
// A renderer then uploads and lights it only once.
func (p *Plot) borrow(moment surface.Moment, mayBeRough bool) bool {
	for _, other := range p.figure.Plots {
		if other != p && (mayBeRough || !other.samples.Rough) && p.borrowFrom(other, moment) {
			return true
		}
	}
	return false
}

func (p *Plot) borrowFrom(other *Plot, moment surface.Moment) bool {
	if other.mesh == nil || other.Terrain.Box != p.Prepared.box || !other.samples.SameSurface(moment) {
		return false
	}
	samples := other.samples
	samples.Moment = moment
	p.show(samples, other.mesh)
	return true
}

func (p *Plot) show(samples surface.Samples, mesh *surface.Mesh) {
	p.samples = samples
	p.mesh = mesh
	p.mesher = closeup.NewMesher(&mesh.Terrain)
	*p.Terrain = mesh.Terrain
}

// meshFor returns the surface last shown, with the detail that a view needs.
func (p *Plot) meshFor(view camera.View, draft bool) picture.Mesh {
	mesh := p.mesh.Picture
	mesh.Close = p.mesher.Mesh(view, draft)
	return mesh
}

// showMoment computes a moment's surface, unless that is shown already and is fine enough.
func (p *Plot) showMoment(job parallel.Job, moment surface.Moment, haste surface.Haste) error {
	hurried := haste != surface.Patient
	if moment == p.samples.Moment && (hurried || !p.samples.Rough) || p.borrow(moment, hurried) {
		return nil
	}
	samples, err := surface.Sample(job, p.figure.sampler, moment, haste)
	if err != nil {
		return err
	}
	p.show(samples, p.Prepared.buildMesh(samples))
	return nil
}

// setView takes the title, picture, camera and lesson settings of a scene of this plot alone, but for its panel
// and chain.
func (p *Plot) setView(s loaded.Scene) {
	p.Scene = withView(p.Scene, s)
	p.Scene.Title = s.Title
	p.Scene.Picture.Panel = p.Prepared.scene.Picture.Panel
	p.Scene.Picture.Chain = p.Prepared.scene.Picture.Chain
}

// Costly reports whether the whole grid would hold a window up.
func (p *Plot) Costly() bool { return p.Prepared.costly }

// Near returns the point of the surface last shown at x and y, or at the nearest sample if no other height is known.
func (p *Plot) Near(x, y float64) plot.Point { return p.mesh.Drawn.Near(x, y) }

func (p *Plot) shows(part string) bool {
	picture := &p.Scene.Picture
	return picture.Shows(part) && (part != scene.PartColourBar || picture.HasColourScale())
}

func (p *Plot) theme() theme.Theme { return theme.Named(p.Scene.Picture.Theme) }

// showsArrows is false once the selected path has no step left to take, unless the scene asks for them by name.
func (p *Plot) showsArrows(frame Frame) bool {
	paths, view := p.samples.Land.Paths, p.Scene.Picture.View
	ended := len(paths) == 0 || frame.Step >= float64(paths[p.selected(frame)].Steps())
	return view.HasArrows() && (view.Arrows != nil || !ended)
}

// showsPenaltyContours is false while a lesson shows one pattern's error, which has no penalty.
func (p *Plot) showsPenaltyContours() bool {
	return p.Scene.Picture.PenaltyContours && p.samples.Land.Scene.HeightIsPenalised()
}

// showsHeightContours is false while those of the height's two parts take their place.
func (p *Plot) showsHeightContours() bool {
	return p.shows(scene.PartContours) && !p.showsPenaltyContours()
}

// clipped reports whether the range of the heights or the samples pass the box's floor, and its ceiling.
func (p *Plot) clipped() [2]bool {
	ranged, sampled := p.Prepared.box.Clips(p.Prepared.span), p.Terrain.Clipped
	return [2]bool{ranged[0] || sampled[0], ranged[1] || sampled[1]}
}

// notes returns the subtitles, and a line for each overlay that needs one.
func (p *Plot) notes(c *content.Plot, selected int, brief bool) []string {
	if !p.shows(scene.PartNotes) {
		return nil
	}
	lines := slices.Clip(p.subtitlesOf(c, selected, brief))
	if p.isCurve() {
		return lines
	}
	switch {
	case !p.Scene.Picture.Basins:
	case brief:
		lines = append(lines, notes.BasinsInBrief(p.theme()))
	default:
		lines = append(lines, notes.Basins(p.theme(), c, selected, p.basins.starts()))
	}
	if p.Scene.Picture.Field {
		lines = append(lines, notes.GradientField)
	}
	if p.Scene.Picture.PenaltyContours && c.Land.Scene.HeightIsPenalised() {
		lines = append(lines, notes.PenaltyContours(p.theme()))
	}
	return lines
}

func (p *Plot) subtitlesOf(c *content.Plot, selected int, brief bool) []string {
	key := subtitleKey{content: c, curved: p.isCurve(), brief: brief}
	if c.Land.Moving {
		key.path = selected
	}
	if lines, written := p.subtitles[key]; written {
		return lines
	}
	if key.curved {
		p.subtitles[key] = notes.OfCurve(c, key.path, brief)
		return p.subtitles[key]
	}
	// The samples may show a cut that the range missed. They count if they are there from the start and stay.
	clipped := p.clipped()
	if p.Landscape.Moving || p.Costly() {
		clipped = c.Box.Clips(c.Span)
	}
	p.subtitles[key] = notes.Subtitles(c, key.path, clipped, brief)
	return p.subtitles[key]
}

// colourMap is a theme's colour map as a picture has it.
type colourMap struct {
	name string
	row  *image.RGBA
}

// of returns the same image for as long as the map stays.
func (m *colourMap) of(colours theme.Map) *image.RGBA {
	if m.row != nil && m.name == colours.Name {
		return m.row
	}
	const entries = 1024
	*m = colourMap{name: colours.Name, row: image.NewRGBA(image.Rect(0, 0, entries, 1))}
	for i := range entries {
		m.row.SetRGBA(i, 0, color.RGBA(colours.At((float32(i)+0.5)/entries)))
	}
	return m.row
}
