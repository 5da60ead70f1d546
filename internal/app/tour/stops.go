package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation/mathtext"
)

// captionField is the name of the text box for the present stop's caption.
const captionField = "the stop's caption"

// Stops edits the tour, and is the drawer's Tour page.
type Stops struct {
	Presenter *Presenter
	UI        *ui.UI
	Commands  *command.Table
	Editor    *editor.Editor
	Figure    *live.Figure
	Form      *form.Form
	Drawer    *drawer.Drawer
	Snapshots *snapshot.Snapshots
	Notices   *notice.Board
}

// Page returns the page.
func (t *Stops) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.TourPage, Tip: "Views to present one after another", Height: drawer.TwoRows,
		Draw: t.draw, Column: t.column,
	}
}

// stops returns a copy of the tour.
func (t *Stops) stops() []scene.Stop { return slices.Clone(t.Editor.Scene().Tour) }

// setTour makes an edit of the tour, and makes one of its stops the present one.
func (t *Stops) setTour(stops []scene.Stop, present int) {
	if err := scene.CheckStops(len(stops)); err != nil {
		t.Notices.Show(err.Error())
		return
	}
	s := t.Editor.Scene()
	s.Tour = stops
	t.Editor.Document().BeginGesture()
	t.Editor.Continue(s, t.Figure.Steady()) // so that the plot stays as it is
	t.Presenter.stop = min(present, len(stops))
}

// withStop returns a scene with a change to the present stop, if there is one.
func (t *Stops) withStop(s loaded.Scene, change func(*scene.Stop)) loaded.Scene {
	if number := t.Presenter.stop; number >= 1 && number <= len(s.Tour) {
		s.Tour = slices.Clone(s.Tour)
		change(&s.Tour[number-1])
	}
	return s
}

func (t *Stops) changeStop(change func(*scene.Stop)) {
	if number := t.Presenter.stop; t.Presenter.hasStop(number) {
		t.setTour(t.withStop(t.Editor.Scene(), change).Tour, number)
	}
}

// Mark adds the view to the tour, after the present stop. The first that is marked beside a built-in's own tour
// starts a new one.
func (t *Stops) Mark() {
	t.Figure.WhenCurrent(func() {
		stops := t.stops()
		after := cmp.Or(t.Presenter.stop, len(stops))
		if !t.Presenter.visiting && t.Editor.Document().HasBuiltInTour() {
			stops, after = nil, 0
		}
		const message = "This view is stop %d. Enter gives it a caption, and F5 presents the tour."
		t.Notices.Show(fmt.Sprintf(message, after+1))
		t.setTour(slices.Insert(stops, after, t.Snapshots.Take().Stop()), after+1)
	})
}

// CaptionObstacle returns why no stop's caption can be typed, or "".
func (t *Stops) CaptionObstacle() string {
	if t.Presenter.Presenting() {
		return "The tour is being presented"
	}
	return command.Unless(t.Presenter.stop > 0, "Mark a stop first, or go to one")
}

// TypeCaption opens the box for the present stop's caption, except during a presentation.
func (t *Stops) TypeCaption() {
	t.Figure.WhenCurrent(func() {
		if t.CaptionObstacle() != "" {
			return
		}
		t.Drawer.Open(drawer.TourPage)
		t.Presenter.visiting = true
		caption, _ := t.Presenter.Captions()
		t.UI.Edit(captionField, caption)
		t.Notices.Clear()
	})
}

func (t *Stops) setCaption(text string) {
	t.changeStop(func(stop *scene.Stop) { stop.Caption = text })
	t.Editor.Document().Scene = t.Editor.Scene().Words().Owning(text)
}

// retake gives the present stop the window's view, and keeps its words and its time.
func (t *Stops) retake() {
	t.Figure.WhenCurrent(func() {
		t.changeStop(func(stop *scene.Stop) {
			retaken := t.Snapshots.Take().Stop()
			retaken.Caption = stop.Caption
			retaken.Labels = stop.Labels
			retaken.Seconds = stop.Seconds
			*stop = retaken
		})
		t.Notices.Show("The stop now has this view")
	})
}

// swap makes the present stop change places with a neighbour.
func (t *Stops) swap(by int) {
	from, to := t.Presenter.stop, t.Presenter.stop+by
	if t.Presenter.hasStop(to) {
		stops := t.stops()
		stops[from-1], stops[to-1] = stops[to-1], stops[from-1]
		t.setTour(stops, to)
	}
}

func (t *Stops) remove() {
	number := t.Presenter.stop
	t.setTour(slices.Delete(t.stops(), number-1, number), number)
	t.Presenter.visit(t.Presenter.stop)
}

// What the page says while there are no stops, and while none is the present one.
const (
	noStopsAdvice   = "Find a view, a step and a panel, and mark it"
	noPresentAdvice = "Click a stop to go there and change it."
)

// shown returns the stops as the page has them, and the number of the present one, or 0.
func (t *Stops) shown() (stops []scene.Stop, present int) {
	stops = t.Editor.Scene().Words().Truthful().Tour
	return stops, min(t.Presenter.stop, len(stops))
}

func (t *Stops) draw(w *ui.Widgets, header, body draw.Rect) {
	stops, present := t.shown()
	t.drawCommands(w, header)
	if len(stops) == 0 {
		w.Label(body, noStopsAdvice)
		return
	}
	row := body.CutTop(body.H() / 2)
	if present > 0 {
		buttons := drawer.Together(t.buttons(w)...)
		buttons.Draw(w, row.CutRight(buttons.Width))
		t.drawStop(w, body, stops[present-1])
	} else {
		w.Note(body.Inset(4*w.Unit, 0), w.Theme.Muted, noPresentAdvice)
	}
	t.drawNumbers(w, row)
}

func (t *Stops) column(w *ui.Widgets, width float32) []drawer.Row {
	stops, present := t.shown()
	if len(stops) == 0 {
		return append([]drawer.Row{t.drawCommands}, drawer.Remark(w, width, noStopsAdvice)...)
	}
	rows := []drawer.Row{t.drawCommands, t.drawNumbers}
	if present == 0 {
		return append(rows, drawer.Remark(w, width, noPresentAdvice)...)
	}
	rows = append(rows, func(w *ui.Widgets, row draw.Rect) { t.drawStop(w, row, stops[present-1]) })
	return append(rows, drawer.Wrapped(width, t.buttons(w)...)...)
}

func (t *Stops) drawCommands(w *ui.Widgets, row draw.Rect) {
	t.Commands.DrawLeft(w, &row, "mark stop", "present")
	if len(t.Editor.Scene().Tour) > 0 {
		clearTour := func() { t.setTour(nil, 0) }
		w.Button("clear tour", row.CutLeft(56*w.Unit), ui.Word("Clear"), "Remove all stops", false, clearTour)
	}
}

// drawNumbers has as many stops as there is room for, around the present one.
func (t *Stops) drawNumbers(w *ui.Widgets, row draw.Rect) {
	stops, present := t.shown()
	drawer.RowLabel(w, &row, 66, "Stops")
	width := 30 * w.Unit
	room := max(int(row.W()/width), 0)
	first := max(min(present-room/2-1, len(stops)-room), 0)
	for i, stop := range stops[first:min(first+room, len(stops))] {
		number := first + i + 1
		label := strconv.Itoa(number)
		visit := func() { t.Presenter.visit(number) }
		tip := cmp.Or(mathtext.Plain(stop.Caption), "Go to this stop")
		w.Toggle("stop/"+label, row.CutLeft(width), label, tip, number == present, visit)
	}
}

func (t *Stops) buttons(w *ui.Widgets) []drawer.Item {
	return []drawer.Item{
		drawer.Button(w, "retake stop", "Retake", 64, "Give this stop the view as it is now", t.retake),
		drawer.Button(w, "earlier stop", "Earlier", 60, "Change places with the stop before", func() { t.swap(-1) }),
		drawer.Button(w, "later stop", "Later", 52, "Change places with the next stop", func() { t.swap(1) }),
		drawer.Button(w, "remove stop", "Remove", 70, "Remove this stop", t.remove),
	}
}

func (t *Stops) drawStop(w *ui.Widgets, row draw.Rect, stop scene.Stop) {
	u := w.Unit
	w.Note(row.CutRight(18*u).Inset(4*u, 0), w.Theme.Muted, "s")
	t.Form.NumberField(w, row.CutRight(46*u).Inset(0, 2*u), form.Number{
		Name: "seconds", Tip: "Its time in a movie", Value: figure.StopSeconds(stop),
		Drag: ui.Track{Low: 1, High: 60, Spacing: ui.LogWhole}.Nudge,
		With: func(seconds float64) (loaded.Scene, error) {
			s := t.withStop(t.Editor.Scene(), func(stop *scene.Stop) { stop.Seconds = seconds })
			return s, scene.CheckSeconds(seconds)
		},
	})
	row.CutRight(8 * u)
	drawer.RowLabel(w, &row, 66, "Caption")
	t.Form.TextField(w, row, form.Text{
		Name: captionField, Value: stop.Caption, Hint: "What to say here (Enter)",
		Tip: t.Commands.Tip("The words under this stop's picture", "caption stop"),
		Set: t.setCaption,
		Preview: func(s *loaded.Scene, text string) {
			*s = t.withStop(*s, func(stop *scene.Stop) { stop.Caption = text })
		},
	})
}
