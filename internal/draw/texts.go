package draw

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// PlacedText is a line of text in a list, and where it is in the picture.
type PlacedText struct {
	Text  string
	Font  Font
	Paint color.NRGBA
	// Bounds reaches from the baseline to the top of the capitals.
	// Of a line that is turned, it is only the square in the middle.
	Bounds Rect
}

// Texts returns every line of text in the order of painting, whether it is clipped or not.
func (l List) Texts() []PlacedText { return l.texts(Identity()) }

func (l List) texts(motion Motion) (texts []PlacedText) {
	for _, op := range l {
		switch op := op.(type) {
		case Text:
			texts = append(texts, op.placed(motion))
		case Clip:
			texts = append(texts, op.List.texts(motion)...)
		case Transform:
			texts = append(texts, op.List.texts(motion.After(op.Motion))...)
		case Fade:
			for _, text := range op.List.texts(motion) {
				text.Paint.A = uint8(float32(text.Paint.A) * op.Opacity)
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func (t Text) placed(motion Motion) PlacedText {
	height := t.Line.Font.CapHeight()
	bounds := XYWH(t.At[0], t.At[1]-height, t.Line.Width, height)
	if motion.Turns() {
		bounds = Around(motion.Apply(bounds.Centre()), mgl32.Vec2{height, height})
	} else {
		bounds = Rect{motion.Apply(bounds.Min), motion.Apply(bounds.Max)}
	}
	return PlacedText{Text: t.Line.Text, Font: t.Line.Font, Paint: t.Paint, Bounds: bounds}
}
