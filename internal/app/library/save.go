package library

import (
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
)

// Saver writes the open document to a scene file.
type Saver struct {
	Library   *Library
	Autosaver *Autosaver
	Reloader  *Reloader
	Figure    *live.Figure
	Snapshots *snapshot.Snapshots
	Navigator *navigation.Navigator
	Notices   *notice.Board
}

// Save saves the scene with its view, once every edit has reached the figure.
func (s *Saver) Save() { s.Figure.MakeFile(s.save) }

func (s *Saver) save() {
	d := s.Figure.Document()
	old, wasBuiltIn := d.Source, d.BuiltIn()
	if err := d.Save(s.Snapshots.TakeForSaving()); err != nil {
		s.Notices.Report("Not saved: " + err.Error())
		return
	}
	if wasBuiltIn {
		s.Library.restoreBuiltIn(d, old.Name)
	}
	s.Navigator.SetOpening(s.Figure.Prepared.Directed(d.Scene.Camera))
	s.Autosaver.saved(d, old)
	s.Reloader.Watch(d)

	message := "Saved " + d.Source.Path
	if old.IsSceneFile() && d.Source.Path != old.Path {
		message += ", and left " + old.Name + " as it is"
	}
	s.Notices.Report(message)
}
