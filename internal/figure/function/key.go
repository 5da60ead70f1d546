package function

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// The measures of the key and the scores, in units.
const (
	keySize = 13
	keyRow  = 18
	// The table of scores has columns of these widths.
	setColumn, lossColumn, accuracyColumn = 70, 82, 66
	// mostKeyed is how many classes the key has room for.
	mostKeyed = 12
)

// keyRows returns how many the key and the scores take, side by side.
func (s *Subject) keyRows() int {
	if len(s.data.Classes) > 6 {
		return 4
	}
	if s.test.count > 0 || len(s.data.Classes) > 2 || !s.classifies() && !s.hasOneInput() {
		return 3
	}
	return 2
}

// drawKey says what the colours mean, beside the scores.
func (s *Subject) drawKey(p pen.Pen, area draw.Rect, e *evaluation) {
	width := float32(setColumn + lossColumn)
	if s.classifies() {
		width += accuracyColumn
	}
	s.drawScores(p, area.CutRight(width*p.Unit), e)
	area.CutRight(20 * p.Unit)
	switch {
	case s.classifies():
		s.drawClassKey(p, area)
	case s.hasOneInput():
		drawCurveKey(p, area)
	default:
		s.drawColourKey(p, area)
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

func (s *Subject) drawClassKey(p pen.Pen, area draw.Rect) {
	names, rows := s.keyedClasses(), s.keyRows()
	columns := (len(names) + rows - 1) / rows
	width := area.W() / float32(columns)
	cell := func(i int) draw.Rect {
		x, y := float32(i/rows)*width, float32(i%rows)*keyRow*p.Unit
		return draw.XYWH(area.Min[0]+x, area.Min[1]+y, width-2*p.Unit, keyRow*p.Unit)
	}
	for class, name := range names {
		classMark(p, class).draw(p, drawEntry(p, cell(class), 12, name), 4.6*p.Unit)
	}
	if left := len(s.data.Classes) - len(names); left > 0 {
		more := fmt.Sprintf("%d more", left)
		p.Label(p.Font(draw.Sans, keySize), leftMiddle(cell(len(names))), draw.Left, p.Theme.Muted, more)
	}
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
	for _, from := range []float32{0, 0.5} {
		p.Gradient(along(from), along(from+0.5), mgl32.Vec2{0, bar.H()}, p.Theme.Output(from), p.Theme.Output(from+0.5))
	}
	drawFrame(p, bar, p.Theme.Axis)
	font = p.Font(draw.Sans, tickSize)
	placer := pen.Placer{Bounds: bar.Inset(-16*u, -30*u), Gap: 4 * u}
	for _, tick := range s.output.Ticks() {
		text := axes.TickText(s.output, tick)
		foot := along(float32(s.output.Fraction(tick))).Add(mgl32.Vec2{0, bar.H()})
		at := foot.Add(mgl32.Vec2{0, 12 * u})
		if placer.Claim(draw.Around(at, mgl32.Vec2{p.Width(font, text), font.CapHeight()})) {
			p.Line(p.Theme.Axis, u, foot, foot.Add(mgl32.Vec2{0, 3 * u}))
			p.Label(font, at, draw.Centre, p.Theme.Muted, text)
		}
	}
}

// drawScores sets a table with a row for the training points, and one for any test points.
func (s *Subject) drawScores(p pen.Pen, area draw.Rect, e *evaluation) {
	u := p.Unit
	numbers := func(row *draw.Rect, font draw.Font, heading bool, loss, accuracy string) {
		ink := p.Theme.Ink
		if heading {
			ink = p.Theme.Muted
		}
		if s.classifies() {
			p.Label(font, rightMiddle(row.CutRight(accuracyColumn*u)), draw.Right, ink, accuracy)
		}
		p.Label(font, rightMiddle(row.CutRight(lossColumn*u)), draw.Right, ink, loss)
	}
	heading := area.CutTop(keyRow * u)
	p.Rule(heading.Min[0], heading.Max[1]-u, heading.W())
	numbers(&heading, p.Font(draw.Sans, smallSize), true, "Loss", "Accuracy")
	area.CutTop(2 * u)
	line := func(name string, of set, result score, hollow bool) {
		row, about := area.CutTop(keyRow*u), ""
		if of.estimated() {
			about = "≈"
		}
		numbers(&row, p.Font(draw.Bold, keySize), false, about+lossText(result.loss), about+accuracyText(result))
		row.Max[0] += 4 * u
		if s.test.count == 0 {
			drawEntry(p, row.Inset(-4*u, 0), 0, name)
			return
		}
		mark{paint: p.Theme.Muted, hollow: hollow}.draw(p, drawEntry(p, row, 10, name), 4*u)
	}
	line("Training", s.training, e.training, false)
	if s.test.count > 0 {
		line("Test", s.test, e.test, true)
	}
}

// lossText has four digits, with trailing zeros, so that a loss that changes stays in place.
func lossText(loss float64) string {
	loss = notation.Round(loss, 4)
	if !(loss >= 1e-3 && loss < 1e5) {
		return notation.Significant(loss, 3)
	}
	return notation.Fixed(loss, min(max(3-int(math.Floor(math.Log10(loss))), 0), 5))
}

// accuracyText says 100% only if no point is wrong.
func accuracyText(result score) string {
	switch {
	case math.IsNaN(result.loss):
		return "–"
	case result.accuracy > 1-1e-9:
		return "100%"
	}
	return notation.Fixed(min(100*result.accuracy, 99.9), 1) + "%"
}
