package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// sliderMargin is the room at each end of a slider's area that is not track, in units.
const sliderMargin = 14

// Slider is a track with a handle, a fraction of the way along. One with too little room is left out.
func (w *Widgets) Slider(name string, r draw.Rect, tip string, fraction float64, set func(fraction float64)) {
	if r.W() < 40*w.Unit {
		return
	}
	track := draw.Around(r.Centre(), mgl32.Vec2{r.W() - 2*sliderMargin*w.Unit, 4 * w.Unit}).Snapped()
	w.Draggable(name, r, tip, func(at mgl32.Vec2) {
		set(clampFraction(float64((at[0] - track.Min[0]) / track.W())))
	})
	done := track
	done.Max[0] = track.Min[0] + float32(fraction)*track.W()
	w.Canvas.Fill(track, w.Theme.Rule, 2*w.Unit)
	w.Canvas.Fill(done, w.Theme.Accent, 2*w.Unit)
	w.Canvas.Disc(mgl32.Vec2{done.Max[0], done.Centre()[1]}, 7*w.Unit, w.Theme.Accent)
}

// NumberSlider is a slider and the number's own field. The slider is named n.Name + "/slider".
// A number with no Drag gets [Track.Nudge].
func (w *Widgets) NumberSlider(r draw.Rect, n Number, track Track) {
	u := w.ui
	r.CutRight(12 * w.Unit)
	cell := r.CutRight(60*w.Unit).Inset(0, 3*w.Unit)
	if n.Drag == nil {
		n.Drag = track.Nudge
	}
	if u.drag != nil && u.drag.number.Name == n.Name && u.drag.track != nil {
		track = *u.drag.track
	}
	w.Slider(n.Name+"/slider", r.Inset(-4*w.Unit, 0), n.Tip, track.Fraction(n.Value), func(fraction float64) {
		if u.drag == nil {
			u.beginDrag(n, &track)
		}
		u.dragTo(n, track.Value(fraction))
	})
	w.NumberField(cell, n)
}
