package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/landscape"
	"errorscape/internal/notation"
)

// subtitles say what the paths are, and warn if they do not lie on the surface.
func (f *Figure) subtitles() (lines []string) {
	if len(f.Paths) == 0 {
		return nil
	}
	// The spaces around the equals sign do not break.
	lines = []string{"Gradient descent at rate η\u00a0=\u00a0" + notation.Significant(f.Scene.Training.Rate, 6)}
	if slices.ContainsFunc(f.Paths, f.endsOutside) {
		lines = append(lines, "A faint ball in the legend is outside the plot.")
	}
	if f.hiddenParameters > 0 {
		lines = append(lines, "Paths show their true loss, and leave this slice because other parameters train too.")
	}
	return lines
}

func (f *Figure) endsOutside(path landscape.Path) bool {
	_, inside := f.Terrain.Position(path, float64(len(path.Points)))
	return !inside
}

// paragraph is wrapped text in one font.
type paragraph struct {
	font  canvas.Font
	lines []string
}

func (p *Painter) titleText(width float32) (title, subtitle paragraph) {
	title.font, subtitle.font = p.font(canvas.Bold, 22), p.font(canvas.Sans, 15)
	title.lines = p.Canvas.Wrap(title.font, p.figure.Scene.Title, width)
	for _, text := range p.figure.subtitles() {
		subtitle.lines = append(subtitle.lines, p.Canvas.Wrap(subtitle.font, text, width)...)
	}
	return title, subtitle
}

func (p *Painter) titleSize(width float32) (size mgl32.Vec2) {
	title, subtitle := p.titleText(width)
	for _, text := range []paragraph{title, subtitle} {
		for _, line := range text.lines {
			size = mgl32.Vec2{max(size[0], p.Canvas.Width(text.font, line)), size[1] + text.font.Leading()}
		}
	}
	return size
}

func (p *Painter) drawTitle() {
	area := p.layout.title
	p.veil(area.Inset(-10*p.layout.Unit, -6*p.layout.Unit))
	title, subtitle := p.titleText(area.W() + 0.5)
	p.Canvas.Paragraph(title.font, &area, p.theme.Ink, title.lines)
	p.Canvas.Paragraph(subtitle.font, &area, p.theme.Muted, subtitle.lines)
}
