package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
)

const (
	axisNameSize = 23
	// longNameSize is for a name that runs along its axis or its colour bar, on up to longNameLines.
	longNameSize  = 20
	longNameLines = 3
	// longestLevel is the ems up to which a name is set like a symbol.
	longestLevel = 6
)

// axisName sets a name whole, on one line.
func (p *Painter) axisName(axis int, size float32) typeset.Box {
	return p.setter(size).Set(p.names[axis])
}

// fittedName sets a name in some room. The size of its type is in pixels.
func (p *Painter) fittedName(axis int, size float32, room mgl32.Vec2, align float32) typeset.Box {
	return p.setter(size/p.layout.Unit).Name(p.names[axis], room, align)
}

// isLong reports whether a name is words too long to be set like a symbol.
func (p *Painter) isLong(axis int) bool {
	_, isWords := p.names[axis].(notation.Word)
	return isWords && p.axisName(axis, axisNameSize).Width > longestLevel*axisNameSize*p.layout.Unit
}

// longName sets a name that is words to run along something of a length, and reports whether all of it is there.
func (p *Painter) longName(axis int, length float32, lines int) (name typeset.Box, whole bool) {
	font := p.font(canvas.Roman, longNameSize)
	block := p.Canvas.Fit(font, plain(p.names[axis]), mgl32.Vec2{length, float32(lines) * font.Pitch()})
	return p.setter(longNameSize).Block(block, canvas.Centre), !block.Cut
}

// nameMargin is how much more room than a symbol's an axis's name needs beside a plot of a size.
func (p *Painter) nameMargin(axis int, plot float32) float32 {
	if !p.isLong(axis) {
		return 0
	}
	length := []float32{0.6, 0.6, 0.4}[axis] * plot
	name, _ := p.longName(axis, length, longNameLines)
	return name.Height() - 6*p.layout.Unit
}

// drawAxisName puts a name beside the middle of an edge, clear of ticks that reach so far from it. It stays level if
// it is short and has room. Otherwise words run along the edge, and are cut only if there is no place for them whole.
func (p *Painter) drawAxisName(axis int, e edge, reach float32, room *labeller) {
	_, isWords := p.names[axis].(notation.Word)
	if !p.isLong(axis) && p.drawLevelName(axis, e, reach, room) || !isWords {
		return
	}
	length := max(e.to.Sub(e.from).Len(), 200*p.layout.Unit)
	for _, mayCut := range []bool{false, true} {
		for lines := longNameLines; lines > 0; lines-- {
			for _, share := range []float32{1, 0.75, 0.5, 1.5} {
				name, whole := p.longName(axis, share*length, lines)
				if (whole || mayCut) && p.drawAlong(name, e, reach, room) {
					return
				}
			}
		}
	}
}

// drawAlong reports whether a name found room along an edge: by its middle, or else slid towards an end.
func (p *Painter) drawAlong(name typeset.Box, e edge, reach float32, room *labeller) bool {
	span := e.to.Sub(e.from)
	direction := span.Normalize()
	upright := mgl32.Abs(direction[0]) < 0.35 // and so read upwards
	if upright && direction[1] > 0 || !upright && direction[0] < 0 {
		direction = direction.Mul(-1)
	}
	beside := e.middle().Add(e.outward.Mul(reach + 9*p.layout.Unit + name.Height()/2))
	for _, slide := range []float32{0, 0.2, -0.2, 0.4, -0.4} {
		centre := beside.Add(span.Mul(slide))
		if room.claimTurned(centre, direction, name.Size()) {
			p.drawTurned(name, centre, direction)
			return true
		}
	}
	return false
}

// drawLevelName reports whether there was room: beside the edge, or else over its high end.
func (p *Painter) drawLevelName(axis int, e edge, reach float32, room *labeller) bool {
	u, name := p.layout.Unit, p.axisName(axis, axisNameSize)
	share, found := explained(p.view.Landscape, axis)
	if found {
		name = p.setter(21).Set(notation.Row{p.names[axis], notation.Word(" (" + share + ")")})
	}
	beside, _ := beyond(e.middle().Add(e.outward.Mul(reach+9*u)), e.outward, name.Size())
	places := []canvas.Rect{beside}
	_, isWords := p.names[axis].(notation.Word)
	if axis == 2 || !isWords { // words may yet be turned
		over := e.to.Add(e.outward.Mul(reach/2 + 5*u)).Sub(mgl32.Vec2{0, name.Height()/2 + 12*u})
		places = append(places, canvas.Around(over, name.Size()))
	}
	for _, place := range places {
		if room.claim(place) {
			name.DrawFrom(place.Min)
			return true
		}
	}
	return false
}

func (p *Painter) drawTurned(name typeset.Box, centre, direction mgl32.Vec2) {
	p.Canvas.Turned(centre, direction, func(origin mgl32.Vec2) { name.DrawFrom(origin.Sub(name.Size().Mul(0.5))) })
}

// claimTurned is [labeller.claim] for a rectangle whose width lies along a direction. It takes it in small squares.
func (l *labeller) claimTurned(centre, direction, size mgl32.Vec2) bool {
	side := 2.5 * l.gap
	columns, rows := int(size[0]/side)+1, int(size[1]/side)+1
	normal, square := mgl32.Vec2{-direction[1], direction[0]}, mgl32.Vec2{side, side}
	var squares []canvas.Rect
	for i := range columns * rows {
		along := (float32(i%columns) - float32(columns-1)/2) * side
		aside := (float32(i/columns) - float32(rows-1)/2) * size[1] / float32(rows)
		r := canvas.Around(centre.Add(direction.Mul(along)).Add(normal.Mul(aside)), square)
		if !l.isFree(r) {
			return false
		}
		squares = append(squares, r)
	}
	l.taken = append(l.taken, squares...)
	return true
}

// barNameWidth is the room that a long name takes beside a colour bar of a length. A short one stands at the bar's end.
func (p *Painter) barNameWidth(length float32) float32 {
	if !p.isLong(2) {
		return 0
	}
	name, _ := p.longName(2, length, longNameLines)
	return name.Height() + 8*p.layout.Unit
}

// drawBarName takes the name's room off the colour bar's, and draws it there.
func (p *Painter) drawBarName(area *canvas.Rect, upright bool) {
	u, length := p.layout.Unit, max(area.W(), area.H())
	if !p.isLong(2) {
		p.drawShortBarName(area, upright)
		return
	}
	name, _ := p.longName(2, length, longNameLines)
	if p.finalWidth() > 0 {
		p.Canvas.Text(p.font(canvas.Sans, tickSize), area.Min.Sub(mgl32.Vec2{0, 4 * u}), p.theme.Ink, final)
	}
	if upright {
		p.drawTurned(name, area.CutRight(name.Height()).Centre(), mgl32.Vec2{0, -1})
		area.CutTop(8 * u)
		return
	}
	strip := area.CutTop(p.barNameWidth(length))
	name.DrawFrom(mgl32.Vec2{strip.Centre()[0] - name.Width/2, strip.Min[1]})
	area.CutLeft(16 * u)
}

func (p *Painter) drawShortBarName(area *canvas.Rect, upright bool) {
	u, name, font := p.layout.Unit, p.axisName(2, barName), p.font(canvas.Sans, tickSize)
	switch {
	case p.finalWidth() == 0:
	case upright:
		p.Canvas.Text(font, area.Min.Sub(mgl32.Vec2{0, 7 * u}), p.theme.Ink, final)
	default:
		p.Canvas.Text(font, area.CutLeft(p.finalWidth()+6*u).Min.Add(mgl32.Vec2{0, name.Ascent}), p.theme.Ink, final)
	}
	if upright {
		name.DrawFrom(area.CutTop(32 * u).Min)
	} else {
		name.DrawFrom(area.CutLeft(name.Width + 14*u).Min)
	}
}
