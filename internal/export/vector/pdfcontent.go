//go:build !js

package vector

import (
	"bytes"
	"image/color"
	"strconv"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"errorscape/internal/draw"
)

// pdfContent is the [device] of a PDF's page. Its lengths are the list's pixels, with y running down.
type pdfContent struct {
	file      *pdfFile
	fonts     *pdfFonts
	operators bytes.Buffer
	resources types.Dict
	state     graphicsState
}

// graphicsState has the operands last given to each operator that sets a part of it.
type graphicsState struct {
	fill, stroke, width, join, cap, dashes string
	alpha                                  uint8
}

func newPDFContent(file *pdfFile, fonts *pdfFonts) *pdfContent {
	return &pdfContent{file: file, fonts: fonts, resources: types.Dict{}, state: graphicsState{alpha: opaque}}
}

func pdfPath(shape draw.Shape) string {
	return pathSyntax{move: " m\n", line: " l\n", curve: " c\n", closing: "h\n", postfix: true}.trace(shape)
}

// do writes an operator after its operands.
func (c *pdfContent) do(operands, operator string) {
	c.operators.WriteString(operands)
	c.operators.WriteString(" " + operator + "\n")
}

// set writes an operator if that changes the state.
func (c *pdfContent) set(current *string, operands, operator string) {
	if *current != operands {
		*current = operands
		c.do(operands, operator)
	}
}

// saved puts the state back after paint.
func (c *pdfContent) saved(paint func()) {
	outer := c.state
	c.do("", "q")
	paint()
	c.do("", "Q")
	c.state = outer
}

// use lists an object among the page's resources of some kind, and returns its name.
func (c *pdfContent) use(kind string, ref types.IndirectRef) string {
	if c.resources[kind] == nil {
		c.resources[kind] = types.Dict{}
	}
	name := "R" + strconv.Itoa(int(ref.ObjectNumber))
	c.resources.DictEntry(kind)[name] = ref
	return "/" + name
}

func (c *pdfContent) setAlpha(alpha uint8) {
	if alpha != c.state.alpha {
		c.state.alpha = alpha
		value := types.Float(share(alpha))
		c.do(c.use("ExtGState", c.file.add(types.Dict{"ca": value, "CA": value}, nil)), "gs")
	}
}

func rgb(paint color.NRGBA) []float64 {
	return []float64{share(paint.R), share(paint.G), share(paint.B)}
}

func (c *pdfContent) setFill(paint color.NRGBA) {
	c.setAlpha(paint.A)
	c.set(&c.state.fill, ratios(rgb(paint)...), "rg")
}

func (c *pdfContent) fill(op draw.Fill) {
	if path := pdfPath(op.Shape); path != "" {
		c.setFill(op.Paint)
		c.do(path, "f*")
	}
}

func (c *pdfContent) stroke(op draw.Stroke) {
	path := pdfPath(op.Shape)
	if path == "" {
		return
	}
	style := func(round bool) string {
		if round {
			return "1"
		}
		return "0"
	}
	dashes := "[] 0"
	if op.Dashed() {
		dashes = "[" + lengths(op.Dashes...) + "] " + lengths(op.Phase())
	}
	c.setAlpha(op.Paint.A)
	c.set(&c.state.stroke, ratios(rgb(op.Paint)...), "RG")
	c.set(&c.state.width, lengths(op.Width), "w")
	c.set(&c.state.join, style(op.RoundJoins), "j")
	c.set(&c.state.cap, style(op.RoundCaps), "J")
	c.set(&c.state.dashes, dashes, "d")
	c.do(path, "S")
}

func (c *pdfContent) clip(r draw.Rect, paint func()) { c.inside(draw.RoundedRect{Rect: r}, paint) }

func (c *pdfContent) inside(shape draw.Shape, paint func()) {
	if path := pdfPath(shape); path != "" {
		c.saved(func() {
			c.do(path, "W n")
			paint()
		})
	}
}

func (c *pdfContent) transform(m draw.Motion, paint func()) {
	c.saved(func() {
		c.do(matrix(m), "cm")
		paint()
	})
}
