// Package document holds a scene that is being edited: its undo history, and what is known of its file.
//
// An edit replaces the whole scene, so the history is a list of scenes. The way of looking at a scene (its theme,
// overlays and panel) is no edit: it has no step in the history, and undoing leaves it alone.
package document

import (
	"cmp"
	"reflect"
	"slices"

	"errorscape/assets"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Document is a scene with its edits.
type Document struct {
	Source store.Source
	// Scene is the present one. Assigning to it makes no step to undo; see [Document.Edit].
	Scene loaded.Scene
	// LastView is the scene with the camera and the moment that it had when it left the window, or nil.
	LastView *loaded.Scene

	// opened is the scene as it was opened or last saved.
	opened     loaded.Scene
	undo, redo []loaded.Scene
	// gestureStart is how many steps there were to undo when the present drag or typing began.
	gestureStart int
	// lessonSteps is the length to which stepping through a lesson has extended the run, or 0.
	lessonSteps int
	file        file
}

// Override changes a scene that has been read from a file, as the command's flags do.
type Override func(loaded.Scene) (loaded.Scene, error)

// New makes a document of a scene that came from a source, and reads the files that it names. The override, which
// may be nil, is applied whenever the source's file is read again.
func New(source store.Source, s loaded.Scene, override Override) (*Document, error) {
	s, err := resolve(s)
	if err != nil {
		return nil, err
	}
	return &Document{Source: source, Scene: s, opened: s, file: file{contents: s, override: override}}, nil
}

// OpenBuiltIn makes a document of the built-in scene of that name.
func OpenBuiltIn(name string) (*Document, error) {
	source, err := store.Open(name)
	if err != nil {
		return nil, err
	}
	return New(source, source.Scene, nil)
}

// BuiltIn reports whether the document is one of the built-in scenes.
func (d *Document) BuiltIn() bool {
	return d.Source.Path == "" && slices.Contains(assets.SceneNames(), d.Source.Name)
}

// HasBuiltInTour reports whether the tour is one that comes with a built-in, and is in no file of the user's.
func (d *Document) HasBuiltInTour() bool {
	if d.Source.IsSceneFile() || len(d.Scene.Tour) == 0 {
		return false
	}
	return slices.ContainsFunc(assets.SceneNames(), func(name string) bool {
		builtIn, err := loaded.Load(name)
		return err == nil && reflect.DeepEqual(builtIn.Tour, d.Scene.Tour)
	})
}

// Opened returns the scene as it was opened or last saved.
func (d *Document) Opened() loaded.Scene { return d.opened }

// SurfaceReplaced reports whether a formula has taken the place of the surface that the document opened with.
func (d *Document) SurfaceReplaced() bool {
	return !d.opened.SameKind(d.Scene) && d.Scene.Equation() != nil && len(d.Scene.Others)+len(d.opened.Others) == 0
}

// Edited reports whether the scene differs from the opened one by more than the way of looking at it.
func (d *Document) Edited() bool { return !reflect.DeepEqual(d.Scene, d.InPresentView(d.opened)) }

// Unsaved reports whether there are edits to lose. The steps that a lesson has added are none.
func (d *Document) Unsaved() bool {
	extended := d.InPresentView(d.opened)
	extended.Training.Steps = max(extended.Training.Steps, d.lessonSteps)
	return d.Edited() && !reflect.DeepEqual(d.Scene, extended)
}

// Effort estimates how many edits it would take to make the scene again. Every few typed letters count as one.
func (d *Document) Effort() int {
	const lettersPerEdit = 4
	typedTexts := func(s loaded.Scene) []string { return append(s.Words().Own(), s.Surface.Formula) }
	letters, known := 0, typedTexts(d.opened)
	for _, text := range typedTexts(d.Scene) {
		if !slices.Contains(known, text) {
			letters += len(text)
		}
	}
	return len(d.undo) + letters/lettersPerEdit
}

// Offscreen returns the scene to keep of a document whose view the window cannot be asked for.
func (d *Document) Offscreen() loaded.Scene {
	if d.LastView != nil {
		return *d.LastView
	}
	return d.Scene.WithoutMoment().Words().Truthful()
}

// ExtendForLesson lets the paths run for more steps. That is no edit, and undoing keeps those steps.
func (d *Document) ExtendForLesson(steps int) {
	d.Scene.Training.Steps = steps
	d.lessonSteps = steps
}

// ForgetLessonSteps is for when the user has chosen the number of steps.
func (d *Document) ForgetLessonSteps() { d.lessonSteps = 0 }

// SetView takes a view's panel and overlays, and keeps the scene's own caption and labels.
func (d *Document) SetView(view scene.View) {
	view.Caption = d.Scene.Picture.Caption
	view.Labels = d.Scene.Picture.Labels
	d.Scene.Picture.View = view
}

// InPresentView gives a scene the document's present way of looking, with its panel and pattern if those fit.
func (d *Document) InPresentView(s loaded.Scene) loaded.Scene {
	CopyView(&s, d.Scene)
	withPanel := s
	withPanel.Picture.Panel = d.Scene.Picture.Panel
	withPanel.Picture.Chain = d.Scene.Picture.Chain
	withPanel.Surface.Pattern = d.Scene.Surface.Pattern
	misfit := cmp.Or(withPanel.WithoutMoment().CheckPanel(), withPanel.CheckPattern(), withPanel.CheckSection())
	if s.SameKind(d.Scene) && misfit == nil {
		return withPanel.WithinNetwork()
	}
	return s
}

// CopyView copies the choices that need nothing to be computed again. The caption and the labels are not among them:
// those are edits.
func CopyView(to *loaded.Scene, from loaded.Scene) {
	picture := from.Picture
	picture.Panel = to.Picture.Panel
	picture.Chain = to.Picture.Chain
	picture.Caption = to.Picture.Caption
	picture.Labels = to.Picture.Labels
	to.Picture = picture
	to.Picture.View = picture.ForVariables(to.Surface.Variables())
	if to.Picture.Unit != "" && to.CheckUnit() != nil {
		to.Picture.Unit = ""
	}
	if to.CheckInputs() != nil {
		to.Picture.Inputs = nil
	}
	to.Lesson.HoldBack = from.Lesson.HoldBack && to.Traits().HasLesson
}
