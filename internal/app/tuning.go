package app

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// drawPathsPage has the selected path's optimizer, settings and start.
func (a *app) drawPathsPage(w *widgets, header, body canvas.Rect) {
	s, u := a.document.scene, w.unit
	index, found := a.selected()
	if !found {
		w.label(body, "Double-click the surface to start a path")
		return
	}
	if s.Paths[index].Recorded {
		a.pathButtons(w, &header)
		w.label(body, "This path is from a file. Add another, or double-click the surface, to train one here.")
		return
	}
	descent, room := s.DescentOf(s.Paths[index]), header.CutLeft(158*u)
	name := fmt.Sprintf("Path %d", a.document.scene.NumberOf(index))
	w.chooser(room, name, notation.Word(descent.Optimizer.String()), "Choose its optimizer", func() {
		a.pickOptimizer(room, int(descent.Optimizer), a.setOptimizer)
	})
	w.toggle(header.CutLeft(40*u), "All", "Let the optimizer and the sliders change all paths", a.drawer.everyPath, func() { a.drawer.everyPath = !a.drawer.everyPath })
	a.pathButtons(w, &header)

	cells := flow{area: body, size: mgl32.Vec2{body.W() / 4, body.H() / 3}}
	for _, knob := range scene.Knobs() {
		n := number{name: knob.Key, tip: knob.Key + ": " + knob.Meaning, value: knob.Of(descent), with: func(value float64) (loaded.Scene, error) {
			return a.document.scene.Tuned(a.tuned(index), knob, value)
		}}
		switch patterns := s.Patterns(); {
		case !knob.Fits(descent.Optimizer) || knob.Key == scene.BatchKey && patterns < 2 || knob.Key == scene.SeedKey && descent.Batch == 0:
		case knob.Key == scene.RateKey:
			n.drag = byRatioDrag
			a.slider(w, cells.next(2), knob.Symbol, n, track{1e-5, 100, byRatio})
		case knob.Key == scene.BatchKey:
			if n.value == 0 {
				n.value = float64(patterns)
			}
			a.slider(w, cells.next(1), knob.Symbol, n, track{1, float64(patterns), wholly})
		default:
			a.slider(w, cells.next(1), knob.Symbol, n, trackOf(knob))
		}
	}
	a.slider(w, cells.next(1), "steps", number{name: "steps", tip: "The steps of every path", value: float64(s.Training.Steps), with: a.withSteps}, track{1, 10_000, wholeRatio})
	if s.PlaceOf(s.Paths[index]) != nil {
		a.startFields(w, cells.next(1), index)
	}
}

func trackOf(knob scene.Knob) track {
	switch knob.Key {
	case "momentum":
		return track{0, 0.99, nearOne}
	case "alpha", "beta1", "beta2":
		return track{0, 0.9999, nearOne}
	case "dampening":
		return track{0, 1, evenly}
	case "eps":
		return track{1e-12, 1, byRatio}
	case scene.SeedKey:
		return track{0, 20, wholly}
	}
	return track{1e-4, 10, byRatioOrZero}
}

// flow hands out cells, row by row.
type flow struct {
	area, row canvas.Rect
	size      mgl32.Vec2
}

func (f *flow) next(cells float32) canvas.Rect {
	if f.row.W() < (cells-0.01)*f.size[0] {
		f.row = f.area.CutTop(f.size[1])
	}
	return f.row.CutLeft(cells * f.size[0])
}

func (a *app) startFields(w *widgets, r canvas.Rect, index int) {
	w.labelled(&r, "start")
	r.CutRight(9 * w.unit)
	for axis, value := range a.document.scene.PlaceOf(a.document.scene.Paths[index]) {
		a.numberField(w, w.nextID(), r.CutLeft(r.W()/float32(2-axis)).Inset(3*w.unit, 3*w.unit), w.screen, number{
			name: "start " + "xy"[axis:][:1], tip: "Where it starts; you can also drag the dot", value: value, drag: a.axisDrag(axis),
			with: func(value float64) (loaded.Scene, error) {
				s := a.document.scene
				place := s.PlaceOf(s.Paths[index])
				place[axis] = value
				return s.WithStart(index, place[0], place[1])
			},
		})
	}
}

func (a *app) withSteps(steps float64) (loaded.Scene, error) {
	s := a.document.scene
	if steps != math.Trunc(steps) {
		return s, fmt.Errorf("expected a whole number, found %v", steps)
	}
	s.Training.Steps = int(min(max(steps, -1), scene.MaxSteps+1))
	err := scene.CheckEffort(len(s.Paths), s.Training.Steps)
	if err == nil {
		a.document.reached = 0
	}
	return s, err
}

// tuned is the path that the sliders change, or all of them.
func (a *app) tuned(selected int) int {
	if a.drawer.everyPath {
		return scene.EveryPath
	}
	return selected
}

func (a *app) pathButtons(w *widgets, strip *canvas.Rect) {
	index, found := a.selected()
	hide := "Hide"
	if found && a.document.scene.Paths[index].Hidden {
		hide = "Show"
	}
	w.button(strip.CutLeft(50*w.unit), word("Race"), "Race all optimizers from this start (X)", false, a.race)
	add := strip.CutLeft(44 * w.unit)
	w.button(add, word("Add"), "Another path from this start; or double-click the surface", false, func() { a.pickOptimizer(add, -1, a.addRacer) })
	w.button(strip.CutLeft(50*w.unit), word(hide), hide+" the selected path (I)", false, a.toggleHidden)
	w.button(strip.CutLeft(70*w.unit), word("Remove"), "Remove the selected path (Delete)", false, a.removePath)
}

func (a *app) pickOptimizer(over canvas.Rect, chosen int, choose func(nn.Optimizer)) {
	notes := [...]string{
		nn.GD: "a step against the gradient", nn.Momentum: "keeps most of its speed", nn.Nesterov: "momentum that looks ahead",
		nn.Adagrad: "slows along each axis as its gradients add up", nn.RMSprop: "scales each axis by its recent gradients",
		nn.Adam: "momentum and RMSprop together", nn.AdamW: "Adam, with its weight decay kept apart",
	}
	a.openMenu(menu{
		width: 490, names: 100, count: len(notes), chosen: chosen, choose: func(i int) { choose(nn.Optimizers()[i]) },
		row: func(i int) (notation.Node, string) { return notation.Word(nn.Optimizers()[i].String()), notes[i] },
	}, over)
}
