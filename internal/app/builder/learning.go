package builder

import (
	"math"
	"slices"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// learning has the loss, the first weights, and how the data is drawn and scaled.
func (c *Controls) learning(w *ui.Widgets) []drawer.Item {
	s := c.Editor.Scene()
	items := []drawer.Item{drawer.Together(drawer.Label(w, "Loss"), c.loss(w))}
	items = append(items, c.seedItem(w, seed{
		button: "new weights", label: "New weights", tip: "Draw the first weights from the next seed",
		field: "weights seed", value: s.Seed(), with: edit.DrawWeights,
	}))
	if slices.Contains(scene.GeneratedData(), s.Model.Data) {
		items = append(items, c.seedItem(w, seed{
			button: "new points", label: "New points", tip: "Draw the points from the next seed",
			field: "data seed", value: s.Model.SeedOfData(), with: edit.DrawPoints,
		}))
	}
	if s.Scalable() != nil {
		const tip = "Give each feature mean 0 and deviation 1"
		on := s.Summary().Standardised
		toggle := func() { c.apply(edit.SetStandardised(c.Editor.Scene(), !on)) }
		items = append(items, drawer.Gap(w, 14), drawer.Choice(w, "standardise", "Standardise", tip, on, toggle))
	}
	return items
}

func (c *Controls) loss(w *ui.Widgets) drawer.Item {
	return c.chooser(w, choice{
		name: "loss", tip: "What the network minimises", chosen: c.Editor.Scene().Task().Loss.Name,
		menuWidth: 540, nameWidth: 200,
		options: func() (options []option) {
			for _, loss := range nn.Losses() {
				options = append(options, option{name: loss.Name, note: describe(loss)})
			}
			return options
		},
		choose: func(i int) { c.apply(edit.SetLoss(c.Editor.Scene(), nn.Losses()[i])) },
	})
}

func describe(loss nn.Loss) string {
	return map[string]string{
		nn.SSE().Name:                "Squared error, summed",
		nn.HalfSSE().Name:            "Half of that",
		nn.MSE().Name:                "Squared error, averaged",
		nn.CrossEntropy().Name:       "For classes, with an output for each",
		nn.BinaryCrossEntropy().Name: "For sigmoid outputs, from 0 to 1",
	}[loss.Name]
}

// seed is a button that goes on to the next seed, and a field that has the present one.
type seed struct {
	button, label, tip, field string
	value                     uint64
	with                      func(s loaded.Scene, seed float64) (loaded.Scene, error)
}

func (c *Controls) seedItem(w *ui.Widgets, s seed) drawer.Item {
	const unitsPerStep = 12
	with := func(value float64) (loaded.Scene, error) { return s.with(c.Editor.Scene(), value) }
	number := form.Number{
		Name: s.field, Tip: "The seed: drag sideways, or click and type", Value: float64(s.value), Reshapes: true,
		Drag: func(from, distance float64) float64 { return max(math.Round(from+distance/unitsPerStep), 0) },
		With: with,
	}
	width := w.Canvas.Width(w.Font(), s.label) + (18+countWidth)*w.Unit
	return drawer.Together(drawer.Gap(w, 14), drawer.Item{Width: width, Draw: func(w *ui.Widgets, room draw.Rect) {
		cell := room.CutRight(countWidth * w.Unit)
		w.Link(s.button, room, s.label, s.tip, func() { c.apply(with(float64(s.value + 1))) })
		c.Form.NumberField(w, cell.Inset(0, 5*w.Unit), number)
	}})
}
