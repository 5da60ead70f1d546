package app

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// notice is a message that shows for a while.
type notice struct {
	text  string
	until time.Time
}

func (a *app) notify(text string) {
	a.notice = notice{text, time.Now().Add(2*time.Second + time.Duration(len(text))*30*time.Millisecond)}
	a.wake()
}

func (a *app) drawNotice(w *widgets) {
	text := cmp.Or(a.notice.text, a.document.problem)
	if text == "" && !a.frame.FullPanel && !a.navigator.framed && a.navigator.lost() {
		text = "Press " + currentKeymap().shortcutName('R') + " to find the surface again"
	}
	if text == "" && a.frame.Controls {
		text = cmp.Or(a.following.task.status(workOn(a.document.scene)), a.refining.task.status("Refining the surface"))
	}
	if text == "" {
		return
	}
	foot := a.noticeFoot(w)
	if a.showsProgress() {
		foot[1] -= 50 * w.unit
	}
	w.bubble(foot, text)
}

func (a *app) noticeFoot(w *widgets) mgl32.Vec2 {
	area := a.layout.Figure
	if a.frame.FullPanel {
		area = a.layout.Panel
	}
	return mgl32.Vec2{area.Centre()[0], area.Max[1] - a.layout.Drawer.H() - 60*w.unit}
}

// report is a notice that also goes to standard error, where it can be read later.
func (a *app) report(text string) {
	fmt.Fprintln(a.stderr, text)
	a.notify(text)
}
