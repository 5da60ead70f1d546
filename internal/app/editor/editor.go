// Package editor makes the user's edits to the open document, and has the figure and the autosave follow them.
package editor

import (
	"errorscape/internal/app/command"
	"errorscape/internal/app/document"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

const (
	nothingToUndo  = "Nothing to undo"
	nothingToRedo  = "Nothing to redo"
	nothingToReset = "The scene is as it was opened or saved"
)

// Editor edits the document that its figure follows.
type Editor struct {
	Figure  *live.Figure
	Notices *notice.Board
	// OnChange is called whenever a document may have changed.
	OnChange func()
	// OnReplace is called when the scene has changed other than by a control: by undoing, reloading or switching.
	OnReplace func()
}

// Document returns the open document. Changes to its way of looking need no call of the editor.
func (e *Editor) Document() *document.Document { return e.Figure.Document() }

// Scene returns the open document's scene.
func (e *Editor) Scene() loaded.Scene { return e.Document().Scene }

// Apply makes an edit that is one step to undo. Given an error, it shows that instead.
func (e *Editor) Apply(s loaded.Scene, err error) {
	if err != nil {
		e.Notices.Show(err.Error())
		return
	}
	e.Document().BeginGesture()
	e.Continue(s, false)
}

// Continue makes an edit that is undone together with the others of its gesture. See [live.Figure.Follow] for steady.
func (e *Editor) Continue(s loaded.Scene, steady bool) {
	s = s.WithinNetwork().WithinPanels()
	// A lesson gives way when it can no longer follow the paths.
	if s.Picture.HasLesson() && !s.TeachesPaths() && e.Scene().TeachesPaths() {
		s.Picture.Panel = scene.PanelDescent
	}
	e.Document().Edit(s)
	e.Changed(steady)
}

// Changed has the figure catch up with a change that was made directly to the document.
func (e *Editor) Changed(steady bool) {
	e.Figure.Follow(e.Document(), steady)
	e.OnChange()
}

// Show changes to a document, or to the open one's scene after that has been replaced as a whole.
func (e *Editor) Show(d *document.Document) {
	e.Figure.Follow(d, false)
	e.OnReplace()
	e.OnChange()
}

// Undo takes back the last edit.
func (e *Editor) Undo() { e.showOr(e.Document().Undo(), nothingToUndo) }

// Redo makes the last undone edit again.
func (e *Editor) Redo() { e.showOr(e.Document().Redo(), nothingToRedo) }

// Reset goes back to the scene as it was opened or saved.
func (e *Editor) Reset() { e.showOr(e.Document().Reset(), nothingToReset) }

// UndoObstacle returns why Undo would do nothing, or "".
func (e *Editor) UndoObstacle() string { return command.Unless(e.Document().CanUndo(), nothingToUndo) }

// RedoObstacle returns why Redo would do nothing, or "".
func (e *Editor) RedoObstacle() string { return command.Unless(e.Document().CanRedo(), nothingToRedo) }

// ResetObstacle returns why Reset would do nothing, or "".
func (e *Editor) ResetObstacle() string { return command.Unless(e.Document().Edited(), nothingToReset) }

func (e *Editor) showOr(replaced bool, otherwise string) {
	if replaced {
		e.Show(e.Document())
	} else {
		e.Notices.Show(otherwise)
	}
}
