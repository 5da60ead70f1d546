package theme

import "image/color"

// Style is how one thing of a kind is told from the others: by its colour, or by its dashes and its symbol.
type Style struct {
	// Fill is the paint of its balls, dots and arrows, inside a dark edge.
	Fill color.NRGBA
	// Line is the paint of its lines, and Casing that which sets them off from their ground.
	Line, Casing color.NRGBA
	// Dashes has the lengths of a line's dashes and of its gaps in turn, in widths. Round caps reach into the gaps.
	Dashes []float32
	// Symbol marks its points. The zero value leaves them as dots of the fill.
	Symbol Symbol
}

// DashesFor returns the dashes in pixels, for a line of some width.
func (s Style) DashesFor(width float32) (dashes []float32) {
	for _, length := range s.Dashes {
		dashes = append(dashes, length*width)
	}
	return dashes
}

// Symbol is a small sign for a point.
type Symbol struct {
	Shape  Shape
	Hollow bool
}

// Shape is that of a symbol.
type Shape uint8

// The shapes of symbols.
const (
	NoShape Shape = iota
	Disc
	Square
	Triangle
	Diamond
	TriangleDown
	Cross
	Plus
	TriangleLeft
	TriangleRight
	Star
)

// dot is the length of a dash that is all cap.
const dot = 0.02

func coloured(c color.NRGBA) Style { return Style{Fill: c, Line: c, Casing: PathOutline()} }

func (t Theme) inked(fill color.NRGBA, dashes ...float32) Style {
	return Style{Fill: fill, Line: t.Ink, Casing: t.Background, Dashes: dashes}
}

// Path is the style of a path. Patterns have seven kinds of dashes and eight symbols, so 56 paths all differ.
func (t Theme) Path(index int) Style {
	if !t.Patterned {
		return coloured(Path(index))
	}
	dashes := [...][]float32{
		nil, {2.4, 2.3}, {dot, 2}, {4, 2.1, dot, 2.1}, {7.5, 2.6}, {3.4, 2, dot, 2, dot, 2}, {dot, 1.7, dot, 4},
	}
	symbols := [...]Symbol{
		{Disc, false}, {Square, true}, {Triangle, false}, {Diamond, true},
		{Square, false}, {TriangleDown, true}, {Cross, false}, {Triangle, true},
	}
	s := t.inked(Highlight(), dashes[index%len(dashes)]...)
	s.Symbol = symbols[index%len(symbols)]
	return s
}

// Series is the style of a chart's curve. Its dashes tell its data, and its colour or its symbol its axis.
func (t Theme) Series(variant int, secondAxis bool) Style {
	dashes := [...][]float32{nil, {2.6, 2.4}, {dot, 2}, {4, 2.1, dot, 2.1}, {7.5, 2.6}, {3.4, 2, dot, 2, dot, 2}}
	s := Style{Line: t.Accent, Casing: t.Background, Dashes: dashes[variant%len(dashes)]}
	if secondAxis {
		s.Line = t.Negative
	}
	if secondAxis && t.Patterned {
		s.Symbol = Symbol{Disc, true}
	}
	return s
}

// Plain is the style of what is drawn on a surface and is one of a kind, such as the gradient field.
func (t Theme) Plain() Style { return t.either(Highlight(), t.inked(Highlight())) }

// Penalty is the style of a penalty's contours, beside the [Theme.Plain] ones of the bare loss.
func (t Theme) Penalty() Style { return t.either(Penalty(), t.inked(t.Ink, 2, 2.6)) }

// Gradient is the style of the arrow that points straight downhill from a ball.
func (t Theme) Gradient() Style { return t.either(Gradient(), t.inked(Highlight())) }

// Momentum is the style of the arrow for what a step carries over.
func (t Theme) Momentum() Style { return t.either(Momentum(), t.inked(grey(0xa8))) }

// Step is the style of the arrow for a ball's next step.
func (t Theme) Step() Style { return t.either(Highlight(), t.inked(t.Ink)) }

// Adaptive is the style of the cross that shows each axis's own rate.
func (t Theme) Adaptive() Style {
	s := t.inked(Highlight())
	s.Symbol = Symbol{Plus, true}
	return t.either(Adaptive(), s)
}

// Signed is the style of a weight or a gradient, which tells its sign.
func (t Theme) Signed(value float64) Style {
	s := Style{Line: t.Axis}
	switch {
	case value > 0:
		s.Line = t.Accent
	case value < 0 && t.Patterned:
		s.Line, s.Dashes = t.Negative, []float32{1.4, 2.4}
	case value < 0:
		s.Line = t.Negative
	}
	return s
}

// Receded returns a style and a width for a line that is to stand back: paler by a share, or else thinner.
func (t Theme) Receded(s Style, share, width float32) (Style, float32) {
	if !t.Patterned {
		s.Line = Mix(s.Line, t.Panel, share)
		return s, width
	}
	const thinner = 0.55
	s.Line = Mix(s.Line, t.Panel, 0.3*share)
	s.Dashes = s.DashesFor(1 / thinner)
	return s, thinner * width
}

// TagGround is that of a few words on a surface, which are written in the line's colour of what they name.
func (t Theme) TagGround() color.NRGBA {
	if t.Patterned {
		return t.Background
	}
	return Fade(PathOutline(), 0.7)
}

func (t Theme) either(colour color.NRGBA, pattern Style) Style {
	if t.Patterned {
		return pattern
	}
	return coloured(colour)
}
