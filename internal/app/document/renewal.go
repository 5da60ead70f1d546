package document

import "errorscape/internal/loaded"

// Renew takes in what a followed file now holds, and reports whether that is new. It is no edit: every scene that the
// document remembers gets the same, so that undoing never brings old heights back.
func (d *Document) Renew(r loaded.Renewal) (changed bool, err error) {
	d.Scene, changed, err = d.Scene.Files().Renewed(r)
	if !changed {
		return false, err
	}
	for _, s := range d.remembered() {
		*s, _, _ = s.Files().Renewed(r) // one that the file no longer suits keeps its heights
	}
	return true, nil
}

// remembered lists the document's scenes other than the present one.
func (d *Document) remembered() []*loaded.Scene {
	all := []*loaded.Scene{&d.opened, &d.file.contents}
	for _, history := range [][]loaded.Scene{d.undo, d.redo} {
		for i := range history {
			all = append(all, &history[i])
		}
	}
	if d.LastView != nil {
		all = append(all, d.LastView)
	}
	if reload := d.file.pending; reload != nil {
		all = append(all, &reload.After, &reload.opened)
	}
	return all
}
