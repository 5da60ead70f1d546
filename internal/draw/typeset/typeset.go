// Package typeset lays out notation as boxes and draws them on a canvas.
package typeset

import (
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Setter turns notation into boxes, which draw on its canvas.
type Setter struct {
	Canvas *draw.Canvas
	// Size is in pixels to the em.
	Size  float32
	Style notation.Style
	// Ink draws the mathematics, and Muted the labels of a matrix's rows.
	Ink, Muted color.NRGBA
	// Behind, if set, is called just before a number is drawn, with the room that it takes.
	Behind func(notation.Number, draw.Rect)
}

// mathAxis is the height of a minus sign in ems, on which tall things are centred.
const mathAxis = 0.26

func (s Setter) scaled(factor float32) Setter {
	s.Size *= factor
	return s
}

// Set lays a node out on one line.
func (s Setter) Set(node notation.Node) Box {
	switch node := node.(type) {
	case notation.Word:
		if node == notation.Blank {
			return s.blank()
		}
		return s.text(draw.Roman, string(node))
	case notation.Mixed:
		return s.mixed(draw.Roman, node.Source)
	case notation.Letter:
		return s.letter(node)
	case notation.Operator:
		return space(0.24 * s.Size).then(s.text(draw.Roman, string(node))).then(space(0.24 * s.Size))
	case notation.Number:
		return s.number(node)
	case notation.Remark:
		return space(0.5 * s.Size).then(s.label("(" + string(node) + ")"))
	case notation.Percent:
		return s.text(draw.Roman, s.Style.Percent(node))
	case notation.Row:
		var row Box
		for _, part := range node {
			row = row.then(s.Set(part))
		}
		return row
	case notation.Group:
		return s.parenthesised(s.Set(notation.Row(node)))
	case notation.Script:
		return s.script(node)
	case notation.Fraction:
		return s.fraction(node)
	case notation.Root:
		return s.root(s.Set(node.Of))
	case notation.Matrix:
		return s.matrix(node)
	}
	return Box{}
}

func (s Setter) text(face draw.Face, text string) Box {
	font := draw.Font{Face: face, Size: s.Size}
	return Box{
		Width:   s.Canvas.Width(font, text),
		Ascent:  0.72 * s.Size,
		Descent: 0.22 * s.Size,
		draw:    func(at mgl32.Vec2) { s.Canvas.Text(font, at, s.Ink, text) },
	}
}

func (s Setter) number(number notation.Number) Box {
	text := s.text(draw.Roman, s.Style.Number(number))
	if s.Behind == nil {
		return text
	}
	box := text
	box.draw = func(at mgl32.Vec2) {
		area := draw.XYWH(at[0], at[1]-text.Ascent, text.Width, text.Height())
		s.Behind(number, area.Inset(-0.05*s.Size, -0.06*s.Size))
		text.Draw(at)
	}
	return box
}

// Note sets words that are not mathematics, smaller and in the muted colour.
func (s Setter) Note(words string) Box {
	s = s.scaled(0.78)
	s.Ink = s.Muted
	return s.text(draw.Sans, words)
}

// label sets a user's words as a note, on two lines if one would take the mathematics' room.
func (s Setter) label(words string) Box {
	font := draw.Font{Face: draw.Sans, Size: 0.663 * s.Size}
	s.Ink = s.Muted
	return s.Block(s.Canvas.Fit(font, words, mgl32.Vec2{17 * font.Size, 1.9 * font.Size}), draw.Left)
}

// letter leaves room for an italic's lean, of which f and W have most.
func (s Setter) letter(letter notation.Letter) Box {
	const combiningHat = "\u0302"
	if base, ok := strings.CutSuffix(string(letter), combiningHat); ok { // set alike on any letter, in any font
		box := s.letter(notation.Letter(base))
		hat := s.text(draw.Roman, "ˆ")
		return box.with(hat, (box.Width-hat.Width)/2+0.05*s.Size, 0)
	}
	lean := float32(0.04)
	if letter == "f" || letter == "W" {
		lean = 0.14
	}
	return s.text(draw.Italic, string(letter)).then(space(lean * s.Size))
}

func (s Setter) script(node notation.Script) Box {
	base := s.Set(node.Base)
	small := s.scaled(0.7)
	box := base
	if node.Sup != nil {
		box = box.with(small.Set(node.Sup), base.Width, 0.3*s.Size-base.Ascent)
	}
	if node.Sub != nil {
		drop := float32(0.2)
		if node.Sup != nil {
			drop = 0.3
		}
		box = box.with(small.Set(node.Sub), base.Width, drop*s.Size)
	}
	return box.then(space(0.03 * s.Size))
}

// stroke is the thickness of a rule, in pixels.
func (s Setter) stroke() float32 { return max(1, 0.05*s.Size) }

func (s Setter) fraction(node notation.Fraction) Box {
	over, under := s.Set(node.Over), s.Set(node.Under)
	width := max(over.Width, under.Width) + 0.3*s.Size
	gap := 0.1 * s.Size
	middle := -mathAxis * s.Size
	return space(width).
		with(s.rule(width-0.1*s.Size), 0.05*s.Size, middle).
		with(over, (width-over.Width)/2, middle-gap-over.Descent).
		with(under, (width-under.Width)/2, middle+gap+under.Ascent)
}

func (s Setter) root(inner Box) Box {
	width := 0.62 * s.Size
	top := inner.Ascent + 0.12*s.Size
	sign := Box{Width: width, Ascent: top, Descent: inner.Descent, draw: func(at mgl32.Vec2) {
		point := func(x, y float32) mgl32.Vec2 { return at.Add(mgl32.Vec2{x, y}) }
		hook := inner.Descent - 0.48*s.Size
		s.Canvas.Line(s.Ink, s.stroke(),
			point(0.08*width, hook+0.08*s.Size),
			point(0.26*width, hook),
			point(0.52*width, inner.Descent-0.08*s.Size),
			point(0.92*width, -top),
			point(width+inner.Width+0.05*s.Size, -top))
	}}
	return sign.then(inner).then(space(0.1 * s.Size))
}

func (s Setter) parenthesised(inner Box) Box {
	if inner.Height() < 1.45*s.Size {
		return s.text(draw.Roman, "(").then(inner).then(s.text(draw.Roman, ")"))
	}
	return s.tallParenthesis(inner, -1).then(inner).then(s.tallParenthesis(inner, 1))
}

// tallParenthesis is as tall as inner, and bulges to the left if side is -1, or to the right if it is 1.
func (s Setter) tallParenthesis(inner Box, side float32) Box {
	const segments = 16
	width := 0.42 * s.Size
	return Box{Width: width, Ascent: inner.Ascent, Descent: inner.Descent, draw: func(at mgl32.Vec2) {
		var points []mgl32.Vec2
		for i := range segments + 1 {
			share := float32(i) / segments
			bulge := float32(math.Sin(math.Pi*float64(share))) - 0.5
			offset := mgl32.Vec2{width/2 + side*bulge*width/2, share*inner.Height() - inner.Ascent}
			points = append(points, at.Add(offset))
		}
		s.Canvas.Line(s.Ink, s.stroke(), points...)
	}}
}
