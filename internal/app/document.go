package app

import (
	"cmp"
	"reflect"
	"slices"

	"errorscape/assets"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// document is a scene with its edits.
type document struct {
	source store.Source
	// kept is set until a scene from the state folder has been read.
	kept *store.Kept
	// override, if there is one, is for the source's file when it is read again, and problem says why that last failed.
	override func(loaded.Scene) (loaded.Scene, error)
	problem  string
	unwatch  func()
	// filed is what the source's file said when it was last read or written. Its reload was the step to undo with the number reloaded.
	filed    loaded.Scene
	reloaded int
	// pending is a reload whose scene is not yet known to be one that can be drawn. Until then, saving must not take the file for its own.
	pending *filing
	// forked says that the reload has been undone, so that the file has changes which the scene lacks.
	forked bool
	// left is the view that it had when another document was opened.
	left *loaded.Scene
	// opened is the scene as it was opened or last saved.
	scene, opened  loaded.Scene
	undone, before []loaded.Scene
	// gesture is how many steps there were to undo when the present drag or typing began.
	gesture int
	// reached is the steps that the lesson has asked for.
	reached int
	keeping keeping
}

func newDocument(source store.Source, s loaded.Scene) *document {
	return &document{source: source, scene: s, opened: s, filed: s}
}

func (d *document) builtIn() bool {
	return d.source.Path == "" && slices.Contains(assets.SceneNames(), d.source.Name)
}

// checkpoint makes the changes that follow one step to undo.
func (d *document) checkpoint() { d.before, d.undone = append(d.before, d.scene), nil }

func (d *document) beginGesture() { d.gesture = len(d.before) }

// continueGesture makes a whole drag, or a whole formula, one step to undo.
func (d *document) continueGesture() {
	if len(d.before) <= d.gesture {
		d.checkpoint()
	}
}

// cancelGesture goes back to where the gesture began, and leaves nothing of it to undo.
func (d *document) cancelGesture() {
	if len(d.before) > d.gesture {
		d.scene, d.before = d.styled(d.before[d.gesture]), d.before[:d.gesture]
	}
}

func (d *document) undo() bool {
	d.forked = d.forked || d.reloaded > 0 && len(d.before) == d.reloaded
	return d.travel(&d.before, &d.undone)
}

func (d *document) redo() bool {
	done := d.travel(&d.undone, &d.before)
	d.forked = d.forked && !reflect.DeepEqual(d.scene, d.styled(d.opened))
	return done
}

func (d *document) travel(from, to *[]loaded.Scene) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, d.scene)
	s := d.styled((*from)[last])
	// Cycles that the lesson has added stay, or the lesson would jump back.
	if scene.CheckEffort(len(s.Paths), d.reached) == nil {
		s.Training.Steps = max(s.Training.Steps, d.reached)
	}
	d.scene, *from = s, (*from)[:last]
	return true
}

// retreat goes back to a scene that could be drawn, and forgets the edits since.
func (d *document) retreat(s loaded.Scene) {
	for i, earlier := range slices.Backward(d.before) {
		if reflect.DeepEqual(d.styled(earlier), d.styled(s)) {
			d.before = d.before[:i]
			break
		}
	}
	dress(&s, d.scene)
	d.scene, d.pending = s, nil
}

// replaced says that a formula has taken the place of the surface that the document opened with.
func (d *document) replaced() bool { return d.opened.Kind() != d.scene.Kind() }

func (d *document) edited() bool { return !reflect.DeepEqual(d.scene, d.styled(d.opened)) }

// reset goes back to the scene as it opened, and can be undone.
func (d *document) reset() bool {
	if !d.edited() {
		return false
	}
	d.checkpoint()
	d.scene, d.reached = d.styled(d.opened), 0
	return true
}

// styled gives a scene the present way of looking at it, which is not part of any edit.
func (d *document) styled(s loaded.Scene) loaded.Scene {
	dress(&s, d.scene)
	same := s
	same.Picture.Panel, same.Surface.Pattern = d.scene.Picture.Panel, d.scene.Surface.Pattern
	if s.Kind() == d.scene.Kind() && cmp.Or(same.WithoutMoment().CheckPanel(), same.CheckPattern()) == nil {
		return same
	}
	return s
}

// dress copies the choices that need nothing to be worked out again. The picture's words are not among them: those are edits.
func dress(s *loaded.Scene, as loaded.Scene) {
	as.Picture.Panel, as.Picture.Caption, as.Picture.Labels = s.Picture.Panel, s.Picture.Caption, s.Picture.Labels
	s.Picture, s.Lesson.HoldBack = as.Picture, as.Lesson.HoldBack && s.HasNetwork()
}
