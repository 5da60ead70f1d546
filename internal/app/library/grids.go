package library

import (
	"slices"

	"errorscape/internal/app/document"
	"errorscape/internal/loaded"
)

// followedGrid is a document's grid file, which a job may replace faster than it can be read.
type followedGrid struct {
	document *document.Document
	path     string
	// reading is set while the file is read, and stale if it has changed again meanwhile.
	reading, stale bool
	// problem says why the file could not be taken in, if it last could not.
	problem string
}

// watchGrids follows those of a document's grid files that are not followed yet.
func (r *Reloader) watchGrids(d *document.Document) {
	for _, path := range d.Scene.Files().Followed() {
		if slices.ContainsFunc(r.grids[d], func(known *followedGrid) bool { return known.path == path }) {
			continue
		}
		grid := &followedGrid{document: d, path: path}
		r.grids[d] = append(r.grids[d], grid)
		if r.watchFile(d, path, func() { r.reread(grid) }) {
			r.reread(grid) // whose last version may have come before the watch began
		}
	}
}

// reread reads a grid on another goroutine.
func (r *Reloader) reread(grid *followedGrid) {
	if grid.reading {
		grid.stale = true
		return
	}
	grid.reading, grid.stale = true, false
	files := grid.document.Scene.Files()
	r.Reads.Go(func() func() {
		renewal, err := files.Reread(grid.path)
		return func() {
			grid.reading = false
			if err == nil {
				err = r.renew(grid.document, renewal)
			}
			if grid.stale {
				r.reread(grid)
			} else {
				r.report(grid, err)
			}
		}
	})
}

// renew has the figure catch up in silence, with its camera and its controls as they are.
func (r *Reloader) renew(d *document.Document, renewal loaded.Renewal) error {
	changed, err := d.Renew(renewal)
	if changed && d == r.Editor.Document() {
		r.Figure.Follow(d, r.Figure.Steady())
	}
	return err
}

// report tells of a problem once, however often the file is replaced by one that has it.
func (r *Reloader) report(grid *followedGrid, err error) {
	problem := ""
	if err != nil {
		problem = "Not reloaded: " + err.Error()
	}
	switch {
	case problem == grid.problem || grid.document != r.Editor.Document():
	case problem != "":
		r.Notices.Report(problem)
	case r.Notices.Text() == grid.problem:
		r.Notices.Clear()
	}
	grid.problem = problem
}
