// Package projection is a model's part of the drawer's Network page. It chooses the plane on which a source with many
// parameters is shown, and the height, and says what was assumed of the data.
package projection

import (
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
)

// Controls is the page's controls.
type Controls struct {
	Editor  *editor.Editor
	Form    *form.Form
	Notices *notice.Board
	// Reads is the queue in which files are read. It is nil where there is no disk.
	Reads *jobs.Queue
}

// Part returns the part of the page, which a scene has if its directions can be chosen.
func (c *Controls) Part() drawer.Page {
	return drawer.Page{
		Offered: func() bool { return c.Editor.Scene().Directions() != nil },
		Height:  drawer.TwoRows, Draw: c.draw, Column: c.column,
		Fields: []drawer.Field{
			{Control: "plane", Title: "Choose a model's plane", Synonyms: "directions pca random hessian through"},
			{Control: "test set", Title: "Give a model a test set", Synonyms: "validation held-out data"},
		},
	}
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	drawer.Line(w, &header, c.metrics(w)...)
	if c.hasSeed() {
		header.CutLeft(14 * w.Unit)
		c.drawSeed(w, header.CutLeft(min(header.W(), 220*w.Unit)))
	}
	row := body.CutTop(30 * w.Unit)
	drawer.Line(w, &row, c.planes(w)...)
	row.CutLeft(12 * w.Unit)
	if c.Editor.Scene().Weights() != nil {
		c.drawNamedPlane(w, row.CutLeft(min(row.W(), 330*w.Unit)))
	}

	font := draw.Font{Face: draw.Sans, Size: 12.5 * w.Unit}
	body = body.Inset(4*w.Unit, 0)
	if c.Reads != nil {
		side := body.CutRight(min(body.W()/3, 260*w.Unit))
		c.drawTestSet(w, side.CutTop(30*w.Unit))
		body.CutRight(12 * w.Unit)
	}
	body.CutTop(3 * w.Unit)
	lines := w.Canvas.Wrap(font, c.assumptions(), body.W())
	w.Canvas.Paragraph(font, &body, w.Theme.Muted, lines[:min(len(lines), 2)])
}

func (c *Controls) column(w *ui.Widgets, width float32) []drawer.Row {
	rows := drawer.Wrapped(width, c.metrics(w)...)
	rows = append(rows, drawer.Wrapped(width, c.planes(w)...)...)
	if c.Editor.Scene().Weights() != nil {
		rows = append(rows, c.drawNamedPlane)
	}
	if c.Reads != nil {
		rows = append(rows, c.drawTestSet)
	}
	if c.hasSeed() {
		rows = append(rows, c.drawSeed)
	}
	return append(rows, drawer.Remark(w, width, c.assumptions())...)
}

// hasSeed is false of a model that can be built, whose seed stands with its weights.
func (c *Controls) hasSeed() bool {
	model := c.Editor.Scene().Buildable()
	return model == nil || !model.HasOwnWeights()
}

// assumptions says what was assumed of any data.
func (c *Controls) assumptions() string {
	summary := c.Editor.Scene().Summary()
	if summary == nil {
		return ""
	}
	return summary.Data + ": " + summary.Assumed + "."
}

func (c *Controls) metrics(w *ui.Widgets) []drawer.Item {
	metrics := c.Editor.Scene().Metrics()
	if metrics == nil || len(metrics.Metrics()) < 2 {
		return nil
	}
	items := []drawer.Item{drawer.Label(w, "Height")}
	for i, metric := range metrics.Metrics() {
		const tip = "What the surface measures"
		shown := i == metrics.ShownMetric()
		items = append(items, drawer.Choice(w, "metric/"+metric.Key, metric.Label, tip, shown, func() {
			if !shown {
				c.Editor.Apply(edit.SetMetric(c.Editor.Scene(), metric.Key))
			}
		}))
	}
	return items
}

func (c *Controls) drawSeed(w *ui.Widgets, room draw.Rect) {
	seed := scene.HyperparameterNamed(scene.SeedKey)
	n, track := form.Hyperparameter(seed, float64(c.Editor.Scene().Seed()))
	n.With = func(value float64) (loaded.Scene, error) {
		return edit.Tune(c.Editor.Scene(), scene.EveryPath, seed, value)
	}
	w.Labelled(&room, seed.Name)
	c.Form.Slider(w, room, n, track)
}

func (c *Controls) planes(w *ui.Widgets) []drawer.Item {
	s := c.Editor.Scene()
	plane := s.Directions()
	items := []drawer.Item{drawer.Label(w, "Plane")}
	offer := func(name, label, tip, directions string) {
		chosen := plane.Directions() == directions
		items = append(items, drawer.Choice(w, "directions/"+name, label, tip, chosen, func() {
			if !chosen {
				c.changePlane(edit.SetDirections(c.Editor.Scene(), directions))
			}
		}))
	}
	if summary := s.Summary(); summary != nil && summary.Parameters == 2 && summary.Checkpoints == 0 {
		offer("parameters", "Slope and intercept", "The model's only two parameters", scene.DirectionsParameters)
	}
	if plane.HasRun() {
		offer("pca", "Principal components", "The two directions in which the training moved most", scene.DirectionsPCA)
	}
	offer("random", "Random", "Filter-normalised directions, from the seed", scene.DirectionsRandom)
	offer("hessian", "Sharpest", "The eigenvectors of the Hessian's two largest eigenvalues", scene.DirectionsHessian)
	if summary := s.Summary(); summary != nil && summary.Models > 0 {
		label, tip := "Three models", "The plane through the three models"
		if summary.Models == 2 {
			label, tip = "Two models", "The line from one model to the other"
		}
		offer("through", label, tip, scene.DirectionsThrough)
	}
	opened := c.Editor.Document().Opened()
	if file := opened.Files().MovedTo(s.Folder).Model.DirectionsFile(); file != "" && plane.HasDirectionsFile() {
		offer("file", "File", "The directions in "+opened.Model.DirectionsName(), file)
	}
	return items
}

func (c *Controls) drawNamedPlane(w *ui.Widgets, room draw.Rect) {
	s, named := c.Editor.Scene(), ""
	if s.Directions().Directions() == "" {
		named = s.Surface.X.Parameter + ":" + s.Surface.Y.Parameter
	}
	c.Form.TextField(w, room, form.Text{
		Name: "plane", Value: named, Hint: "Or two parameters, as in W1[1,1]:b2[1]", Set: c.namePlane,
		Tip: "Type the two parameters that are to be the axes",
	})
}

func (c *Controls) namePlane(parameters string) {
	if parameters == "" {
		c.changePlane(edit.SetDirections(c.Editor.Scene(), ""))
	} else {
		c.changePlane(edit.SetNamedPlane(c.Editor.Scene(), parameters))
	}
}

func (c *Controls) changePlane(s loaded.Scene, err error) {
	if err == nil && len(s.Paths.Trained()) < len(c.Editor.Scene().Paths.Trained()) {
		c.Notices.Show("The paths that started on the old plane went with it; Ctrl+Z brings them back")
	}
	c.Editor.Apply(s, err)
}
