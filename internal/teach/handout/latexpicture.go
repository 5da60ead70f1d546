package handout

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/export/vector"
)

// picture writes a diagram's display list for LaTeX's own picture environment, with the preamble's bars and discs.
type picture struct {
	strings.Builder
	height float32
	paint  color.NRGBA
}

func latexPicture(page vector.Page) (string, error) {
	p := picture{height: float32(page.Size.Y)}
	fmt.Fprintf(&p, "\\begin{picture}(%d,%d)\n", page.Size.X/point, page.Size.Y/point)
	for _, op := range page.List {
		if !p.draw(op) {
			return "", fmt.Errorf("a LaTeX picture cannot draw %+v", op)
		}
	}
	p.WriteString(`\end{picture}`)
	return p.String(), nil
}

func (p *picture) draw(op draw.Op) (known bool) {
	switch op := op.(type) {
	case draw.Text:
		p.text(op)
		return true
	case draw.Fill:
		p.setPaint(op.Paint)
		return p.fill(op.Shape)
	case draw.Stroke:
		return p.stroke(op)
	}
	return false
}

func (p *picture) setPaint(paint color.NRGBA) {
	if paint != p.paint {
		fmt.Fprintf(p, "\\paint{%d,%d,%d}\n", paint.R, paint.G, paint.B)
		p.paint = paint
	}
}

func (p *picture) put(at mgl32.Vec2, what string) {
	fmt.Fprintf(p, "\\put(%.2f,%.2f){%s}\n", at[0]/point, (p.height-at[1])/point, what)
}

func (p *picture) bar(from, to mgl32.Vec2, width float32) {
	along := to.Sub(from)
	degrees := math.Atan2(float64(-along[1]), float64(along[0])) * 180 / math.Pi
	p.put(from.Add(to).Mul(0.5), fmt.Sprintf(`\barof{%.2f}{%.2f}{%.2f}`, along.Len()/point, width/point, degrees))
}

func (p *picture) disc(centre mgl32.Vec2, radius float32) {
	const unscaled = 5 * point // the radius of \disc{1}
	p.put(centre, fmt.Sprintf(`\disc{%.3f}`, max(radius/unscaled, 0.001)))
}

// fill leaves a rectangle's corners square, unless they make it a disc.
func (p *picture) fill(shape draw.Shape) (known bool) {
	switch shape := shape.(type) {
	case draw.Disc:
		p.disc(shape.Centre, shape.Radius)
	case draw.RoundedRect:
		if r := shape.Rect; 2*shape.Radius > 0.99*r.W() {
			p.disc(r.Centre(), r.W()/2)
		} else {
			p.bar(mgl32.Vec2{r.Min[0], r.Centre()[1]}, mgl32.Vec2{r.Max[0], r.Centre()[1]}, r.H())
		}
	default:
		return false
	}
	return true
}

// stroke draws an outline as one shape on a larger one, and so paints its inside as it was last filled.
func (p *picture) stroke(op draw.Stroke) (known bool) {
	inside := p.paint
	p.setPaint(op.Paint)
	switch shape := op.Shape.(type) {
	case draw.Polyline:
		for i := 1; i < len(shape); i++ {
			p.bar(shape[i-1], shape[i], op.Width)
		}
	case draw.RoundedRect:
		half := op.Width / 2
		p.fill(draw.RoundedRect{Rect: shape.Rect.Inset(-half, -half), Radius: shape.Radius + half})
		p.setPaint(inside)
		p.fill(draw.RoundedRect{Rect: shape.Rect.Inset(half, half), Radius: shape.Radius - half})
	default:
		return false
	}
	return true
}

// text centres a line on the room that it has in the list, since LaTeX's fonts have other widths.
func (p *picture) text(op draw.Text) {
	line := op.Line
	family := `\sffamily`
	switch line.Font.Face {
	case draw.Roman:
		family = `\rmfamily`
	case draw.Italic:
		family = `\itshape`
	}
	p.setPaint(op.Paint)
	const leeway = 1.25
	words := fmt.Sprintf(`\words{%.1f}{%.1f}{%s %s}`,
		line.Font.Size/point, leeway*line.Width/point+1, family, escapeLaTeX(line.Text))
	p.put(op.At.Add(mgl32.Vec2{line.Width / 2, 0}), words)
}
