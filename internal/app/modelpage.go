package app

import (
	"fmt"
	"slices"

	"errorscape/internal/canvas"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// drawModelPage chooses the plane through a model and its height, and says what was assumed of its data.
func (a *app) drawModelPage(w *widgets, header, body canvas.Rect) {
	s, u := a.document.scene, w.unit
	w.labelled(&header, "Height")
	for _, height := range []string{scene.HeightLoss, scene.HeightError} {
		measured := s
		measured.Model.Height = height
		chosen := measured.Model.HeightLabel() == s.Model.HeightLabel()
		w.choice(&header, measured.Model.HeightLabel(), "What the surface measures", chosen, func() {
			if measured.Surface.Z = (scene.HeightAxis{}); !chosen {
				a.edit(measured, measured.CheckHeight())
			}
		})
	}
	header.CutLeft(14 * u)
	seed := scene.Knobs()[slices.IndexFunc(scene.Knobs(), func(k scene.Knob) bool { return k.Key == scene.SeedKey })]
	a.slider(w, header.CutLeft(min(header.W(), 220*u)), seed.Symbol, number{name: seed.Key, tip: seed.Key + ": " + seed.Meaning, value: float64(s.Seed()), with: func(value float64) (loaded.Scene, error) {
		return a.document.scene.Tuned(scene.EveryPath, seed, value)
	}}, trackOf(seed))

	a.planeChoices(w, body.CutTop(body.H()/3))
	font := canvas.Font{Face: canvas.Sans, Size: 12.5 * u}
	body = body.Inset(4*u, 0)
	body.CutTop(6 * u)
	lines := w.canvas.Wrap(font, s.DataName()+": "+s.Files.Model.Assumed+".", body.W())
	w.canvas.Paragraph(font, &body, w.theme.Muted, lines[:min(len(lines), 3)])
}

func (a *app) planeChoices(w *widgets, row canvas.Rect) {
	s, opened := a.document.scene, a.document.opened
	w.labelled(&row, "Plane")
	choose := func(name, tip, directions string) {
		w.choice(&row, name, tip, s.Directions().Directions() == directions, func() {
			if s.Directions().Directions() != directions {
				a.replane(s.WithDirections(directions), nil)
			}
		})
	}
	if s.HasRun() {
		choose("Principal components", "The two directions in which the training moved most", scene.DirectionsPCA)
	}
	choose("Random", "Filter-normalised directions, from the seed", scene.DirectionsRandom)
	if file := opened.MovedTo(s.Files.Folder).Model.DirectionsFile(); file != "" && s.Files.Directions != nil {
		choose("File", "The directions in "+opened.DirectionsName(), file)
	}
	row.CutLeft(12 * w.unit)
	named := ""
	if s.Directions().Directions() == "" {
		named = s.Surface.X.Parameter + ":" + s.Surface.Y.Parameter
	}
	w.count += 10 - w.count%10
	a.textField(w, row.CutLeft(min(row.W(), 330*w.unit)), "plane", named, "Or two parameters, as in W1[1,1]:b2[1]", func(text string) {
		if text == "" {
			a.replane(a.document.scene.WithDirections(""), nil)
		} else {
			a.replane(a.document.scene.WithNamedPlane(text))
		}
	})
}

func (a *app) replane(s loaded.Scene, err error) {
	if err == nil && len(s.Paths) < len(a.document.scene.Paths) {
		a.notify("The paths that started on the old plane went with it; Ctrl+Z brings them back")
	}
	a.edit(s, err)
}

// reportCentre says how well a model does, where it can be held against the user's own figure.
func (a *app) reportCentre() {
	for _, line := range a.figure.Landscape.Report() {
		fmt.Fprintln(a.stderr, line)
	}
}
