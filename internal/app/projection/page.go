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
		Height:  drawer.TwoRows, Draw: c.draw,
		Fields: []drawer.Field{
			{Control: "plane", Title: "Choose a model's plane", Synonyms: "directions pca random hessian through"},
			{Control: "test set", Title: "Give a model a test set", Synonyms: "validation held-out data"},
		},
	}
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	c.drawMetrics(w, &header)
	if model := c.Editor.Scene().Buildable(); model == nil || !model.HasOwnWeights() { // or it is with the weights
		header.CutLeft(14 * w.Unit)
		c.drawSeed(w, header.CutLeft(min(header.W(), 220*w.Unit)))
	}
	c.drawPlanes(w, body.CutTop(30*w.Unit))

	summary := c.Editor.Scene().Summary()
	if summary == nil {
		return
	}
	font := draw.Font{Face: draw.Sans, Size: 12.5 * w.Unit}
	body = body.Inset(4*w.Unit, 0)
	if c.Reads != nil {
		side := body.CutRight(min(body.W()/3, 260*w.Unit))
		c.drawTestSet(w, side.CutTop(30*w.Unit))
		body.CutRight(12 * w.Unit)
	}
	body.CutTop(3 * w.Unit)
	lines := w.Canvas.Wrap(font, summary.Data+": "+summary.Assumed+".", body.W())
	w.Canvas.Paragraph(font, &body, w.Theme.Muted, lines[:min(len(lines), 2)])
}

func (c *Controls) drawMetrics(w *ui.Widgets, row *draw.Rect) {
	metrics := c.Editor.Scene().Metrics()
	if metrics == nil || len(metrics.Metrics()) < 2 {
		return
	}
	w.Labelled(row, "Height")
	for i, metric := range metrics.Metrics() {
		shown := i == metrics.ShownMetric()
		w.Choice("metric/"+metric.Key, row, metric.Label, "What the surface measures", shown, func() {
			if !shown {
				c.Editor.Apply(edit.SetMetric(c.Editor.Scene(), metric.Key))
			}
		})
	}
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

func (c *Controls) drawPlanes(w *ui.Widgets, row draw.Rect) {
	s := c.Editor.Scene()
	plane := s.Directions()
	offer := func(name, label, tip, directions string) {
		chosen := plane.Directions() == directions
		w.Choice("directions/"+name, &row, label, tip, chosen, func() {
			if !chosen {
				c.changePlane(edit.SetDirections(c.Editor.Scene(), directions))
			}
		})
	}
	w.Labelled(&row, "Plane")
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
	if s.Weights() == nil {
		return
	}
	row.CutLeft(12 * w.Unit)
	named := ""
	if plane.Directions() == "" {
		named = s.Surface.X.Parameter + ":" + s.Surface.Y.Parameter
	}
	c.Form.TextField(w, row.CutLeft(min(row.W(), 330*w.Unit)), form.Text{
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
