//go:build !js

package handout

import (
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/export/vector"
	"errorscape/internal/parallel"
)

// PDF typesets the handout on pages. Each cycle after the first starts a new one.
func (h Handout) PDF(w io.Writer) error {
	limits := pageLimits()
	if err := h.checkGivens(limits); err != nil {
		return err
	}
	front := h.frontMatter(limits)
	document := vector.NewPDF(vector.Info{Title: front.runningTitle()})
	number := 0
	cycles := make([][]draw.List, 8*parallel.All())
	for first := 0; first < len(h.Sheets); first += len(cycles) {
		cycles = cycles[:min(len(cycles), len(h.Sheets)-first)]
		parallel.Each(len(cycles), func(i int) { cycles[i] = h.pagesOf(first+i, front) })
		for _, pages := range cycles {
			for _, list := range pages {
				number++
				list = append(list, h.footer(front, number)...)
				document.Add(vector.Page{Size: h.Paper.size(), DPI: dpi, List: list})
			}
		}
	}
	return document.Write(w)
}

// pagesOf sets one of the handout's cycles. The first follows the front matter.
func (h Handout) pagesOf(cycle int, front frontMatter) []draw.List {
	g := newGalley(h)
	if cycle == 0 {
		g.begin(front)
	}
	h.writeCycle(g, h.Sheets[cycle], pageLimits())
	return paginate(g.canvas, g.blocks, h.Paper.column())
}

func (h Handout) footer(front frontMatter, number int) draw.List {
	canvas, column, ink := draw.NewCanvas(h.Fonts), h.Paper.column(), theme.New(false).Muted
	font := draw.Font{Face: draw.Sans, Size: 7.5 * point}
	y := column.Max[1] + 26*point
	room := 0.9 * column.W()
	front.title = canvas.Shorten(font, front.title, max(room-canvas.Width(font, " · "+front.edition), room/2))
	canvas.Label(font, mgl32.Vec2{column.Min[0], y}, draw.Left, ink, canvas.Shorten(font, front.runningTitle(), room))
	canvas.Label(font, mgl32.Vec2{column.Max[0], y}, draw.Right, ink, strconv.Itoa(number))
	return canvas.List()
}
