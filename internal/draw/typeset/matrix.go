package typeset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// matrix aligns numbers on the right, which lines up their decimal points, and centres the rest.
func (s Setter) matrix(m notation.Matrix) Box {
	s.Style = s.Style.Within(m)
	cells := make([][]Box, len(m.Cells))
	widths := make([]float32, len(m.Cells[0]))
	var ascent, descent float32
	for r, row := range m.Cells {
		for c, node := range row {
			cell := s.Set(node)
			cells[r] = append(cells[r], cell)
			widths[c] = max(widths[c], cell.Width)
			ascent = max(ascent, cell.Ascent)
			descent = max(descent, cell.Descent)
		}
	}
	pitch := ascent + descent + 0.2*s.Size
	half := pitch * float32(len(cells)) / 2
	baseline := func(row int) float32 { return -mathAxis*s.Size - half + 0.1*s.Size + ascent + float32(row)*pitch }

	box := s.bracket(half, false)
	for c, width := range widths {
		right := box.Width + width
		if c > 0 {
			right += max(0.55*s.Size, 1.15*s.Size-0.25*width) // short entries need more air to read as columns
		}
		for r := range cells {
			slack := width - cells[r][c].Width
			if _, isNumber := m.Cells[r][c].(notation.Number); !isNumber {
				slack /= 2
			}
			box = box.with(cells[r][c], right-width+slack, baseline(r))
		}
	}
	box = box.then(s.bracket(half, true))

	left := box.Width + 0.3*s.Size
	for r, label := range m.Labels {
		box = box.with(s.label(label), left, baseline(r)-0.06*s.Size)
	}
	return box
}

// bracket reaches half its height above the axis, and half below.
func (s Setter) bracket(half float32, closing bool) Box {
	width := 0.42 * s.Size
	margin := 0.1 * s.Size
	serif := 0.24 * s.Size
	axis := mathAxis * s.Size
	return Box{Width: width, Ascent: half + axis, Descent: half - axis, draw: func(at mgl32.Vec2) {
		x := at[0] + margin
		if closing {
			x = at[0] + width - margin - serif
		}
		frame := draw.XYWH(x, at[1]-axis-half, serif, 2*half).Snapped()
		thickness := float32(math.Round(float64(s.stroke())))
		s.Canvas.Fill(frame.CutTop(thickness), s.Ink, 0)
		s.Canvas.Fill(frame.CutBottom(thickness), s.Ink, 0)
		if closing {
			s.Canvas.Fill(frame.CutRight(thickness), s.Ink, 0)
		} else {
			s.Canvas.Fill(frame.CutLeft(thickness), s.Ink, 0)
		}
	}}
}
