package figuretest

import (
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
)

// Visit passes each operation that paints, with its opacity. It does not enter a [draw.Transform].
func Visit(list draw.List, opacity float32, each func(draw.Op, float32)) {
	for _, op := range list {
		switch op := op.(type) {
		case draw.Clip:
			Visit(op.List, opacity, each)
		case draw.Fade:
			Visit(op.List, opacity*op.Opacity, each)
		default:
			each(op, opacity)
		}
	}
}

// LineLabel is a label such as "x = 2.5".
type LineLabel struct {
	draw.Rect
	Name           string
	Value, Opacity float64
}

// LineLabelsOf returns those of a close view.
func LineLabelsOf(t testing.TB, c *figure.Composition) (labels []LineLabel) {
	t.Helper()
	var next LineLabel
	Visit(c.Picture().Overlay, 1, func(op draw.Op, opacity float32) {
		if fill, isFill := op.(draw.Fill); isFill {
			pill, _ := fill.Shape.(draw.RoundedRect)
			next = LineLabel{Rect: pill.Rect, Opacity: float64(opacity)}
		}
		text, isText := op.(draw.Text)
		if !isText {
			return
		}
		number, isValue := strings.CutPrefix(text.Line.Text, " = ")
		if !isValue {
			next.Name += text.Line.Text
			return
		}
		value, err := strconv.ParseFloat(strings.ReplaceAll(number, "−", "-"), 64)
		if err != nil {
			t.Fatal(err)
		}
		next.Value = value
		labels = append(labels, next)
	})
	return labels
}
