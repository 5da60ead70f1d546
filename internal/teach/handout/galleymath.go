package handout

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
)

const (
	// equalsTab is where the first equals sign of a line stands, if the line then fits.
	equalsTab = 84 * point
	// equationGap is between equations on one line.
	equationGap = 24 * point
	// tintMargin is round a result.
	tintMargin = 4 * point
)

// setEquation is an equation, or a part of a very long one.
type setEquation struct {
	typeset.Box
	// left is the width of its left side.
	left float32
}

// equations sets them side by side while they fit.
func (g *galley) equations(rows []notation.Row, style notation.Style, result bool) {
	setter := typeset.Setter{Canvas: g.canvas, Size: bodySize, Style: style, Ink: g.colours.Ink, Muted: g.colours.Muted}
	var line []setEquation
	for _, row := range rows {
		for _, equation := range g.set(setter, row) {
			if len(line) > 0 && g.indent(line[0])+lineWidth(line)+equationGap+equation.Width > g.width-tintMargin {
				g.addLine(line, result)
				line = nil
			}
			line = append(line, equation)
		}
	}
	if line != nil {
		g.addLine(line, result)
	}
}

// set breaks an equation into lines, and shrinks it if a part is still too wide. One that would fill much of a page
// is cut into parts, between which a page may end.
func (g *galley) set(setter typeset.Setter, row notation.Row) []setEquation {
	width, pieces := g.width-stepIndent-2*tintMargin, row.Pieces()
	box := setter.Flow([]notation.Row{row}, width)
	for box.Width > width {
		setter.Size *= min(0.97, width/box.Width)
		box = setter.Flow([]notation.Row{row}, width)
	}
	if half := len(pieces) / 2; box.Height() > g.handout.Paper.column().H()/2 && half > 1 {
		setter.Size = bodySize
		first, second := slices.Concat(pieces[:half]...), slices.Concat(pieces[half:]...)
		return append(g.set(setter, first), g.set(setter, second)...)
	}
	return []setEquation{{Box: box, left: setter.Set(pieces[0]).Width}}
}

// indent is that of a line which starts with an equation.
func (g *galley) indent(first setEquation) float32 {
	return max(stepIndent+tintMargin, min(equalsTab-first.left, g.width-tintMargin-first.Width))
}

func lineWidth(line []setEquation) float32 {
	var width float32 = -equationGap
	for _, equation := range line {
		width += equationGap + equation.Width
	}
	return width
}

// addLine tints a result, unless it is to be written in.
func (g *galley) addLine(line []setEquation, result bool) {
	var ascent, descent, margin float32
	for _, equation := range line {
		ascent = max(ascent, equation.Ascent)
		descent = max(descent, equation.Descent)
	}
	tinted := result && !g.handout.Questions
	if tinted {
		margin = 0.75 * tintMargin
	}
	g.add(5*point, ascent+descent+2*margin, func(corner mgl32.Vec2) {
		at := corner.Add(mgl32.Vec2{g.indent(line[0]), margin + ascent})
		for _, equation := range line {
			if tinted {
				area := draw.XYWH(at[0], at[1]-equation.Ascent, equation.Width, equation.Height())
				g.canvas.Fill(area.Inset(-tintMargin, -margin), g.colours.Tint, 2.5*point)
			}
			equation.Draw(at)
			at[0] += equation.Width + equationGap
		}
	})
	g.next = withinStep
}
