package function

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
)

// The measures of the key, in units.
const (
	keySize = 15
	keyRow  = 21
	// mostKeyed is how many classes the key has room for.
	mostKeyed = 12
)

// keyLayout places the key beside the scores, or above them if the names of the classes need the room.
type keyLayout struct {
	// rows is the key's own, and above says that the scores follow those.
	rows   int
	above  bool
	height float32
}

// keyGutter is the least space between the key and the scores, in units.
const keyGutter = 16

func (s *Subject) arrangeKey(p pen.Pen, width float32) keyLayout {
	const mostBeside, fewestColumns = 3, 3
	u, scoreRows := p.Unit, s.scoreRows()
	l := keyLayout{rows: mostBeside}
	if s.hasOneInput() {
		l.rows = 2
	}
	if s.classifies() {
		entries := min(len(s.data.Classes), mostKeyed)
		entry := s.entryWidth(p)
		rowsIn := func(columns int) int { return (entries + columns - 1) / columns }
		l.rows = rowsIn(max(int((width-(s.scoresWidth()+keyGutter)*u)/entry), 1))
		l.rows = max(l.rows, min(entries, scoreRows, mostBeside))
		if l.rows > mostBeside {
			l.rows, l.above = rowsIn(max(int(width/entry), fewestColumns)), true
		}
	}
	l.height = float32(max(l.rows, scoreRows)) * keyRow * u
	if l.above {
		l.height = float32(l.rows+scoreRows) * keyRow * u
	}
	return l
}

// entryWidth is that of the widest class in the key.
func (s *Subject) entryWidth(p pen.Pen) float32 {
	return p.Widest(p.Font(draw.Sans, keySize), s.keyedClasses()) + (26+s.sampleWidth(p))*p.Unit
}

// drawKey says what the colours mean, and gives the scores.
func (s *Subject) drawKey(p pen.Pen, area draw.Rect, l keyLayout, e *evaluation) {
	var key draw.Rect
	if l.above {
		key = area.CutTop(float32(l.rows) * keyRow * p.Unit)
	} else {
		key = area.CutLeft(area.W() - (s.scoresWidth()+keyGutter)*p.Unit)
	}
	s.drawScores(p, area.CutRight(s.scoresWidth()*p.Unit), e)
	switch {
	case s.classifies():
		s.drawClassKey(p, key, l.rows)
	case s.hasOneInput():
		drawCurveKey(p, key)
	default:
		s.drawColourKey(p, key)
	}
}

func leftMiddle(r draw.Rect) mgl32.Vec2  { return mgl32.Vec2{r.Min[0], r.Centre()[1]} }
func rightMiddle(r draw.Rect) mgl32.Vec2 { return mgl32.Vec2{r.Max[0], r.Centre()[1]} }

// drawEntry writes a label, and returns the middle of the room before it.
func drawEntry(p pen.Pen, row draw.Rect, sign float32, label string) mgl32.Vec2 {
	font := p.Font(draw.Sans, keySize)
	before := row.CutLeft(sign * p.Unit)
	row.CutLeft(4 * p.Unit)
	p.Label(font, leftMiddle(row), draw.Left, p.Theme.Ink, p.Shorten(font, label, row.W()))
	return before.Centre()
}

// keyedClasses returns the names that the key lists.
func (s *Subject) keyedClasses() []string {
	if len(s.data.Classes) > mostKeyed {
		return s.data.Classes[:mostKeyed-1]
	}
	return s.data.Classes
}

func (s *Subject) drawClassKey(p pen.Pen, area draw.Rect, rows int) {
	names := s.keyedClasses()
	columns := (min(len(s.data.Classes), mostKeyed) + rows - 1) / rows
	width := area.W() / float32(columns)
	cell := func(i int) draw.Rect {
		x, y := float32(i%columns)*width, float32(i/columns)*keyRow*p.Unit
		return draw.XYWH(area.Min[0]+x, area.Min[1]+y, width-2*p.Unit, keyRow*p.Unit)
	}
	for class, name := range names {
		row := cell(class)
		s.drawSample(p, row.CutLeft(s.sampleWidth(p)*p.Unit), class)
		classMark(p, class).draw(p, drawEntry(p, row, 14, name), 5.4*p.Unit)
	}
	if left := len(s.data.Classes) - len(names); left > 0 {
		more := fmt.Sprintf("%d more", left)
		p.Label(p.Font(draw.Sans, keySize), leftMiddle(cell(len(names))), draw.Left, p.Theme.Muted, more)
	}
}

// sampleWidth is the room in a class's entry for its hatching or its dashes, where those take the place of its colour.
func (s *Subject) sampleWidth(p pen.Pen) float32 {
	if p.Theme.Patterned && (!s.hasOneInput() || s.hasCurvePerClass()) {
		return 36
	}
	return 0
}

func (s *Subject) drawSample(p pen.Pen, room draw.Rect, class int) {
	if room.W() == 0 {
		return
	}
	room.CutRight(5 * p.Unit)
	if s.hasCurvePerClass() {
		p.Trace(p.Theme.ClassLine(class), 2*p.Unit, 0, leftMiddle(room), rightMiddle(room))
		return
	}
	p.Hatch(room.Inset(0, 1.5*p.Unit).Snapped(), p.Theme.ClassFill(class, 1))
}

func drawCurveKey(p pen.Pen, area draw.Rect) {
	u := p.Unit
	at := drawEntry(p, area.CutTop(keyRow*u), 20, "The network’s output")
	p.Line(p.Theme.Class(0), 3*u, at.Sub(mgl32.Vec2{9 * u, 0}), at.Add(mgl32.Vec2{9 * u, 0}))
	at = drawEntry(p, area.CutTop(keyRow*u), 20, "A target, and its error")
	p.Line(p.Theme.Class(1), 2*u, at.Sub(mgl32.Vec2{0, 3 * u}), at.Add(mgl32.Vec2{0, 8 * u}))
	p.Disc(at.Sub(mgl32.Vec2{0, 3 * u}), 3.6*u, p.Theme.Ink)
}

func (s *Subject) drawColourKey(p pen.Pen, area draw.Rect) {
	u := p.Unit
	font := p.Font(draw.Sans, keySize)
	name := p.Shorten(font, s.targetName(), area.W())
	p.Label(font, leftMiddle(area.CutTop(keyRow*u)), draw.Left, p.Theme.Ink, name)
	bar := draw.XYWH(area.Min[0], area.Min[1]+3*u, min(area.W(), 240*u), 11*u).Snapped()
	along := func(level float32) mgl32.Vec2 { return mgl32.Vec2{bar.Min[0] + level*bar.W(), bar.Min[1]} }
	drawScale(p, bar, p.Theme.Output)
	drawFrame(p, bar, p.Theme.Axis)
	font = p.Font(draw.Sans, tickSize)
	placer := pen.Placer{Bounds: bar.Inset(-16*u, -30*u), Gap: 4 * u}
	for _, tick := range s.output.Ticks() {
		text := axes.TickText(s.output, tick)
		foot := along(float32(s.output.Fraction(tick))).Add(mgl32.Vec2{0, bar.H()})
		at := foot.Add(mgl32.Vec2{0, 13 * u})
		if placer.Claim(draw.Around(at, mgl32.Vec2{p.Width(font, text), font.CapHeight()})) {
			p.Line(p.Theme.Axis, u, foot, foot.Add(mgl32.Vec2{0, 3 * u}))
			p.Label(font, at, draw.Centre, p.Theme.Muted, text)
		}
	}
}
