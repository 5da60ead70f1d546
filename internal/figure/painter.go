package figure

import (
	"fmt"
	"image"

	"errorscape/internal/canvas"
	"errorscape/internal/notation"
	"errorscape/internal/panel"
	"errorscape/internal/theme"
	"errorscape/internal/typeset"
	"errorscape/render"
)

// Painter draws a figure for one output, and keeps what the next frame can reuse.
type Painter struct {
	Canvas *canvas.Canvas
	Panel  panel.Panel

	figure   *Figure
	backdrop backdrop
	// These belong to the frame being drawn.
	theme  theme.Theme
	view   *view
	names  [3]notation.Node
	notes  []string
	layout Layout
}

// NewPainter needs the GL context in which the figure was made.
func NewPainter(f *Figure) (*Painter, error) {
	c, err := canvas.New()
	if err != nil {
		return nil, err
	}
	return &Painter{Canvas: c, figure: f}, nil
}

// Release frees the painter.
func (p *Painter) Release() {
	p.backdrop.release()
	p.Canvas.Release()
}

// Begin starts a frame and lays it out, which does not depend on its pose or its step.
// Call [Painter.Draw] next, and then End on the canvas, after adding to it if need be.
func (p *Painter) Begin(frame Frame) Layout {
	p.Canvas.Begin(frame.Size)
	f := p.figure
	p.theme, p.view = f.Theme(), f.view(f.pattern(frame))
	p.names, p.notes = p.view.names, f.notes(p.view, frame.Selected)
	p.layout = p.arrange(frame)
	return p.layout
}

// Draw draws the frame that was begun, and leaves dst bound.
func (p *Painter) Draw(frame Frame, dst *render.Target) error {
	// The panel's ground is this clear, which is far cheaper than a blended rectangle.
	if p.layout.descent.shown {
		dst.Clear(p.theme.Background)
	} else {
		dst.Clear(p.theme.Panel)
	}
	if !frame.FullPanel {
		if err := p.drawPlot(frame, dst); err != nil {
			return err
		}
		dst.Bind()
	}
	if p.layout.descent.shown {
		p.drawDescent(frame)
	} else if p.layout.Panel.W() > 0 {
		view := p.figure.panelView(frame)
		view.Layout, view.Theme = p.layout.Lesson, p.theme
		p.Panel.Draw(p.Canvas, view, frame.Hovered)
	}
	return nil
}

func (p *Painter) drawPlot(frame Frame, dst *render.Target) error {
	if frame.Framed {
		frame.Pose = p.layout.Fit(frame.Pose)
	}
	if err := p.figure.show(p.view.Landscape, frame); err != nil {
		return err
	}
	view := p.layout.View(frame.Pose)
	terrain, err := p.backdrop.draw(p.figure, backdropKey{view, p.theme, p.layout.Unit, frame.Draft, p.figure.ground.serial, p.figure.Scene.Picture.Colours, p.figure.basins.shown})
	if err != nil {
		return err
	}
	terrain.CopyTo(dst)
	p.figure.renderer.DrawRibbons(dst, terrain, view, p.ribbons(frame))
	p.Canvas.Clipped(p.layout.Figure, func() {
		room := p.plotLabeller()
		p.drawAxes(view, room)
		p.drawShadowLabel(view)
		p.drawContourLabels(view)
		p.drawBalls(frame, view, room)
		p.drawTitle()
		if !p.layout.descent.shown {
			p.drawLegend(frame)
		}
		p.drawColourBar()
	})
	return nil
}

// Still draws a frame offscreen and reads it back.
func (p *Painter) Still(frame Frame) (*image.RGBA, error) {
	if most := p.figure.Driver.MaxSize; max(frame.Size.X, frame.Size.Y) > most {
		return nil, fmt.Errorf("this graphics driver draws at most %d pixels a side; choose a smaller size", most)
	}
	if err := p.figure.mapNow(frame); err != nil {
		return nil, err
	}
	target, err := render.NewTarget(frame.Size, 0)
	if err != nil {
		return nil, err
	}
	defer target.Release()
	defer p.backdrop.release()
	p.Begin(frame)
	err = p.Draw(frame, target)
	p.Canvas.End()
	if err != nil {
		return nil, err
	}
	return target.Image(), render.Finish()
}

func (p *Painter) font(face canvas.Face, size float32) canvas.Font {
	return canvas.Font{Face: face, Size: size * p.layout.Unit}
}

func (p *Painter) setter(size float32) typeset.Setter {
	return typeset.Setter{Canvas: p.Canvas, Size: size * p.layout.Unit, Ink: p.theme.Ink, Muted: p.theme.Muted}
}

// veil keeps text legible when the surface is moved behind it, and is unseen otherwise.
func (p *Painter) veil(r canvas.Rect) {
	p.Canvas.Fill(r, theme.Fade(p.theme.Background, 0.9), 8*p.layout.Unit)
}
