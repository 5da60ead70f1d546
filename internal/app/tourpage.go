package app

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"errorscape/assets"
	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// stopCaption is the name of the text box for the present stop's caption.
const stopCaption = "the stop's caption"

// hasStockTour says that the document's tour is one that comes with a built-in, and is in no file of the user's.
func (d *document) hasStockTour() bool {
	return !d.source.IsSceneFile() && len(d.scene.Tour) > 0 && slices.ContainsFunc(assets.SceneNames(), func(name string) bool {
		stock, _ := loaded.Load(name)
		return reflect.DeepEqual(stock.Tour, d.scene.Tour)
	})
}

// editTour changes a copy of the tour, and makes a stop the present one.
func (a *app) editTour(at int, change func(tour []scene.Stop) []scene.Stop) {
	s, steady := a.document.scene, a.following.steady
	s.Tour = change(slices.Clone(s.Tour))
	err := scene.CheckStops(len(s.Tour))
	if a.edit(s, err); err == nil {
		a.touring.at = min(at, len(s.Tour))
		a.following.steady = steady // so that the plot stays as it is
	}
}

// markStop adds the view to the tour, after the present stop. The first that is marked beside a built-in's own tour starts a new one.
func (a *app) markStop() {
	a.whenCurrent(func() {
		stop, after, fresh := a.toKeep().Stop(), cmp.Or(a.touring.at, len(a.document.scene.Tour)), !a.touring.visiting && a.document.hasStockTour()
		if fresh {
			after = 0
		}
		a.notify(fmt.Sprintf("This view is stop %d. Enter gives it a caption, and F5 presents the tour.", after+1))
		a.editTour(after+1, func(tour []scene.Stop) []scene.Stop {
			if fresh {
				tour = nil
			}
			return slices.Insert(tour, after, stop)
		})
	})
}

func (a *app) typeCaption() {
	a.whenCurrent(func() {
		if at := a.touring.at; at > 0 && !a.touring.running {
			a.openDrawer(tourPage)
			a.touring.visiting = true
			caption, _ := a.words()
			a.drawer.field, a.notice = field{of: stopCaption, typing: true, text: caption}, notice{}
		}
	})
}

func (a *app) editStop(change func(*scene.Stop)) {
	if at := a.touring.at; at > 0 && at <= len(a.document.scene.Tour) {
		a.editTour(at, func(tour []scene.Stop) []scene.Stop {
			change(&tour[at-1])
			return tour
		})
	}
}

// retakeStop gives the present stop the window's view, and keeps its words and its time.
func (a *app) retakeStop() {
	a.whenCurrent(func() {
		a.editStop(func(stop *scene.Stop) {
			old := *stop
			*stop = a.shown().Stop()
			stop.Caption, stop.Labels, stop.Seconds = old.Caption, old.Labels, old.Seconds
		})
		a.notify("The stop now has this view")
	})
}

func (a *app) moveStop(by int) {
	if from, to := a.touring.at-1, a.touring.at-1+by; to >= 0 && to < len(a.document.scene.Tour) {
		a.editTour(to+1, func(tour []scene.Stop) []scene.Stop {
			tour[from], tour[to] = tour[to], tour[from]
			return tour
		})
	}
}

func (a *app) removeStop() {
	at := a.touring.at
	a.editTour(at, func(tour []scene.Stop) []scene.Stop { return slices.Delete(tour, at-1, at) })
	a.visit(a.touring.at)
}

func (a *app) drawTourPage(w *widgets, header, body canvas.Rect) {
	tour, u := a.document.scene.Truthful().Tour, w.unit
	w.button(header.CutLeft(120*u), word("Mark this view"), "Add it as a stop, after the present one (Y)", false, a.markStop)
	w.button(header.CutLeft(74*u), word("Present"), "From the first stop, with → and ← or a clicker; Esc ends it (F5)", false, a.startTour)
	if len(tour) == 0 {
		w.label(body, "Find a view, a step and a panel, and mark it")
		return
	}
	w.button(header.CutLeft(56*u), word("Clear"), "Remove all stops", false, func() { a.editTour(0, func([]scene.Stop) []scene.Stop { return nil }) })
	row, at := body.CutTop(body.H()/2), min(a.touring.at, len(tour))
	if at > 0 {
		w.button(row.CutRight(70*u), word("Remove"), "Remove this stop", false, a.removeStop)
		w.button(row.CutRight(52*u), word("Later"), "Change places with the next stop", false, func() { a.moveStop(1) })
		w.button(row.CutRight(60*u), word("Earlier"), "Change places with the stop before", false, func() { a.moveStop(-1) })
		w.button(row.CutRight(64*u), word("Retake"), "Give this stop the view as it is now", false, a.retakeStop)
		a.drawStop(w, body, tour[at-1])
	} else {
		w.note(body.Inset(4*u, 0), w.theme.Muted, "Click a stop to go there and change it.")
	}
	w.count += 100 - w.count%100
	w.note(row.CutLeft(66*u).Inset(4*u, 0), w.theme.Ink, "Stops")
	room := int(row.W() / (30 * u))
	first := max(min(at-room/2-1, len(tour)-room), 0)
	for i, stop := range tour[first:min(first+room, len(tour))] {
		w.toggle(row.CutLeft(30*u), strconv.Itoa(first+i+1), stop.Caption, first+i+1 == at, func() { a.visit(first + i + 1) })
	}
}

func (a *app) drawStop(w *widgets, row canvas.Rect, stop scene.Stop) {
	u := w.unit
	w.note(row.CutRight(18*u).Inset(4*u, 0), w.theme.Muted, "s")
	a.numberField(w, w.nextID(), row.CutRight(46*u).Inset(0, 2*u), w.screen, number{
		name: "seconds", tip: "Its time in a movie", value: figure.StopSeconds(stop), drag: track{1, 60, wholeRatio}.nudge,
		with: func(seconds float64) (loaded.Scene, error) {
			s := a.document.scene
			s.Tour = slices.Clone(s.Tour)
			if at := a.touring.at; at > 0 && at <= len(s.Tour) {
				s.Tour[at-1].Seconds = seconds
			}
			return s, scene.CheckSeconds(seconds)
		},
	})
	row.CutRight(8 * u)
	w.note(row.CutLeft(66*u).Inset(4*u, 0), w.theme.Ink, "Caption")
	a.textField(w, row, stopCaption, stop.Caption, "What to say here (Enter)", func(text string) {
		a.editStop(func(stop *scene.Stop) { stop.Caption = text })
		a.document.scene = a.document.scene.Owning(text)
	})
}
