package document

import (
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// BeginGesture starts a drag or some typing, all of whose edits are one step to undo.
func (d *Document) BeginGesture() { d.gestureStart = len(d.undo) }

// Edit replaces the scene, as part of the present gesture.
func (d *Document) Edit(s loaded.Scene) {
	if len(d.undo) <= d.gestureStart {
		d.checkpoint()
	}
	d.Scene = s
}

// CancelGesture goes back to where the gesture began, and leaves nothing of it to undo.
func (d *Document) CancelGesture() {
	if len(d.undo) > d.gestureStart {
		d.Scene = d.InPresentView(d.undo[d.gestureStart])
		d.undo = d.undo[:d.gestureStart]
	}
}

// checkpoint makes the present scene the one that Undo goes back to.
func (d *Document) checkpoint() {
	d.undo = append(d.undo, d.Scene)
	d.redo = nil
}

// CanUndo reports whether there is an edit to take back.
func (d *Document) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (d *Document) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last edit, and reports whether there was one.
func (d *Document) Undo() bool {
	if d.file.reloadStep > 0 && len(d.undo) == d.file.reloadStep {
		d.file.diverged = true
	}
	return d.restore(&d.undo, &d.redo)
}

// Redo makes the last undone edit again, and reports whether there was one.
func (d *Document) Redo() bool {
	done := d.restore(&d.redo, &d.undo)
	d.file.diverged = d.file.diverged && d.Edited()
	return done
}

// restore pops a scene off one stack, and pushes the present one on the other.
func (d *Document) restore(from, to *[]loaded.Scene) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	s := d.InPresentView((*from)[last])
	// The steps that the lesson has added stay, or the lesson would jump back.
	if scene.CheckEffort(len(s.Paths), d.lessonSteps) == nil {
		s.Training.Steps = max(s.Training.Steps, d.lessonSteps)
	}
	*from = (*from)[:last]
	*to = append(*to, d.Scene)
	d.Scene = s
	return true
}

// Reset goes back to the scene as it was opened or saved, and reports whether that is a change. It can be undone.
func (d *Document) Reset() bool {
	if !d.Edited() {
		return false
	}
	d.checkpoint()
	d.Scene = d.InPresentView(d.opened)
	d.lessonSteps = 0
	return true
}

// RollBack goes back to an earlier scene, and forgets the edits since. It is for edits that cannot be drawn.
func (d *Document) RollBack(s loaded.Scene) {
	wanted := d.InPresentView(s)
	for i, earlier := range slices.Backward(d.undo) {
		if reflect.DeepEqual(d.InPresentView(earlier), wanted) {
			d.undo = d.undo[:i]
			break
		}
	}
	CopyView(&s, d.Scene)
	d.Scene = s
	d.file.pending = nil
}
