package handout

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
)

// galley is the format that sets a handout as one long column of blocks.
type galley struct {
	handout Handout
	canvas  *draw.Canvas
	colours theme.Theme
	width   float32
	blocks  []block
	// next is the bond of the block that comes next.
	next bond
}

const (
	bodySize = 10.5 * point
	// stepIndent sets a step off from its number.
	stepIndent = 20 * point
	// handwriting is the height of a line of it.
	handwriting = 20 * point
)

func newGalley(h Handout) *galley {
	return &galley{handout: h, canvas: draw.NewCanvas(h.Fonts), colours: theme.New(false), width: h.Paper.column().W()}
}

func (g *galley) add(above, height float32, paint func(corner mgl32.Vec2)) {
	g.blocks = append(g.blocks, block{above: above, height: height, bond: g.next, draw: paint})
}

// startPart allows a page to end here, unless a heading has just been set.
func (g *galley) startPart() {
	if g.next != firm {
		g.next = loose
	}
}

// paragraph keeps its lines together, and with what follows.
func (g *galley) paragraph(above, indent float32, font draw.Font, ink color.NRGBA, words string) {
	lines := g.canvas.Wrap(font, words, g.width-indent)
	height := float32(len(lines)) * font.Leading()
	g.add(above, height, func(corner mgl32.Vec2) {
		area := draw.XYWH(corner[0]+indent, corner[1], g.width-indent, height)
		g.canvas.Paragraph(font, &area, ink, lines)
	})
	g.next = firm
}

func (g *galley) rule(from mgl32.Vec2, length float32, ink color.NRGBA) {
	g.canvas.Fill(draw.XYWH(from[0], from[1], length, 0.5*point), ink, 0)
}

func (g *galley) begin(front frontMatter) {
	title := g.handout.Lesson.Scene.Title
	titleFont := typeset.WithMaths(g.canvas.Fonts, draw.Font{Face: draw.Bold, Size: 17 * point}, title)
	g.paragraph(0, 0, titleFont, g.colours.Ink, title)
	if front.edition != "" {
		g.paragraph(2*point, 0, draw.Font{Face: draw.Sans, Size: 11 * point}, g.colours.Muted, front.edition)
	}
	body := draw.Font{Face: draw.Roman, Size: bodySize}
	if front.asksName {
		g.add(6*point, handwriting, func(corner mgl32.Vec2) {
			baseline := corner.Add(mgl32.Vec2{0, handwriting})
			g.canvas.Text(body, baseline, g.colours.Ink, "Name")
			g.rule(baseline.Add(mgl32.Vec2{32 * point, 2 * point}), 0.6*g.width, g.colours.Muted)
		})
	}
	g.paragraph(12*point, 0, body, g.colours.Ink, front.introduction)
	g.diagram(front.layers)
	g.next = loose
}

func (g *galley) diagram(words string) {
	diagram := g.handout.diagram()
	g.add(6*point, float32(diagram.Size.Y), func(corner mgl32.Vec2) {
		corner[0] += (g.width - float32(diagram.Size.X)) / 2
		g.canvas.Turned(corner, mgl32.Vec2{1, 0}, func() { g.canvas.Append(diagram.List) })
	})
	font := draw.Font{Face: draw.Roman, Size: 9.5 * point}
	caption := g.canvas.Fit(font, words, mgl32.Vec2{g.width, 4 * font.Pitch()})
	height := caption.Size()[1]
	g.add(2*point, height, func(corner mgl32.Vec2) {
		g.canvas.DrawBlock(caption, corner.Add(mgl32.Vec2{g.width / 2, height / 2}), draw.Centre, g.colours.Muted)
	})
}

func (g *galley) heading(level int, words string) {
	g.startPart()
	if level == 1 && len(g.handout.Sheets) > 1 { // a cycle's, over those of its phases
		g.paragraph(18*point, 0, draw.Font{Face: draw.Bold, Size: 14 * point}, g.colours.Ink, words)
		return
	}
	g.paragraph(16*point, 0, draw.Font{Face: draw.Bold, Size: 11.5 * point}, g.colours.Accent, words)
	g.add(2*point, 0, func(corner mgl32.Vec2) { g.rule(corner, g.width, g.colours.Faint) })
}

func (g *galley) step(number int, title, caption string) {
	font := draw.Font{Face: draw.Bold, Size: 9 * point}
	label := fmt.Sprintf("%d.", number)
	var above float32 = 13 * point
	if g.next == firm {
		above = 8 * point
	}
	g.startPart()
	g.add(above, 0, func(corner mgl32.Vec2) {
		corner[0] += min(0, stepIndent-3*point-g.canvas.Width(font, label)) // a long number hangs in the margin
		g.canvas.Label(font, corner.Add(mgl32.Vec2{0, font.Leading() / 2}), draw.Left, g.colours.Ink, label)
	})
	g.next = firm
	g.paragraph(0, stepIndent, font, g.colours.Ink, title)
	g.paragraph(point, stepIndent, draw.Font{Face: draw.Roman, Size: bodySize}, g.colours.Ink, caption)
}

// room stays with the blanks that follow it.
func (g *galley) room(lines int) {
	g.add(0, float32(lines)*handwriting, func(mgl32.Vec2) {})
	g.next = firm
}

func (*galley) end() {}
