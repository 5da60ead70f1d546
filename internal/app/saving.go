package app

import (
	"slices"

	"errorscape/internal/files/store"
)

func (a *app) save() {
	a.makeFile(func() {
		d := a.document
		old, save := d.source, d.source.Save
		if !old.Scene.HasFormula() && d.scene.HasFormula() { // the file's surface would be lost
			save = store.Source{Name: "formula", Path: old.Path}.SaveAsNew
		} else if d.forked {
			save = old.SaveAsNew
		}
		saved, err := save(a.toSave())
		if err != nil {
			a.report("Not saved: " + err.Error())
			return
		}
		if d.builtIn() {
			fresh, _ := documentOf(store.Open(old.Name)) // as it opened before
			a.documents[slices.Index(a.documents, d)] = fresh
			a.documents = append([]*document{d}, a.documents...)
		}
		message := "Saved " + saved.Path
		if old.IsSceneFile() && saved.Path != old.Path {
			message += ", and left " + old.Name + " as it is"
		}
		d.scene = d.scene.Truthful() // as the file now is
		d.source, d.opened, d.override, d.problem, a.navigator.opening = saved, d.scene, nil, "", saved.Scene.Camera
		d.scene.Camera, d.opened.Camera = saved.Scene.Camera, saved.Scene.Camera
		filed := saved.Scene
		if filed.HasFiles() { // which need not be read again
			filed, _ = filed.WithFilesOf(d.scene)
		}
		d.filed, _ = forWindow(filed) // which is what the window shows
		d.reloaded, d.forked = 0, false
		a.keep(d, a.toSave(), true)
		if old.IsKept() {
			a.keepInBackground(func() error {
				old.ForgetUnsaved()
				return nil
			})
		}
		a.watch(d)
		a.report(message)
	})
}
