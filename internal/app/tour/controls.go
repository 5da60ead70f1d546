package tour

import (
	"fmt"

	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// HasControls reports whether the tour is being presented on a screen that has no keys to step through it with.
func (p *Presenter) HasControls() bool { return p.Presenting() && p.Viewport.Screen.Touch }

// DrawControls fills a strip with the buttons that step through the tour and end it.
func (p *Presenter) DrawControls(w *ui.Widgets, strip draw.Rect) {
	width, count := 64*w.Unit, len(p.stops())
	w.Button("tour/end", strip.CutLeft(84*w.Unit), ui.Word("End tour"), "End the tour", false, p.Leave)
	w.Button("tour/next", strip.CutRight(width), ui.Chevron(1), "Next stop", p.stop < count, func() { p.step(1) })
	w.Label(strip.CutRight(width), fmt.Sprintf("%d / %d", p.stop, count))
	w.Button("tour/previous", strip.CutRight(width), ui.Chevron(-1), "Previous stop", false, func() { p.step(-1) })
}
