package loaded

import (
	"cmp"
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// Teaches reports whether the scene's lesson can work through the steps of a descent.
func (s Scene) Teaches(d nn.Descent) bool { return s.Untaught(d) == "" }

// Untaught names what keeps the scene's lesson from working through a descent, if anything does. A derivation takes
// only plain steps. A cycle may also have undampened momentum, and batches of one size in order.
func (s Scene) Untaught(d nn.Descent) string {
	derives := s.Picture.Panel == scene.PanelDerivation
	switch {
	case !s.Penalty.IsZero():
		return "a penalty"
	case d.Optimizer != nn.GD && (derives || d.Optimizer != nn.Momentum):
		return "the optimizer " + d.Optimizer.String()
	case d.Optimizer == nn.Momentum && d.Dampening != 0:
		return "dampening"
	case d.WeightDecay != 0:
		return "weight decay"
	case d.Noise != 0:
		return "noise"
	case d.Schedule.Varies():
		return "a schedule"
	case d.Batch == 0:
		return ""
	case derives:
		return "batches"
	case !d.InOrder:
		return "shuffled batches (--shuffle=false takes them in order)"
	case s.Patterns()%d.Batch != 0:
		return "batches of unequal size"
	}
	return ""
}

// TeachesPaths reports whether one plan of the lesson can work through every path.
func (s Scene) TeachesPaths() bool {
	return !slices.ContainsFunc(s.Paths, func(path scene.Path) bool {
		descent := s.DescentOf(path)
		return !s.Teaches(descent) || descent.Batch != s.DescentOf(s.Paths[0]).Batch
	})
}

// TaughtDescent returns that of the first path if the lesson can follow the paths, and else [Scene.Descent].
func (s Scene) TaughtDescent() nn.Descent {
	if len(s.Paths) == 0 || !s.TeachesPaths() {
		return s.Descent()
	}
	return s.DescentOf(s.Paths[0])
}

// Chain returns the parameter whose chain the panel shows, if it shows one.
func (s Scene) Chain() (at nn.Parameter, chosen bool) {
	if !s.Picture.HasChain() {
		return at, false
	}
	at, err := s.Parameter(s.Picture.Chain)
	return at, err == nil
}

// Taught returns the scene whose network the lesson is about: the guest, if the panel shows one.
func (s Scene) Taught() Scene {
	if s.HasGuest() {
		return s.Guest()
	}
	return s
}

// CheckChain accepts the parameter whose chain the picture has.
func (s Scene) CheckChain() error {
	if s.Picture.Chain == "" || s.anotherAccepts(Scene.CheckChain) {
		return nil
	}
	if !s.Traits().HasLesson {
		return s.errNoLesson()
	}
	_, err := s.Parameter(s.Picture.Chain)
	return err
}

// CheckUnit accepts the unit whose activation the picture has.
func (s Scene) CheckUnit() error {
	if s.Picture.Unit == "" || s.anotherAccepts(Scene.CheckUnit) {
		return nil
	}
	if !s.Traits().HasLesson {
		return s.errNoLesson()
	}
	s.Picture.Panel = cmp.Or(s.Picture.Panel, scene.PanelCycle)
	s.Lesson.Set = nil // which leaves the guest's shape as it is, and may be invalid
	_, err := s.Taught().Weights().Parameters().FindUnit(s.Picture.Unit)
	return err
}

func (s Scene) errNoLesson() error {
	return fmt.Errorf("a lesson needs %s, and the surface is %s", kind.LessonSource, s.Traits().Name)
}

// WithinNetwork drops a chain or a unit that the network no longer has, from the picture and from the tour.
func (s Scene) WithinNetwork() Scene {
	within := func(there Scene, view *scene.View) {
		if there.CheckChain() != nil {
			view.Chain = ""
		}
		if there.CheckUnit() != nil {
			view.Unit = ""
		}
	}
	within(s, &s.Picture.View)
	s.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		within(s.At(stop), &s.Tour[i].View)
	}
	return s
}
