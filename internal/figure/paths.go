package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/render"
)

// trail is a path made ready for drawing. Its leaps get a dot, without which a path that bounces
// would look like one that glides. Its milestones get a drop line, when the surface has moved away from them.
type trail struct {
	plot.Trail
	// lines has the segments, and the coarse ones, once they have been drawn.
	lines [2]*render.Lines
	// shade is a projected path's shadow on the ground with the serial number shaded.
	shade  *render.Lines
	shaded int
}

func (t *trail) release() {
	t.lines[0].Release()
	t.lines[1].Release()
	t.shade.Release()
}

// linesIn is coarse if that would not show.
func (t *trail) linesIn(view camera.View, draft bool) *render.Lines {
	allowed, level := float32(0.15), 0 // pixels
	if draft {
		allowed = 1
	}
	if nearest := view.Depth(mgl32.Vec3{0, 0, plot.BoxHeight / 2}) - 1.5; plot.CoarseError*view.Focal() <= allowed*max(nearest, 0.5) {
		level = 1
	}
	if t.lines[level] == nil {
		t.lines[level] = render.NewLines([2][][2]mgl32.Vec4{t.Segments, t.Coarse}[level])
	}
	return t.lines[level]
}

func (p *Painter) shade(path int) *render.Lines {
	t, f := &p.view.trails[path], p.figure
	if t.shaded != f.ground.serial {
		t.shade.Release()
		t.shade, t.shaded = render.NewLines(f.Terrain.Footprint(p.view.Paths[path])), f.ground.serial
	}
	return t.shade
}

// drawingOrder is the paths that are not hidden, with the selected one last if it has arrows.
func (p *Painter) drawingOrder(frame Frame) (order []int) {
	if !p.shows(scene.PartPaths) {
		return nil
	}
	onTop := p.figure.Scene.Picture.HasArrows() || p.view.racers != nil
	for i, path := range p.view.Scene.Paths {
		if !path.Hidden && (i != frame.Selected || !onTop) {
			order = append(order, i)
		}
	}
	if onTop && frame.Selected < len(p.view.Paths) && !p.view.Scene.Paths[frame.Selected].Hidden {
		order = append(order, frame.Selected)
	}
	return order
}

// ribbonWidth is less in a crowd.
func (p *Painter) ribbonWidth(frame Frame) float32 {
	if len(p.drawingOrder(frame)) > 4 {
		return 4.6 * p.layout.Unit
	}
	return 5.8 * p.layout.Unit
}

func (p *Painter) ribbons(frame Frame, view camera.View) (ribbons []render.Ribbon) {
	u, order := p.layout.Unit, p.drawingOrder(frame)
	if p.figure.Scene.Picture.Field {
		ribbons = append(ribbons, render.Ribbon{
			Lines: p.figure.downhill(), Until: 1, Core: theme.Fade(theme.Highlight(), 0.9), Outline: theme.Fade(theme.PathOutline(), 0.5), Width: 2.9 * u, OutlineWidth: 0.8 * u,
		})
	}
	width := p.ribbonWidth(frame)
	for _, i := range order {
		if p.view.Paths[i].Projected {
			ribbons = append(ribbons, render.Ribbon{
				Lines: p.shade(i), Until: float32(frame.Step),
				Core: theme.Fade(p.paint(i), 0.45), Outline: theme.Fade(theme.PathOutline(), 0.25),
				Width: 0.62 * width, OutlineWidth: 0.12 * width, HiddenOpacity: 0.4,
			})
		}
	}
	for _, i := range order {
		ribbons = append(ribbons, render.Ribbon{
			Lines: p.view.trails[i].linesIn(view, frame.Draft), Until: float32(frame.Step),
			Core: p.paint(i), Outline: theme.PathOutline(),
			Width: width, OutlineWidth: 0.19 * width, HiddenOpacity: hiddenOpacity,
		})
	}
	return ribbons
}

// hiddenOpacity is that of a path's dashes behind the surface.
const hiddenOpacity = 0.7

// drawDropLines ties the balls and the trails, which keep their true heights, to a surface that they leave.
func (p *Painter) drawDropLines(frame Frame, view camera.View) {
	for _, i := range p.drawingOrder(frame) {
		p.drawDropLine(view, i, frame.Step)
		crowded := len(p.view.Paths) > 3 && (i != frame.Selected || p.view.racers != nil)
		if crowded || !p.view.Living && !p.view.Paths[i].Projected {
			continue
		}
		for _, step := range p.view.trails[i].Milestones {
			if float64(step) < frame.Step {
				p.drawDropLine(view, i, float64(step))
			}
		}
	}
}

func (p *Painter) drawDropLine(view camera.View, path int, step float64) {
	u, terrain := p.layout.Unit, p.figure.Terrain
	position, inside := terrain.Position(p.view.Paths[path], step)
	foot := terrain.Foot(position)
	from, fromSeen := view.Project(position)
	to, toSeen := view.Project(foot)
	if !inside || !fromSeen || !toSeen || !(from.Sub(to).Len() >= 5*u) || foot[2] == terrain.Ceiling() {
		return
	}
	p.drawLine(theme.Highlight(), u, from, to, p.hiddenAlong(view, position, foot))
	if !terrain.Hides(foot, view) {
		p.drawDot(to, 2.8*u, theme.Highlight())
	}
}

// drawShadowLabel names the hatched part of the surface.
func (p *Painter) drawShadowLabel(view camera.View) {
	shadow, terrain, font := p.figure.ground.shadow, p.figure.Terrain, p.font(canvas.Bold, 13)
	if shadow.Units == nil {
		return
	}
	const text = "ReLU off"
	position := terrain.Foot(terrain.Place(plot.Point{X: shadow.X, Y: shadow.Y}))
	if at, inFront := view.Project(position); inFront && !terrain.Hides(position, view) {
		p.Canvas.Fill(canvas.Around(at, mgl32.Vec2{p.Canvas.Width(font, text) + font.Size, 1.65 * font.Size}), theme.Fade(p.theme.Background, 0.92), 0.4*font.Size)
		p.Canvas.Label(font, at, canvas.Centre, p.theme.Ink, text)
	}
}
