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
	"errorscape/internal/source"
	"errorscape/internal/teach/lesson"
)

// Plot is one scene of a figure, and the surface that it last showed. Its fields are for reading.
type Plot struct {
	// Scene is the prepared one, with the changes of [Plot.SetView].
	Scene    loaded.Scene
	Prepared *Prepared
	// Landscape has the whole loss as its height.
	Landscape *plot.Landscape
	// Terrain is the surface last shown. The pointer stays the same, so a camera may hold on to it.
	Terrain *plot.Terrain
	// Names is nil unless the source has a lesson.
	Names *lesson.Names

	sampler source.Sampler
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
}

func newPlot(sampler source.Sampler) *Plot { return &Plot{Terrain: &plot.Terrain{}, sampler: sampler} }

// sceneChange is all of a change of scene that can fail.
type sceneChange struct {
	prepared *Prepared
	// samples is nil if the plot keeps its mesh.
	samples *surface.Samples
}

func (p *Plot) planChange(next *Prepared) (sceneChange, error) {
	if next.err != nil {
		return sceneChange{}, next.err
	}
	whole := next.landscape(0)
	if whole.SameSurface(p.samples.Land) && next.box == p.Terrain.Box {
		return sceneChange{prepared: next}, nil
	}
	hurried := whole.Moving || next.costly // since the first frame may want another moment, or be a window's
	samples, err := surface.Sample(parallel.Now(), p.sampler, surface.Moment{Land: whole}, hurried)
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
	p.show(*change.samples, next.buildMesh(*change.samples))
}

func (p *Prepared) buildMesh(samples surface.Samples) *surface.Mesh {
	return surface.BuildMesh(samples, p.box, p.span)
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
func (p *Plot) showMoment(job parallel.Job, moment surface.Moment, hurried bool) error {
	if moment == p.samples.Moment && (hurried || !p.samples.Rough) {
		return nil
	}
	samples, err := surface.Sample(job, p.sampler, moment, hurried)
	if err != nil {
		return err
	}
	p.show(samples, p.Prepared.buildMesh(samples))
	return nil
}

// SetView takes a scene's title, picture, camera and lesson settings, none of which needs anything computed again.
// It keeps the panel and its chain, for which the scene was prepared.
func (p *Plot) SetView(s loaded.Scene) {
	p.Scene.Title = s.Title
	p.Scene.Picture = s.Picture
	p.Scene.Picture.Panel = p.Prepared.scene.Picture.Panel
	p.Scene.Picture.Chain = p.Prepared.scene.Picture.Chain
	p.Scene.Camera = s.Camera
	p.Scene.Lesson = s.Lesson
}

// Costly reports whether the whole grid would hold a window up. Its frames should then be hurried, and later refined.
func (p *Plot) Costly() bool { return p.Prepared.costly }

// Near returns the point of the surface last shown at x and y, or at the nearest sample if no other height is known.
func (p *Plot) Near(x, y float64) plot.Point { return p.mesh.Drawn.Near(x, y) }

func (p *Plot) shows(part string) bool { return p.Scene.Picture.Shows(part) }

// showsPenaltyContours is false while a lesson shows one pattern's error, which has no penalty.
func (p *Plot) showsPenaltyContours() bool {
	return p.Scene.Picture.PenaltyContours && p.samples.Land.Scene.HeightIsPenalised()
}

// showsHeightContours is false while those of the height's two parts take their place.
func (p *Plot) showsHeightContours() bool {
	return p.shows(scene.PartContours) && !p.showsPenaltyContours()
}

// selected keeps a frame's selected path among the plot's own.
func (p *Plot) selected(frame Frame) int {
	return max(min(frame.Selected, len(p.Landscape.Paths)-1), 0)
}

// clipped reports whether the range of the heights or the samples pass the box's floor, and its ceiling.
func (p *Plot) clipped() [2]bool {
	ranged, sampled := p.Prepared.box.Clips(p.Prepared.span), p.Terrain.Clipped
	return [2]bool{ranged[0] || sampled[0], ranged[1] || sampled[1]}
}

// notes returns the subtitles, and a line for each overlay that needs one.
func (p *Plot) notes(c *content.Plot, selected int) []string {
	if !p.shows(scene.PartNotes) {
		return nil
	}
	lines := slices.Clip(p.subtitlesOf(c, selected))
	if p.isCurve() {
		return lines
	}
	if p.Scene.Picture.Basins {
		lines = append(lines, notes.Basins(c, selected, p.basins.starts()))
	}
	if p.Scene.Picture.Field {
		lines = append(lines, notes.GradientField)
	}
	if p.Scene.Picture.PenaltyContours && c.Land.Scene.HeightIsPenalised() {
		lines = append(lines, notes.PenaltyContours)
	}
	return lines
}

func (p *Plot) subtitlesOf(c *content.Plot, selected int) []string {
	key := subtitleKey{content: c, curved: p.isCurve()}
	if c.Land.Moving {
		key.path = selected
	}
	if lines, written := p.subtitles[key]; written {
		return lines
	}
	if key.curved {
		p.subtitles[key] = notes.OfCurve(c, key.path)
		return p.subtitles[key]
	}
	// The samples may show a cut that the range missed. They count if they are there from the start and stay.
	clipped := p.clipped()
	if p.Landscape.Moving || p.Costly() {
		clipped = c.Box.Clips(c.Span)
	}
	p.subtitles[key] = notes.Subtitles(c, key.path, clipped)
	return p.subtitles[key]
}

// colourMap is a theme's colour map as a picture has it.
type colourMap struct {
	name string
	row  *image.RGBA
}

// named returns the same image for as long as the name stays.
func (m *colourMap) named(name string) *image.RGBA {
	if m.row != nil && m.name == name {
		return m.row
	}
	const entries = 1024
	*m = colourMap{name: name, row: image.NewRGBA(image.Rect(0, 0, entries, 1))}
	colours := theme.MapNamed(name)
	for i := range entries {
		m.row.SetRGBA(i, 0, color.RGBA(colours.At((float32(i)+0.5)/entries)))
	}
	return m.row
}
