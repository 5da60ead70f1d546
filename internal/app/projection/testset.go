package projection

import (
	"reflect"

	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// drawTestSet has a field for the name of its file.
func (c *Controls) drawTestSet(w *ui.Widgets, row draw.Rect) {
	w.Labelled(&row, "Test set")
	c.Form.TextField(w, row, form.Text{
		Name: "test set", Value: c.Editor.Scene().Model.Test, Hint: "A file", Set: c.readTestSet,
		Tip: "Type the name of a second table, which is measured on and never learnt from",
	})
}

// readTestSet reads on another goroutine, since the files may be large.
func (c *Controls) readTestSet(name string) {
	before := c.Editor.Scene()
	c.Reads.Go(func() (finish func()) {
		read, err := before.Files().WithTestSet(name)
		return func() {
			if reflect.DeepEqual(c.Editor.Scene(), before) {
				c.Editor.Apply(read, err)
			} else {
				c.Notices.Show("The scene changed while its files were read; give the test set again")
			}
		}
	})
}
