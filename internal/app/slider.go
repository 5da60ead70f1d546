package app

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/unicode/norm"

	"errorscape/internal/canvas"
	"errorscape/internal/teach/notation"
)

// track is how a slider's length stands for values.
type track struct {
	lo, hi  float64
	spacing spacing
}

type spacing int

const (
	evenly spacing = iota
	wholly
	byRatio
	// byRatioOrZero has 0 at its low end, and wholeRatio rounds to whole numbers.
	byRatioOrZero
	wholeRatio
	// nearOne gives 0.9, 0.99 and 0.999 equal room.
	nearOne
)

func (t track) warp(value float64) float64 {
	switch t.spacing {
	case evenly, wholly:
		return value
	case nearOne:
		return -math.Log(1 - value)
	}
	return math.Log(value)
}

func (t track) fraction(value float64) float64 {
	return min(max((t.warp(value)-t.warp(t.lo))/(t.warp(t.hi)-t.warp(t.lo)), 0), 1)
}

// value is rounded to what a person would type.
func (t track) value(fraction float64) float64 {
	at := t.warp(t.lo) + fraction*(t.warp(t.hi)-t.warp(t.lo))
	switch {
	case t.spacing == evenly:
		return roundedWithin(at, t.hi-t.lo)
	case t.spacing == wholly:
		return math.Round(at)
	case t.spacing == nearOne:
		return notation.Round(1-notation.Round(math.Exp(-at), 2), 12)
	case t.spacing == byRatioOrZero && fraction == 0:
		return 0
	case t.spacing == wholeRatio:
		return math.Round(notation.Round(math.Exp(at), 2))
	}
	return notation.Round(math.Exp(at), 2)
}

// roundedWithin keeps a value's digits down to about a thousandth of a width.
func roundedWithin(value, width float64) float64 { return notation.RoundWithin(value, width, 2) }

// nudge is the drag of a number that has this track: the whole of it takes 400 units.
func (t track) nudge(from, distance float64) float64 {
	return t.value(min(max(t.fraction(from)+distance/400, 0), 1))
}

// labelled cuts a number's name off the left of its room.
func (w *widgets) labelled(r *canvas.Rect, name string) {
	at := mgl32.Vec2{r.Min[0] + 4*w.unit, r.Centre()[1]}
	if len([]rune(name)) > 2 {
		w.canvas.Label(w.font(), at, canvas.Left, w.theme.Ink, name)
		r.CutLeft(w.canvas.Width(w.font(), name) + 10*w.unit)
	} else {
		w.symbol(at, notation.Label(norm.NFKC.String(name)))
		r.CutLeft(26 * w.unit)
	}
}

// slider is a name, a track and the number itself.
func (a *app) slider(w *widgets, r canvas.Rect, name string, n number, t track) {
	f := &a.drawer.field
	w.labelled(&r, name)
	r.CutRight(12 * w.unit)
	cell := r.CutRight(60*w.unit).Inset(0, 3*w.unit)
	if n.drag == nil {
		n.drag = t.nudge
	}
	// A track that reaches as far as its value stays as it was while that is dragged.
	sliding := f.of == n.name && f.sliding
	if sliding {
		t = f.track
	}
	held := w.slider(r.Inset(-4*w.unit, 0), n.tip, t.fraction(n.value), func(fraction float64) {
		if !sliding {
			a.beginDrag(n)
			f.sliding, f.track = true, t
		}
		a.dragTo(n, t.value(fraction))
	})
	if sliding && !held {
		a.endDrag()
	}
	a.numberField(w, w.nextID(), cell, w.screen, n)
}
