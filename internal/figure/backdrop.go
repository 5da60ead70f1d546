package figure

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/render"
)

// backdrop is the walls and the surface, which are most of a frame's cost. They
// are drawn again only when their key changes, so not while paths play.
type backdrop struct {
	key                 backdropKey
	plain, multisampled *render.Target
	// outline may be nil.
	outline *render.Outline
}

type backdropKey struct {
	view            camera.View
	theme           theme.Theme
	page            color.NRGBA
	walls, contours bool
	unit            float32
	draft, saved    bool
	// ground is the serial number of the surface.
	ground  int
	colours string
	basins  *plot.Basins
}

// A graphics card draws the finest mesh, multisampled. A software renderer would take several times as long over that,
// and does so only for the rims of holes in a saved picture, whose slivers an outline does not smooth as well.
func (f *Figure) detail(key backdropKey) render.Detail {
	switch {
	case !f.Driver.Software || key.saved && f.ground.relief.Patched() ||
		!key.draft && (!f.ground.relief.Fits() || f.ground.relief.Fine()):
		return render.Detail{}
	case key.draft:
		return render.Detail{Pixels: 0.7, Cells: 64}
	}
	return render.Detail{Pixels: 0.18, Cells: 256}
}

func (b *backdrop) release() {
	b.plain.Release()
	b.multisampled.Release()
	b.outline.Release()
	*b = backdrop{}
}

func (b *backdrop) draw(f *Figure, key backdropKey) (_ *render.Target, err error) {
	if key == b.key {
		return b.plain, nil
	}
	size := image.Pt(int(key.view.Size[0]), int(key.view.Size[1]))
	if b.plain == nil || b.plain.Size() != size {
		b.release()
		if b.plain, err = render.NewTarget(size, 0); err != nil {
			return nil, err
		}
	}
	target, detail := b.plain, f.detail(key)
	if detail == (render.Detail{}) {
		// Fewer samples are better than no picture, on a card that is short of memory.
		for samples := f.Driver.Samples; b.multisampled == nil; samples /= 2 {
			if b.multisampled, err = render.NewTarget(size, samples); err != nil && samples <= 2 {
				return nil, err
			}
		}
		target = b.multisampled
	}

	if target.Clear(key.page); key.walls {
		f.drawWalls(key)
	}
	var contours []float32
	if key.contours {
		for _, value := range f.Terrain.Z.ContourValues() {
			contours = append(contours, float32(f.Terrain.Z.Fraction(value)))
		}
	}
	b.outline.Release()
	if b.outline, err = f.renderer.DrawSurface(key.view, render.Surface{
		Relief: f.relief(key.draft), Colours: f.colourMap(), Tint: f.basins.picture, Lost: theme.Lost(), Detail: detail,
		BoxHeight: plot.BoxHeight, Floor: f.Terrain.Floor(), Ceiling: f.Terrain.Ceiling(),
		Contours: contours, ContourWidth: key.unit, Cut: f.Terrain.Cut != [2]bool{},
	}); err != nil {
		return nil, err
	}
	if target != b.plain {
		target.Resolve(b.plain)
	}
	b.key = key
	return b.plain, nil
}

// side is a face of the box: the low or the high end of an axis.
type side struct {
	axis int
	high bool
}

func (s side) position() float32 {
	if s.high {
		return [...]float32{1, 1, plot.BoxHeight}[s.axis]
	}
	return [...]float32{-1, -1, 0}[s.axis]
}

// behind reports whether the eye sees this face from within, beyond the surface.
func (s side) behind(eye mgl32.Vec3) bool { return (eye[s.axis] < s.position()) == s.high }

// along is the position in the box of a value on an axis.
func along(axis int, scale plot.Scale, value float64) float32 {
	lo, hi := side{axis, false}.position(), side{axis, true}.position()
	return lo + (hi-lo)*float32(scale.Fraction(value))
}

func scales(t *plot.Terrain) [3]plot.Scale { return [3]plot.Scale{t.X, t.Y, t.Z} }

// wall is a face of the box, ruled at the ticks.
type wall struct {
	side side
	quad render.Wall
	grid *render.Lines
}

func newWalls(t *plot.Terrain) (walls []wall) {
	for _, s := range []side{{2, false}, {0, false}, {0, true}, {1, false}, {1, true}} {
		u, v := (s.axis+1)%3, (s.axis+2)%3
		point := func(a, b float32) (p mgl32.Vec3) {
			p[s.axis], p[u], p[v] = s.position(), a, b
			return p
		}
		rules := func(axis int) []float32 {
			positions := []float32{side{axis, false}.position(), side{axis, true}.position()}
			for _, tick := range scales(t)[axis].Ticks() {
				if at := along(axis, scales(t)[axis], tick); at > positions[0]+1e-3 && at < positions[1]-1e-3 {
					positions = append(positions, at)
				}
			}
			return positions
		}
		us, vs := rules(u), rules(v)
		var segments [][2]mgl32.Vec4
		for _, a := range us {
			segments = append(segments, [2]mgl32.Vec4{point(a, vs[0]).Vec4(0), point(a, vs[1]).Vec4(0)})
		}
		for _, b := range vs {
			segments = append(segments, [2]mgl32.Vec4{point(us[0], b).Vec4(0), point(us[1], b).Vec4(0)})
		}
		corner := point(us[0], vs[0])
		quad := render.Wall{Corner: corner, Along: point(us[1], vs[0]).Sub(corner), Across: point(us[0], vs[1]).Sub(corner)}
		walls = append(walls, wall{s, quad, render.NewLines(segments)})
	}
	return walls
}

func (f *Figure) drawWalls(key backdropKey) {
	eye := key.view.Eye()
	for _, w := range f.walls {
		paint := key.theme.Wall
		if w.side.axis == 2 {
			paint = key.theme.Floor
		}
		if w.side.behind(eye) {
			f.renderer.DrawWall(key.view, w.quad, paint)
		}
	}
	for _, w := range f.walls {
		if w.side.behind(eye) {
			f.renderer.DrawLines(key.view, w.grid, key.theme.Grid, key.unit)
		}
	}
}
