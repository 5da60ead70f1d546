package figure

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/panel"
	"errorscape/render"
)

// Painter draws a figure for one output, and keeps what the next frame can reuse.
type Painter struct {
	Canvas *canvas.Canvas
	Panel  panel.Panel

	figure   *Figure
	backdrop backdrop
	tile     *render.Target
	// These belong to the frame being drawn.
	theme  theme.Theme
	view   *view
	names  [3]notation.Node
	notes  []string
	layout Layout
	// veiled says that text has a ground of its own, since the surface may be behind it.
	veiled bool
	// flagged is the labels that found a place.
	flagged []scene.Label
}

// NewPainter needs the GL context in which the figure was made.
func NewPainter(f *Figure, fonts *canvas.Fonts) (*Painter, error) {
	c, err := canvas.New(fonts)
	if err != nil {
		return nil, err
	}
	return &Painter{Canvas: c, figure: f}, nil
}

// Release frees the painter.
func (p *Painter) Release() {
	p.backdrop.release()
	p.tile.Release()
	p.Canvas.Release()
}

// Forget drops the glyphs of earlier frames. Where those lie in the atlas tips the last bit of some pixels of later text.
func (p *Painter) Forget() error {
	fresh, err := canvas.New(p.Canvas.Fonts)
	if err == nil {
		p.Canvas.Release()
		p.Canvas, p.Panel = fresh, panel.Panel{}
	}
	return err
}

// Begin starts a frame and lays it out, which does not depend on its pose or its step.
// Call [Painter.Draw] next, and then End on the canvas, after adding to it if need be.
func (p *Painter) Begin(frame Frame) Layout {
	p.Canvas.Begin(frame.Size)
	f := p.figure
	p.theme, p.view = f.Theme(), f.view(f.pattern(frame))
	if frame.Transparent {
		p.theme = p.theme.Translucent()
	}
	p.names, p.notes = p.view.names, f.notes(p.view, frame.Selected)
	p.layout = p.arrange(frame)
	return p.layout
}

// Arrange lays a frame out, and draws nothing.
func (p *Painter) Arrange(frame Frame) Layout {
	defer p.Canvas.Discard()
	return p.Begin(frame)
}

// Draw draws the frame that was begun, and leaves dst bound.
func (p *Painter) Draw(frame Frame, dst *render.Target) error {
	view, err := p.compose(frame)
	if err != nil {
		return err
	}
	return p.drawGround(frame, view, image.Rectangle{Max: frame.Size}, dst)
}

// compose stands the frame's surface in the box, and hands the canvas all that lies over it.
func (p *Painter) compose(frame Frame) (view camera.View, err error) {
	if !frame.FullPanel {
		if err := p.figure.show(p.view.Landscape, frame); err != nil {
			return view, err
		}
		if frame.Framed && frame.Aim.Whole() {
			frame.Pose = p.layout.Fit(frame.Pose)
		} else if frame.Framed {
			frame.Pose = camera.NewRig(p.figure.Aimed(p.layout, frame), p.figure.Terrain.Ground).Pose()
		}
		view = p.layout.View(frame.Pose)
		p.veiled = p.layout.spills(view)
		p.Canvas.Clipped(p.layout.Figure, func() { p.annotate(frame, view) })
	}
	if p.layout.descent.shown {
		p.drawDescent(frame)
	} else if p.layout.Panel.W() > 0 {
		lesson := p.figure.panelView(frame)
		lesson.Layout, lesson.Theme = p.layout.Lesson, p.theme
		p.Panel.Draw(p.Canvas.Canvas, lesson, frame.Hovered)
	}
	p.drawCaption()
	return view, nil
}

func (p *Painter) annotate(frame Frame, view camera.View) {
	room := p.plotLabeller()
	if p.shows(scene.PartAxes) {
		p.drawAxes(view, room)
	}
	p.drawShadowLabel(view)
	p.drawCentre(view, room)
	p.drawBalls(frame, view, room)
	p.drawLabels(view, room)
	p.drawContourLabels(view, room)
	for _, words := range p.layout.words() {
		p.veil(words.Inset(-10*p.layout.Unit, -6*p.layout.Unit))
	}
	p.drawTitle()
	if p.ownLegend() {
		p.drawLegend(frame)
	}
	p.drawColourBar()
}

// drawGround draws what lies under the canvas in a part of the picture, and leaves dst bound.
func (p *Painter) drawGround(frame Frame, view camera.View, part image.Rectangle, dst *render.Target) error {
	// The panel's ground is this clear, which is far cheaper than a blended rectangle.
	page, beside := p.theme.Background, p.theme.Panel
	if frame.Transparent {
		page = color.NRGBA{}
	}
	if frame.Transparent || p.layout.descent.shown {
		beside = page
	}
	dst.Clear(beside)
	if part = part.Intersect(image.Rect(0, 0, int(view.Size[0]), int(view.Size[1]))); part.Empty() {
		return nil
	}
	f := p.figure
	view = view.Crop(mgl32.Vec2{float32(part.Min.X), float32(part.Min.Y)}, mgl32.Vec2{float32(part.Dx()), float32(part.Dy())})
	terrain, err := p.backdrop.draw(f, backdropKey{
		view: view, theme: p.theme, page: page, walls: p.shows(scene.PartWalls), contours: p.shows(scene.PartContours),
		unit: p.layout.Unit, draft: frame.Draft, saved: dst == p.tile, ground: f.ground.serial, colours: f.Scene.Picture.Colours, basins: f.basins.shown,
	})
	if err != nil {
		return err
	}
	if terrain.CopyTo(dst); p.backdrop.outline != nil {
		if err := f.renderer.Smooth(dst, terrain, p.backdrop.outline); err != nil {
			return err
		}
	}
	f.renderer.DrawRibbons(dst, terrain, view, p.ribbons(frame, view))
	dst.Bind()
	return nil
}

func (p *Painter) shows(part string) bool { return p.figure.Scene.Picture.Shows(part) }

// ownLegend says that the plot has a legend. The descent panel always has one.
func (p *Painter) ownLegend() bool {
	return !p.layout.descent.shown && p.shows(scene.PartLegend) && p.shows(scene.PartPaths)
}

// paint is a path's colour.
func (p *Painter) paint(path int) color.NRGBA { return theme.Path(p.view.Scene.NumberOf(path) - 1) }

func (p *Painter) font(face canvas.Face, size float32) canvas.Font {
	return canvas.Font{Face: face, Size: size * p.layout.Unit}
}

func (p *Painter) setter(size float32) typeset.Setter {
	return typeset.Setter{Canvas: p.Canvas.Canvas, Size: size * p.layout.Unit, Ink: p.theme.Ink, Muted: p.theme.Muted}
}

// veil keeps text legible when the surface is moved behind it, and is unseen otherwise.
func (p *Painter) veil(r canvas.Rect) {
	if p.veiled {
		p.Canvas.Fill(r, theme.Fade(p.theme.Background, 0.9), 8*p.layout.Unit)
	}
}
