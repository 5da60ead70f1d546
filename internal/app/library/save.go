package library

import (
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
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
	// Download, unless it is nil, takes the file in place of the disk.
	Download func(name string, content []byte) (sent []string)
	// Link puts a link to a scene on the clipboard, where the platform has links.
	Link func(loaded.Scene) error
}

// Save saves the scene with its view, once every edit has reached the figure.
func (s *Saver) Save() {
	if s.Download != nil {
		s.Figure.MakeFile(s.download)
	} else {
		s.Figure.MakeFile(s.save)
	}
}

// download leaves the document unsaved, since nothing tells whether the user has kept the file.
func (s *Saver) download() {
	name, text, err := s.Figure.Document().Source.File(s.Snapshots.TakeForSaving())
	if err != nil {
		s.Notices.Report("Not saved: " + err.Error())
		return
	}
	s.Notices.Report("Downloaded " + scene.Listed(s.Download(name, text), "and"))
}

// CopyLink copies a link to the scene with its view, once every edit has reached the figure.
func (s *Saver) CopyLink() {
	s.Figure.MakeFile(func() {
		if err := s.Link(s.Snapshots.TakeForSaving()); err != nil {
			s.Notices.Report("Not copied: " + err.Error())
			return
		}
		s.Notices.Show("Copied a link to this view")
	})
}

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
