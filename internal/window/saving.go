package window

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/scene"
	"errorscape/internal/store"
)

// shown is the scene that opens as the window now looks, with each ball on a whole step. The figure has to be current.
func (a *app) shown() scene.Scene {
	frame := a.frame
	frame.Step, frame.Place = float64(a.playback.step()), a.figure.PlaceAt(frame, a.playback.step())
	s := a.figure.Showing(a.document.scene, frame)
	frame.Controls, frame.FullPanel = false, false
	if s.Camera = a.navigator.view(a.figure, a.measurer.Arrange(frame)); a.following.steady {
		s.Surface.X, s.Surface.Y = a.figure.Scene.Surface.X, a.figure.Scene.Surface.Y
	}
	return s
}

// toKeep is [app.shown] without what only a tour's stop has put there.
func (a *app) toKeep() scene.Scene {
	s := a.shown()
	if a.touring.visiting {
		s.Picture.Caption, s.Picture.Labels = a.touring.before.Caption, a.touring.before.Labels
	}
	return s
}

// toSave leaves out a moment that the user has not chosen, so that the file opens as it did.
func (a *app) toSave() scene.Scene {
	s, follows := a.toKeep(), a.figure.FollowsBall()
	if a.playback.playing || !follows && a.playback.step() == a.playback.timeline.Steps() {
		s.Picture.Step = nil
	}
	if follows && (a.playback.playing || a.playback.step() == 0 && s.Lesson.Step == 0 && !s.Picture.Play) {
		s.Lesson.Cycle, s.Lesson.Step = 0, 0
	}
	if p := &s.Picture; a.document.source.Scene.Picture.Panel == "" && p.Panel == usualPanel(s) && !p.PanelOnly && s.Lesson.Cycle+s.Lesson.Step == 0 {
		p.Panel = ""
	}
	return s
}

func (a *app) save() {
	a.whenCurrent(func() {
		d := a.document
		old, save := d.source, d.source.Save
		if d.replaced() { // the file's network would be lost
			save = store.Source{Name: "formula", Path: old.Path}.SaveAsNew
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
		if old.Text != nil && saved.Path != old.Path {
			message += ", and left " + old.Name + " as it is"
		}
		d.source, d.opened, d.override, d.problem, a.navigator.opening = saved, d.scene, nil, "", saved.Scene.Camera
		d.scene.Camera, d.opened.Camera = saved.Scene.Camera, saved.Scene.Camera
		a.watch(d)
		a.report(message)
	})
}

// watch reloads a document whenever its scene file changes.
func (a *app) watch(d *document) {
	if d.unwatch != nil {
		d.unwatch()
	}
	if d.unwatch = nil; d.source.Text == nil {
		return
	}
	var err error
	if d.unwatch, err = store.Watch(d.source.Path, func() { a.news.post(func() { a.reload(d) }) }); err != nil && regular(d.source.Path) {
		a.report(d.source.Name + " will not reload when it changes: " + err.Error())
	}
}

// regular is false for a pipe, which has nothing to reload.
func regular(path string) bool {
	about, err := os.Stat(path)
	return err == nil && about.Mode().IsRegular()
}

// reload takes a file's new text as an edit that can be undone, or else keeps the scene as it is and says why.
func (a *app) reload(d *document) {
	a.wake()
	source, err := store.OpenFile(d.source.Path)
	if d.problem = ""; err == nil && bytes.Equal(source.Text, d.source.Text) {
		return
	}
	s := source.Scene
	if err == nil && d.override != nil {
		s, err = d.override(s)
	}
	if err == nil {
		s, err = forWindow(s)
	}
	if err != nil {
		d.problem = "Not reloaded: " + strings.ReplaceAll(err.Error(), d.source.Path, d.source.Name)
		fmt.Fprintln(a.stderr, d.problem)
		a.notice = notice{}
		return
	}
	if d == a.document {
		a.drawer.field, a.drawer.draft = field{}, draft{}
		a.leaveTour()
	}
	// Only what the text has changed of the view is changed in the window.
	was, is, edited := d.source.Scene, source.Scene, d.edited()
	opened, sameMoment := s, reflect.DeepEqual(was.Picture, is.Picture) && was.Lesson.Cycle == is.Lesson.Cycle && was.Lesson.Step == is.Lesson.Step
	if styled := d.styled(s); sameMoment && was.Surface.Pattern == is.Surface.Pattern && was.Lesson.HoldBack == is.Lesson.HoldBack && cmp.Or(styled.CheckPanel(), styled.CheckPattern()) == nil {
		s = styled
	}
	d.checkpoint()
	if d.scene, d.reached = s, 0; d != a.document {
		d.source, d.opened = source, opened
		return
	}
	a.changed(false)
	a.whenCurrent(func() {
		if d.source, d.opened = source, opened; d != a.document {
			return
		}
		if !reflect.DeepEqual(was.Camera, is.Camera) {
			a.navigator.opening = s.Camera
			a.navigator.goTo(s.Camera, nil)
		}
		if !sameMoment {
			a.beginMoment()
		}
		if a.notify("Reloaded " + source.Name); edited {
			a.notify("Reloaded " + source.Name + "; Ctrl+Z brings back your edits in the window")
		}
	})
}

// closeOnSignals makes Ctrl+C in the terminal, or a log-out, quit as Ctrl+Q does. A second one ends the process at once.
func (a *app) closeOnSignals() (stop func()) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		stop()
		a.news.post(func() {
			a.exporting.stop()
			a.window.SetShouldClose(true)
		})
	})
	return stop
}

// finish keeps the scenes, and lets the exports end.
func (a *app) finish() error {
	a.window.Hide()
	for f := &a.following; f.stale || f.working || len(f.waiting) > 0; a.follow() {
		glfw.WaitEventsTimeout(0.05)
	}
	err := store.KeepLast(a.toKeep())
	for _, d := range a.documents {
		if d.unwatch != nil {
			d.unwatch()
		}
		if s := d.scene; d.edited() {
			if s.Lesson.Step, s.Picture.PanelOnly = 0, false; d == a.document {
				s = a.toKeep()
			}
			err = cmp.Or(err, d.source.KeepUnsaved(s, time.Now()))
		}
	}
	if a.exporting.cancel != nil && !a.exporting.stopping {
		fmt.Fprintln(a.stderr, "Finishing the export; Ctrl+C stops it.")
	}
	for a.exporting.running > 0 {
		glfw.WaitEventsTimeout(0.1)
		a.news.deliver()
		a.exporting.screenshots.deliver()
	}
	if err != nil {
		return fmt.Errorf("the scene was not kept for next time: %w", err)
	}
	return nil
}
