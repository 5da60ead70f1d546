package draw_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

func TestACanvasRecordsShapesAsTheyAreMeant(t *testing.T) {
	t.Parallel()
	red := color.NRGBA{R: 255, A: 255}
	box := draw.XYWH(1, 2, 30, 40)
	c := draw.NewCanvas(draw.BuiltinFonts())
	c.Fill(box, red, 3)
	c.Clipped(box, func() {
		c.Turned(mgl32.Vec2{5, 6}, mgl32.Vec2{0, 1}, func() { c.Disc(mgl32.Vec2{7, 8}, 9, red) })
	})
	c.Jagged(red, 2, mgl32.Vec2{0, 0}, mgl32.Vec2{5, 0.01}, mgl32.Vec2{10, 0}, mgl32.Vec2{0, 5})
	c.Text(sans(10), mgl32.Vec2{}, red, "")

	want := draw.List{
		draw.Fill{Shape: draw.RoundedRect{Rect: box, Radius: 3}, Paint: red},
		draw.Clip{Rect: box, List: draw.List{draw.Transform{
			Motion: draw.Motion{Origin: mgl32.Vec2{5, 6}, Direction: mgl32.Vec2{0, 1}},
			List:   draw.List{draw.Fill{Shape: draw.Disc{Centre: mgl32.Vec2{7, 8}, Radius: 9}, Paint: red}},
		}}},
		draw.Stroke{Shape: draw.Polyline{{0, 0}, {10, 0}, {0, 5}}, Paint: red, Width: 2, RoundJoins: true},
	}
	if got := c.List(); !reflect.DeepEqual(got, want) {
		t.Errorf("the list is\n%+v, want\n%+v", got, want)
	}
}

func TestAParagraphsLinesBeginUnderEachOther(t *testing.T) {
	t.Parallel()
	edges := func(lines ...string) (first, second draw.Rect) {
		c := draw.NewCanvas(draw.BuiltinFonts())
		area := draw.XYWH(5, 0, 300, 100)
		c.Paragraph(sans(10), &area, color.NRGBA{A: 255}, lines)
		texts := c.List().Texts()
		return texts[0].Bounds, texts[1].Bounds
	}
	if first, second := edges("abc def", "gh"); first.Min[0] != 5 || second.Min[0] != 5 {
		t.Errorf("Latin lines are at %v and %v", first, second)
	}
	if first, second := edges("אבג דהו", "זח"); !near(first.Min[0], 5) || !near(second.Max[0], first.Max[0]) {
		t.Errorf("Hebrew lines are at %v and %v", first, second)
	}
}

func TestAListIsLeftAloneByLaterDrawing(t *testing.T) {
	t.Parallel()
	c := draw.NewCanvas(draw.BuiltinFonts())
	points := []mgl32.Vec2{{1, 1}, {2, 2}}
	c.Line(color.NRGBA{}, 1, points...)
	list := c.List()
	points[0] = mgl32.Vec2{}
	c.Reset()
	c.Disc(mgl32.Vec2{}, 1, color.NRGBA{})
	c.Append(list)

	want := draw.List{draw.Stroke{Shape: draw.Polyline{{1, 1}, {2, 2}}, Width: 1}}
	if !reflect.DeepEqual(list, want) || !reflect.DeepEqual(c.List()[1:], want) {
		t.Errorf("the first list is %+v, and the second %+v", list, c.List())
	}
}

func TestTextsAreFoundWhereTheyArePainted(t *testing.T) {
	t.Parallel()
	c := draw.NewCanvas(draw.BuiltinFonts())
	font := sans(100)
	width := c.Width(font, "42")
	label := func(align float32) { c.Label(font, mgl32.Vec2{200, 50}, align, color.NRGBA{}, "42") }
	c.Clipped(draw.Rect{}, func() { label(draw.Right) })
	c.Turned(mgl32.Vec2{10, 20}, mgl32.Vec2{1, 0}, func() {
		label(draw.Left)
		c.Turned(mgl32.Vec2{}, mgl32.Vec2{0, 1}, func() { label(draw.Centre) })
	})

	want := []draw.Rect{
		draw.XYWH(200-width, 13.5, width, 73),
		draw.XYWH(210, 33.5, width, 73),
		draw.Around(mgl32.Vec2{10 - 50, 20 + 200}, mgl32.Vec2{73, 73}),
	}
	texts := c.List().Texts()
	if len(texts) != len(want) {
		t.Fatalf("the texts are %+v", texts)
	}
	for i, text := range texts {
		off := text.Bounds.Min.Sub(want[i].Min).Len() + text.Bounds.Max.Sub(want[i].Max).Len()
		if text.Text != "42" || text.Font != font || off > 1e-3 {
			t.Errorf("text %d is %+v, want it at %v", i, text, want[i])
		}
	}
}
