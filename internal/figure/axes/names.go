package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

const (
	nameSize = 23
	// longNameSize is for a name that runs along its axis or its colour bar, on up to longNameLines.
	longNameSize  = 20
	longNameLines = 3
	// longestLevel is the width in ems up to which a name is set like a symbol.
	longestLevel, longestLevelOnPage = 6, 2.2
)

// Names has those of x, y and the height.
type Names [3]Name

// Name is what an axis is called: a symbol, or words of any length. Its sizes are in its pen's units.
type Name struct {
	pen  pen.Pen
	node notation.Node
	// remark, if not empty, follows the name on its axis.
	remark        string
	isWords, long bool
}

// NewNames measures a plot's names.
func NewNames(p pen.Pen, plot *content.Plot) (names Names) {
	for axis, node := range plot.AxisNames {
		n := Name{pen: p, node: node}
		n.remark, _ = plot.Land.ExplainedVariance(axis)
		n.isWords = notation.IsWords(node)
		if words, plain := node.(notation.Word); plain && n.remark != "" && p.OnPage() { // so that both may be turned
			n.node, n.remark = words+notation.Word(" ("+n.remark+")"), ""
		}
		longest := p.Either(longestLevel, longestLevelOnPage) * p.Font(draw.Roman, nameSize).Size
		n.long = n.isWords && n.Whole(nameSize).Width > longest
		names[axis] = n
	}
	return names
}

// WithUnit returns the same names at another scale.
func (names Names) WithUnit(unit float32) Names {
	for axis := range names {
		names[axis].pen.Unit = unit
	}
	return names
}

// IsLong reports whether the name is words too long to be set like a symbol.
func (n Name) IsLong() bool { return n.long }

// Whole sets the name on one line.
func (n Name) Whole(size float32) typeset.Box { return n.pen.Setter(size).Set(n.node) }

// Fitted wraps and shrinks the name to some room in pixels.
func (n Name) Fitted(size float32, room mgl32.Vec2, align float32) typeset.Box {
	return n.pen.Setter(size).Name(n.node, room, align)
}

// along sets words to run along something of a length, and reports whether all of them are there.
func (n Name) along(length float32, lines int) (name typeset.Box, whole bool) {
	font, text := n.pen.Setter(longNameSize).Words(n.node)
	block := n.pen.Fit(font, text, mgl32.Vec2{length, float32(lines) * font.Pitch()})
	return n.pen.Setter(longNameSize).Block(block, draw.Centre), !block.Cut
}

// margin is how much more room than a symbol the name needs beside an edge of a length.
func (n Name) margin(length float32) float32 {
	if !n.long {
		return 0
	}
	name, _ := n.along(length, longNameLines)
	return name.Height() - 6*n.pen.Unit
}

// drawBeside puts the name by the middle of an edge, clear of ticks that reach so far from it. It stays level if it
// is short and has room, which a page has only for symbols.
// Otherwise words run along the edge, and are cut only if there is no place for them whole.
func (n Name) drawBeside(e edge, reach float32, placer *pen.Placer) {
	turns := n.pen.OnPage() && n.isWords && n.Whole(nameSize).Width > 1.4*n.pen.Font(draw.Roman, nameSize).Size
	drawn := !n.long && !turns && n.tryLevel(e, reach, placer)
	if drawn || !n.isWords {
		return
	}
	length := max(e.length(), 200*n.pen.Unit)
	for _, mayCut := range []bool{false, true} {
		for lines := longNameLines; lines > 0; lines-- {
			for _, share := range []float32{1, 0.75, 0.5, 1.5} {
				name, whole := n.along(share*length, lines)
				if (whole || mayCut) && n.tryAlong(name, e, reach, placer) {
					return
				}
			}
		}
	}
}

// tryLevel draws the name beside the edge, or else over its high end, and reports whether there was room.
func (n Name) tryLevel(e edge, reach float32, placer *pen.Placer) bool {
	u := n.pen.Unit
	name := n.Whole(nameSize)
	if n.remark != "" {
		name = n.pen.Setter(21).Set(notation.Row{n.node, notation.Word(" (" + n.remark + ")")})
	}
	places := []draw.Rect{draw.Beyond(e.middle().Add(e.outward.Mul(reach+9*u)), e.outward, name.Size())}
	if e.axis == 2 || !n.isWords { // words on the floor may yet be turned
		over := e.to.Add(e.outward.Mul(reach/2 + 5*u)).Sub(mgl32.Vec2{0, name.Height()/2 + 12*u})
		places = append(places, draw.Around(over, name.Size()))
	}
	for _, place := range places {
		if placer.Claim(place) {
			name.DrawFrom(place.Min)
			return true
		}
	}
	return false
}

// tryAlong draws a name along an edge, by its middle or else slid towards an end, and reports whether there was room.
func (n Name) tryAlong(name typeset.Box, e edge, reach float32, placer *pen.Placer) bool {
	span := e.to.Sub(e.from)
	direction := span.Normalize()
	upright := mgl32.Abs(direction[0]) < 0.35 // and so read upwards
	if upright && direction[1] > 0 || !upright && direction[0] < 0 {
		direction = direction.Mul(-1)
	}
	beside := e.middle().Add(e.outward.Mul(reach + 9*n.pen.Unit + name.Height()/2))
	for _, slide := range []float32{0, 0.2, -0.2, 0.4, -0.4} {
		centre := beside.Add(span.Mul(slide))
		if placer.ClaimTurned(centre, direction, name.Size()) {
			drawTurned(n.pen, name, centre, direction)
			return true
		}
	}
	return false
}

func drawTurned(p pen.Pen, name typeset.Box, centre, direction mgl32.Vec2) {
	p.Turned(centre, direction, func() { name.DrawFrom(name.Size().Mul(-0.5)) })
}
