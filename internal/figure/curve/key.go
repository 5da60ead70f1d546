package curve

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/scene"
)

// The measures of a key, in units.
const (
	swatchLength = 30
	swatchGap    = 7
	entryGap     = 18
)

// key says which curve is which.
type key struct {
	rows [][]keyEntry
	// room is where the rows are centred. It has no height if there is one row, between the axes' names.
	room draw.Rect
}

type keyEntry struct {
	style theme.Style
	name  string
}

func (c *Chart) keyFont() draw.Font { return c.pen.Font(draw.Sans, c.pen.Either(wordSize, 14)) }

// placeKey puts the key between the names of the upright axes, with shorter entries if need be. Failing that, it
// takes rows off the foot of the chart's room.
func (c *Chart) placeKey(room *draw.Rect) {
	namedByAxes := len(c.Plot.Series) == 2 && c.hasRates() && c.Picture.Shows(scene.PartAxes)
	if len(c.Plot.Series) < 2 || namedByAxes || !c.Picture.Shows(scene.PartLegend) {
		return
	}
	height, _ := c.name(2)
	_, rateWidth := c.rateName()
	between := *room
	between.CutLeft(height.Width + entryGap*c.pen.Unit)
	between.CutRight(rateWidth + entryGap*c.pen.Unit)
	for _, entries := range [][]keyEntry{c.entryForEachSeries(), c.entryForEachData()} {
		if c.Picture.Shows(scene.PartAxes) && c.rowWidth(entries) <= between.W() && !hasUnnamed(entries) {
			c.key = key{rows: [][]keyEntry{entries}, room: between.CutTop(0)}
			return
		}
	}
	c.key.rows = c.wrapped(c.entryForEachSeries(), room.W())
	c.key.room = room.CutBottom(min(float32(len(c.key.rows))*c.keyFont().Pitch(), room.H()/2))
}

func hasUnnamed(entries []keyEntry) bool {
	return slices.ContainsFunc(entries, func(entry keyEntry) bool { return entry.name == "" })
}

func (c *Chart) entryForEachSeries() (entries []keyEntry) {
	for _, series := range c.Plot.Series {
		entries = append(entries, keyEntry{c.styleOf(series), series.Name})
	}
	return entries
}

// entryForEachData names only the kinds of dashes, since the axes' names tell the colours. One kind needs no entry.
func (c *Chart) entryForEachData() (entries []keyEntry) {
	for _, series := range c.Plot.Series {
		if series.Variant == len(entries) {
			style := c.pen.Theme.Series(series.Variant, false)
			style.Line = c.pen.Theme.Ink
			entries = append(entries, keyEntry{style, series.Data})
		}
	}
	if len(entries) == 1 {
		return nil
	}
	return entries
}

func (c *Chart) wrapped(entries []keyEntry, width float32) (rows [][]keyEntry) {
	perRow := len(entries)
	tooWide := func(row []keyEntry) bool { return c.rowWidth(row) > width }
	for count := 1; ; count++ {
		rows = slices.Collect(slices.Chunk(entries, perRow))
		if perRow == 1 || !slices.ContainsFunc(rows, tooWide) {
			return rows
		}
		perRow = (len(entries) + count) / (count + 1)
	}
}

func (c *Chart) entryWidth(entry keyEntry) float32 {
	return (swatchLength+swatchGap+entryGap)*c.pen.Unit + c.pen.Width(c.keyFont(), entry.name)
}

func (c *Chart) rowWidth(entries []keyEntry) float32 {
	width := -entryGap * c.pen.Unit
	for _, entry := range entries {
		width += c.entryWidth(entry)
	}
	return width
}

func (c *Chart) drawKey() {
	p, u, font, room := c.pen, c.pen.Unit, c.keyFont(), c.key.room
	for i, row := range c.key.rows {
		at := mgl32.Vec2{room.Centre()[0] - c.rowWidth(row)/2, room.Min[1] + (float32(i)+0.7)*font.Pitch()}
		if room.H() == 0 {
			at[1] = c.nameBaseline() - font.CapHeight()/2
		}
		for _, entry := range row {
			end := at.Add(mgl32.Vec2{swatchLength * u, 0})
			p.Trace(entry.style, c.seriesWidth(entry.style), 0, at, end)
			if entry.style.Symbol.Shape != theme.NoShape {
				p.Point(entry.style, at.Add(end).Mul(0.5), symbolRadius*u)
			}
			p.Label(font, end.Add(mgl32.Vec2{swatchGap * u, 0}), draw.Left, p.Theme.Ink, entry.name)
			at[0] += c.entryWidth(entry)
		}
	}
}
