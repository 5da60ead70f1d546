package app

import (
	"context"
	"time"

	"errorscape/internal/app/document"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/input"
	"errorscape/internal/files/store"
)

// handle offers an event to the palette, then to the controls, and then to the picture.
func (p *parts) handle(event input.Event, at time.Time) {
	hadMenu := p.ui.MenuOpen()
	switch e := event.(type) {
	case input.Keystroke:
		p.keyboard.HandleKey(e, at)
	case input.Char:
		p.keyboard.HandleChar(e, at)
	case input.Drop:
		p.library.Open(func() (store.Source, error) { return store.OpenFile(e.Paths[0]) })
	case input.Resize:
		p.ui.Touch = e.Touch
		p.ui.Resized()
	default:
		p.handlePointer(event, at)
	}
	if p.ui.MenuOpen() && !hadMenu {
		p.notices.Clear() // which would lie over the menu
	}
	if p.figure.Waiting() { // or the next event of this turn would overtake it
		p.update()
		p.ui.Invalidate()
	}
}

func (p *parts) handlePointer(event input.Event, at time.Time) {
	if p.palette.TakeClick(event) {
		return
	}
	wasDragging := p.pointer.Dragging()
	if taken := p.ui.Handle(event, at); !taken {
		p.pointer.Handle(event, at)
	}
	if p.viewport.Screen.Touch && wasDragging && !p.pointer.Dragging() { // as the hint suggests
		p.hint.Dismiss()
	}
}

// update brings the parts up to date with the document, between two frames.
func (p *parts) update() {
	p.tour.Update(p.drawer.ShowsSlides() && p.drawer.Page().Name != drawer.TextPage)
	if p.tour.Presenting() || p.rider.Riding() {
		p.hint.Dismiss()
	}
	p.figure.Update()
	p.basins.Update(p.snapshots.Frame())
	p.figure.RunWaiting()
	if p.scheduler.OwesFrame() {
		p.ui.Invalidate()
	}
}

// close ends all background work but the exports, keeps the edits, and then lets the exports end.
func (p *parts) close(ctx context.Context) error {
	p.reloader.Close()
	p.basins.Stop()
	p.refiner.Close()
	err := p.keepEdits()
	p.exporter.Finish(ctx)
	return err
}

// keepEdits writes every document's edits to the state folder, and makes the open one the last scene.
func (p *parts) keepEdits() (err error) {
	// After a panic, asking for the view may cause another. The edits are kept all the same.
	var last *document.Document
	defer func() { err = p.autosaver.Close(last) }()

	p.ui.Commit()
	p.autosaver.WriteChanged() // in case the wait for the figure is cut short
	p.figure.Settle()
	last = p.editor.Document()
	last.LastView = nil
	if p.figure.Current() {
		last.LastView = new(p.snapshots.Take())
	}
	return nil
}
