//go:build !js

package vector

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

func (c *pdfContent) text(op draw.Text) {
	c.setFill(op.Paint)
	c.do("", "BT")
	size := op.Line.Font.Size
	for i, run := range clusters(op.Line) {
		style := op.Line.Runs[i]
		t := typesetter{content: c, font: c.fonts.of(style.Typeface), origin: op.At, size: size, scale: style.Scale}
		c.do(c.use("Font", t.font.ref)+" "+ratios(size*style.Scale), "Tf")
		for _, cluster := range run {
			t.add(cluster)
		}
		t.flush()
	}
	c.do("", "ET")
}

// typesetter shows the glyphs of a run, in one string for as long as each starts where the last one ended.
type typesetter struct {
	content     *pdfContent
	font        *pdfFont
	origin      mgl32.Vec2
	size, scale float32

	// codes are yet to be shown, and pen is where they end, in the units of [draw.Glyph].
	codes []byte
	pen   mgl32.Vec2
}

func (t *typesetter) add(c cluster) {
	if len(c.glyphs) == 1 {
		t.place(c.glyphs[0], c.text)
		return
	}
	// No one glyph stands for the text, so that is given for them all.
	t.flush()
	t.content.do("/Span<</ActualText"+textString(c.text).PDFString()+">>", "BDC")
	for _, glyph := range c.glyphs {
		t.place(glyph, "")
	}
	t.flush()
	t.content.do("", "EMC")
}

func (t *typesetter) place(glyph draw.Glyph, text string) {
	const tolerance = 1e-3 // ems
	if len(t.codes) == 0 || glyph.At.Sub(t.pen).Len() > tolerance {
		t.flush()
		t.pen = glyph.At
		at := t.origin.Add(glyph.At.Mul(t.size))
		t.content.do("1 0 0 -1 "+lengths(at[:]...), "Tm")
	}
	t.codes = fmt.Appendf(t.codes, "%04x", t.font.code(glyph.ID, text))
	t.pen[0] += t.font.typeface.Advance(glyph.ID) * t.scale
}

func (t *typesetter) flush() {
	if len(t.codes) > 0 {
		t.content.do("<"+string(t.codes)+">", "Tj")
		t.codes = t.codes[:0]
	}
}
