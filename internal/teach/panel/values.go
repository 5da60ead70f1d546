package panel

import (
	"image/color"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/quantity"
)

// nodeText is what is written of a node's quantity. A letter marks any that is not an activation.
type nodeText struct {
	letter, number         string
	letterFont, numberFont draw.Font
	// stacked puts the letter over the number, where the node is tall enough, and not before it.
	stacked bool
}

func (d *diagram) textOf(q quantity.Quantity) nodeText {
	if !d.isLegible() || q.Kind == quantity.None {
		return nodeText{}
	}
	t := nodeText{letter: d.names.Letter(q), number: brief(d.Sheet.Value(q)), stacked: d.radius >= 16.5*d.u}
	if d.isHidden(q) {
		t.number = "?"
	}
	smallest := smallestText * d.u
	t.numberFont = draw.Font{Face: draw.Sans, Size: 0.72 * d.radius}
	t.numberFont.Size *= min(1, 1.62*d.radius/d.canvas.Width(t.numberFont, t.number))
	t.numberFont.Size = max(t.numberFont.Size, smallest)
	letters := float32(max(utf8.RuneCountInString(t.letter), 1))
	t.letterFont = draw.Font{Face: draw.Italic, Size: max(d.radius*min(0.7, 2/letters), smallest+d.u)}
	return t
}

// letterRoom is the width that a letter takes before its number.
func (d *diagram) letterRoom(t nodeText) float32 {
	if t.letter == "" || t.stacked {
		return 0
	}
	return d.canvas.Width(t.letterFont, t.letter) + 3*d.u
}

// reachFor returns half the width of a node that holds a quantity.
func (d *diagram) reachFor(q quantity.Quantity) float32 {
	t := d.textOf(q)
	if t.number == "" || d.hangsValues() {
		return 0
	}
	return (d.letterRoom(t)+d.canvas.Width(t.numberFont, t.number))/2 + 0.19*d.radius
}

// widenNodes gives each column the width of its longest number, since type is never made smaller than is legible.
func (d *diagram) widenNodes() {
	for column := range d.shown {
		reach := d.radius
		for _, unit := range d.units(column) {
			reach = max(reach, d.reachFor(d.nodeQuantity(column, unit)))
		}
		d.reaches = append(d.reaches, reach)
	}
	reach := 0.9 * d.radius
	for _, unit := range d.units(d.lastColumn()) {
		reach = max(reach, d.reachFor(d.targetQuantity(unit)))
	}
	d.reaches = append(d.reaches, reach)
}

// drawValue writes in a node. If values hang beside the nodes, that is only the letter.
func (d *diagram) drawValue(at mgl32.Vec2, ink color.NRGBA, q quantity.Quantity) {
	t := d.textOf(q)
	switch {
	case t.number == "":
	case d.hangsValues():
		if t.letter != "" {
			t.letterFont.Size = max(t.letterFont.Size, min(d.radius, 2.4*d.radius/float32(len([]rune(t.letter)))))
			d.canvas.Label(t.letterFont, at, draw.Centre, ink, t.letter)
		}
	case t.letter == "":
		d.canvas.Label(t.numberFont, at, draw.Centre, ink, t.number)
	case t.stacked:
		d.canvas.Label(t.letterFont, at.Sub(mgl32.Vec2{0, 0.47 * d.radius}), draw.Centre, ink, t.letter)
		d.canvas.Label(t.numberFont, at.Add(mgl32.Vec2{0, 0.2 * d.radius}), draw.Centre, ink, t.number)
	default:
		room := d.letterRoom(t)
		at[0] -= (room + d.canvas.Width(t.numberFont, t.number)) / 2
		d.canvas.Label(t.letterFont, at, draw.Left, ink, t.letter)
		d.canvas.Label(t.numberFont, at.Add(mgl32.Vec2{room, 0}), draw.Left, ink, t.number)
	}
}

// drawHungValues writes each node's number under it, or wherever near it there is room.
func (d *diagram) drawHungValues() {
	for column := range d.shown {
		for _, unit := range d.units(column) {
			spot := Spot{Of: d.nodeQuantity(column, unit), Parameter: biasOf(column, unit), InDiagram: column > 0}
			d.hang(d.node(column, unit), spot)
		}
	}
	for _, unit := range d.units(d.lastColumn()) {
		d.hang(d.target(unit), Spot{Of: d.targetQuantity(unit)})
	}
}

func (d *diagram) hang(node mgl32.Vec2, spot Spot) {
	text := d.textOf(spot.Of).number
	if text == "" {
		return
	}
	font := d.font(draw.Sans, smallestText+1)
	size := mgl32.Vec2{d.canvas.Width(font, text) + 3*d.u, 12 * d.u}
	var places []mgl32.Vec2
	for _, below := range []float32{10, 6, 24} {
		places = append(places, node.Add(mgl32.Vec2{0, d.radius + below*d.u}))
	}
	if place, found := d.claim(size, places...); found {
		d.canvas.Fill(place, d.Theme.Panel, 3*d.u)
		d.highlight(spot.Of, place, 3*d.u)
		d.canvas.Label(font, place.Centre(), draw.Centre, d.Theme.Ink, text)
		spot.area = place
		d.spots = append(d.spots, spot)
	}
}
