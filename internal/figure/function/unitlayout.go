package function

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plural"
)

// The measures of the hidden units' tiles, in units.
const (
	smallestTile = 23
	tileGap      = 3
	captionRoom  = 21
	groupGap     = 6
	// namedTile is the least side of a tile that has its unit's name under it.
	namedTile = 44
	nameLine  = 17
	// mostTiles bounds those of all layers together, since each costs a frame some time.
	mostTiles = 96
)

// unitLayout places the tiles of the hidden units, from (0, 0) until it is centred.
type unitLayout struct {
	groups []unitGroup
	// side is a tile's.
	side, width, height float32
	// omitted says how many layers are left out, if any are.
	omitted   string
	omittedAt mgl32.Vec2
}

// unitGroup is one layer's caption and tiles.
type unitGroup struct {
	title, remark string
	captionAt     mgl32.Vec2
	tiles         []draw.Rect
	// cell is the width that a tile shares with its unit's name, which has nameLines lines under it.
	cell      float32
	nameLines int
}

// arrangeUnits finds the largest tiles, up to a side in units, that fit some room. If none do, it leaves out
// the last units of the wide layers, and then the last layers.
func (s *Subject) arrangeUnits(p pen.Pen, room mgl32.Vec2, largest float32) unitLayout {
	layers, units := len(s.hiddenLayers()), 0
	for _, layer := range s.hiddenLayers() {
		units += layer.Units
	}
	for side := largest; side > smallestTile && units <= mostTiles; side = max(side*0.96-0.5, smallestTile) {
		l := s.placeUnits(p, room[0], side, layers, units)
		if l.height > room[1] {
			continue
		}
		// Tiles that are only a little smaller may save a whole row, which the chart then gets.
		if tighter := s.placeUnits(p, room[0], 0.93*side, layers, units); tighter.height < 0.8*l.height {
			return tighter
		}
		return l
	}
	perRow := tilesPerRow(p, room[0], smallestTile)
	for rows := mostTiles / (perRow * layers); rows > 1; rows-- {
		if l := s.placeUnits(p, room[0], smallestTile, layers, rows*perRow); l.height <= room[1] {
			return l
		}
	}
	for ; ; layers-- {
		if l := s.placeUnits(p, room[0], smallestTile, layers, perRow); l.height <= room[1] || layers == 0 {
			return l
		}
	}
}

// tilePitch returns a tile's side and the gap after it, in whole pixels.
func tilePitch(p pen.Pen, side float32) (pixels, gap float32) {
	both := draw.XYWH(0, 0, side*p.Unit, max(tileGap, side/12)*p.Unit).Snapped()
	return both.W(), both.H()
}

func tilesPerRow(p pen.Pen, width, side float32) int {
	pixels, gap := tilePitch(p, side)
	return max(int((width+gap)/(pixels+gap)), 1)
}

// placeUnits sets so many layers, of at most so many units, as words are set in lines.
func (s *Subject) placeUnits(p pen.Pen, width, side float32, layers, mostUnits int) (l unitLayout) {
	u := p.Unit
	pixels, gap := tilePitch(p, side)
	perRow := tilesPerRow(p, width, side)
	l.side = pixels
	var corner mgl32.Vec2
	for index, layer := range s.hiddenLayers()[:layers] {
		count := min(layer.Units, mostUnits)
		rows := (count + perRow - 1) / perRow
		columns := (count + rows - 1) / rows
		g := unitGroup{cell: pixels}
		if side >= namedTile && index < len(s.UnitNames) {
			g.fitNames(p, s.UnitNames[index], (width+gap)/float32(columns)-gap)
		}
		g.title, g.remark = s.caption(index, count)
		pitch := mgl32.Vec2{g.cell + gap, pixels + gap + float32(g.nameLines)*nameLine*u}
		indent := (g.cell - pixels) / 2
		own := max(float32(columns)*pitch[0]-gap, indent+s.captionWidth(p, index, g))
		if corner[0] > 0 && corner[0]+own > width {
			corner = mgl32.Vec2{0, l.height + groupGap*u}
		}
		g.captionAt = corner.Add(mgl32.Vec2{indent, 8 * u})
		for unit := range count {
			x, y := indent+float32(unit%columns)*pitch[0], captionRoom*u+float32(unit/columns)*pitch[1]
			g.tiles = append(g.tiles, draw.XYWH(corner[0]+x, corner[1]+y, pixels, pixels))
		}
		l.height = max(l.height, corner[1]+captionRoom*u+float32(rows)*pitch[1]-gap)
		l.width = max(l.width, corner[0]+own)
		corner[0] += own + 12*u
		l.groups = append(l.groups, g)
	}
	if left := len(s.hiddenLayers()) - layers; left > 0 {
		l.omitted = "Not shown: the last " + plural.Count(left, "hidden layer")
		l.omittedAt = mgl32.Vec2{0, l.height + 12*u}
		l.width = max(l.width, p.Width(p.Font(draw.Sans, smallSize), l.omitted))
		l.height += captionRoom * u
	}
	return l
}

// fitNames widens the cell for some names, up to a width, and gives them a second line if that is too little.
func (g *unitGroup) fitNames(p pen.Pen, names []string, most float32) {
	if names == nil {
		return
	}
	needed := p.Widest(p.Font(draw.Sans, smallSize), names) + p.Unit
	g.cell = max(g.cell, min(needed, most))
	g.nameLines = 1
	if needed > g.cell {
		g.nameLines = 2
	}
}

// caption returns the words for a layer of which so many units are shown.
func (s *Subject) caption(index, shown int) (title, remark string) {
	layers := s.hiddenLayers()
	title = "Hidden layer"
	if len(layers) > 1 { // with a short title, so that narrow layers can stand side by side
		title = fmt.Sprint("Hidden ", index+1)
	}
	remark = "  " + layers[index].Activation.Title
	if shown < layers[index].Units {
		remark = fmt.Sprintf("  %d of %d units, %s", shown, layers[index].Units, remark[2:])
	}
	return title, remark
}

// captionWidth keeps room for any scale that the layer may have.
func (s *Subject) captionWidth(p pen.Pen, index int, g unitGroup) float32 {
	scale := ", " + widestEnd + " to " + widestEnd
	if ends, bounded := bounds(s.hiddenLayers()[index].Activation); bounded {
		scale = fmt.Sprintf(", %v to %v", ends.lo, ends.hi)
	}
	width := p.Width(p.Font(draw.Bold, smallSize), g.title) + p.Width(p.Font(draw.Sans, smallSize), g.remark+scale)
	if !s.hasOneInput() {
		width += 24 * p.Unit
	}
	return width
}

// centre puts the layout in the middle of the top of some room, and its tiles on whole pixels.
func (l *unitLayout) centre(room draw.Rect) {
	corner := room.Min.Add(mgl32.Vec2{max(room.W()-l.width, 0) / 2, 0})
	l.omittedAt = l.omittedAt.Add(corner)
	for i := range l.groups {
		g := &l.groups[i]
		g.captionAt = g.captionAt.Add(corner)
		for unit, tile := range g.tiles {
			g.tiles[unit] = tile.Moved(corner).Snapped()
		}
	}
}

// shown returns how many units of each layer have a tile.
func (l *unitLayout) shown() (counts []int) {
	for _, g := range l.groups {
		counts = append(counts, len(g.tiles))
	}
	return counts
}
