package typeset

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// inline sets a formula within a line of words, as TeX's text style does. Its boxes fit their ink, so that scripts
// and fractions take little more height than the line.
type inline struct {
	Setter
	// words is the face around the formula, and enlarged is the formula's size over theirs.
	words    draw.Face
	enlarged float32
	// level counts the scripts and fractions that the node is within.
	level int
}

func newInline(s Setter, words draw.Face) inline {
	enlarged := draw.Font{Face: words, Size: 1}.CapHeight() / draw.Font{Face: draw.Roman, Size: 1}.CapHeight()
	return inline{Setter: s.scaled(enlarged), words: words, enlarged: enlarged}
}

// smaller is the style of a script or of a fraction's parts. There are two such sizes.
func (s inline) smaller() inline {
	s.Size *= [...]float32{0.72, 0.78, 1}[min(s.level, 2)]
	s.level++
	return s
}

func (s inline) set(node notation.Node) Box {
	switch node := node.(type) {
	case notation.Word:
		return s.inked(draw.Roman, string(node))
	case notation.Letter:
		return s.italic(node)
	case notation.Prose:
		s.Size /= s.enlarged
		return s.inked(s.words, string(node))
	case notation.Operator:
		if s.level > 0 {
			return s.inked(draw.Roman, string(node))
		}
		return s.Set(node)
	case notation.Space:
		return space(float32(node) * s.Size)
	case notation.Row:
		return s.row(node)
	case notation.Script:
		return s.scripted(node)
	case notation.Fraction:
		return s.stacked(node)
	case notation.Root:
		inner := s.set(node.Of)
		inner.Ascent = max(inner.Ascent, 0.58*s.Size)
		inner.Descent = max(inner.Descent, 0.2*s.Size)
		return s.root(inner)
	case notation.Accent:
		return s.accented(node)
	case notation.Fenced:
		inner := s.set(node.Inner)
		return s.fence(node.Open, inner).then(inner).then(s.fence(node.Close, inner))
	}
	return Box{}
}

// row keeps its own pen, which a negative space moves back.
func (s inline) row(nodes notation.Row) (row Box) {
	var pen float32
	for _, node := range nodes {
		box := s.set(node)
		row = row.with(box, pen, 0)
		pen = max(pen+box.Width, 0)
	}
	return row
}

func (s inline) ink(face draw.Face, text string) draw.Rect {
	return s.Canvas.Ink(draw.Font{Face: face, Size: s.Size}, text)
}

func (s inline) inked(face draw.Face, text string) Box {
	box, ink := s.text(face, text), s.ink(face, text)
	box.Ascent, box.Descent = max(-ink.Min[1], 0), max(ink.Max[1], 0)
	return box
}

// italic has room for all of a letter's lean.
func (s inline) italic(letter notation.Letter) Box {
	tail := max(-s.ink(draw.Italic, string(letter)).Min[0], 0)
	return space(tail).then(s.inked(draw.Italic, string(letter))).then(space(s.lean(letter) + 0.025*s.Size))
}

// lean is how far a letter reaches past its width, which is room that a subscript may use.
func (s inline) lean(node notation.Node) float32 {
	letter, isLetter := node.(notation.Letter)
	if !isLetter {
		return 0
	}
	return max(s.ink(draw.Italic, string(letter)).Max[0]-s.text(draw.Italic, string(letter)).Width, 0)
}

// scripted follows rule 18 of The TeXbook's appendix G.
func (s inline) scripted(node notation.Script) Box {
	base := s.set(node.Base)
	sub, sup := s.smaller().set(node.Sub), s.smaller().set(node.Sup)
	rise := max(0.37*s.Size, base.Ascent-0.36*s.Size, sup.Descent+0.11*s.Size)
	drop := max(0.17*s.Size, base.Descent-0.03*s.Size, sub.Ascent-0.36*s.Size)
	if node.Sub != nil && node.Sup != nil {
		drop = max(drop, 0.25*s.Size, sub.Ascent+sup.Descent+0.14*s.Size-rise)
	}
	box := base
	if node.Sub != nil {
		box = box.with(sub, base.Width-s.lean(node.Base)-0.015*s.Size, drop)
	}
	if node.Sup != nil {
		box = box.with(sup, base.Width, -rise)
	}
	return box.then(space(0.04 * s.Size))
}

func (s inline) stacked(node notation.Fraction) Box {
	over, under := s.smaller().set(node.Over), s.smaller().set(node.Under)
	width := max(over.Width, under.Width) + 0.06*s.Size
	axis, gap, margin := mathAxis*s.Size, 0.11*s.Size, space(0.1*s.Size)
	fraction := Box{}.
		with(over, (width-over.Width)/2, -max(0.4*s.Size, axis+gap+over.Descent)).
		with(s.rule(width), 0, -axis).
		with(under, (width-under.Width)/2, max(0.35*s.Size, under.Ascent+gap-axis))
	return margin.then(fraction).then(margin)
}

func (s inline) accented(node notation.Accent) Box {
	base := s.set(node.Base)
	bottom := -base.Ascent - 0.07*s.Size
	if node.Mark == notation.Overline {
		return base.with(s.rule(base.Width), 0, bottom-0.05*s.Size)
	}
	middle := base.Width / 2
	if _, leans := node.Base.(notation.Letter); leans {
		middle += 0.06 * s.Size
	}
	if node.Mark == notation.Arrow {
		s.Size *= 0.5
	}
	sign := spacingForm(node.Mark)
	ink := s.ink(draw.Roman, sign)
	mark := s.inked(draw.Roman, sign)
	mark.Width = 0
	return base.with(mark, middle-ink.Centre()[0], bottom-ink.Max[1])
}

// spacingForm returns the character that looks like an accent's mark, and stands alone.
func spacingForm(mark rune) string {
	return map[rune]string{
		notation.Hat: "ˆ", notation.Tilde: "˜", notation.Bar: "¯", notation.OneDot: "˙", notation.TwoDots: "¨",
		notation.Arrow: "→",
	}[mark]
}

// fence enlarges a bracket about the axis until it nearly covers a box.
func (s inline) fence(bracket notation.Word, inner Box) Box {
	if bracket == "" {
		return Box{}
	}
	axis := mathAxis * s.Size
	needed := 1.8 * max(inner.Ascent-axis, inner.Descent+axis)
	if height := s.ink(draw.Roman, string(bracket)).H(); needed > height && height > 0 {
		s.Size *= needed / height
	}
	return Box{}.with(s.inked(draw.Roman, string(bracket)), 0, mathAxis*s.Size-axis)
}

// rule is a level line, centred on the baseline.
func (s Setter) rule(width float32) Box {
	return Box{Width: width, draw: func(at mgl32.Vec2) {
		s.Canvas.Fill(draw.XYWH(at[0], at[1]-s.stroke()/2, width, s.stroke()).Snapped(), s.Ink, 0)
	}}
}
