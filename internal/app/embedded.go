package app

import (
	"errorscape/internal/app/input"
	"errorscape/internal/files/store"
)

// The methods here are for a platform that shares the keyboard with another program, and has no files. Open and Tell
// wait for the splash to end.

// Open shows a source in place of the open document, which keeps its edits. An error is shown as a notice.
func (a *App) Open(open func() (store.Source, error)) {
	a.whenOpen(func() { a.parts.library.Open(open) })
}

// Tell shows a notice.
func (a *App) Tell(text string) {
	a.whenOpen(func() { a.parts.notices.Show(text) })
}

func (a *App) whenOpen(action func()) {
	if a.parts == nil {
		a.waiting = append(a.waiting, action)
		return
	}
	action()
}

// KeepView has the [Config.Keeper] keep all edits, and the open scene with its camera and its moment.
func (a *App) KeepView() {
	if a.parts != nil {
		a.parts.autosaver.WriteChanged()
		a.parts.autosaver.KeepView()
	}
}

// Typing reports whether a text box has the keyboard.
func (a *App) Typing() bool {
	if a.parts == nil {
		return false
	}
	_, _, typing := a.parts.ui.Editing()
	return typing
}

// CanEscape reports whether Esc has anything to close or to end, full screen and the first-run hint aside.
func (a *App) CanEscape() bool {
	p := a.parts
	return p != nil && (a.Typing() || p.ui.MenuOpen() || p.wayOut() != nil)
}

// HasCommand reports whether a keystroke is that of a command.
func (a *App) HasCommand(stroke input.Keystroke) bool {
	if a.parts == nil {
		return false
	}
	c, _ := a.parts.commands.ForKeystroke(stroke)
	return c.Name != ""
}
