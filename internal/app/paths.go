package app

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// selected is the path that the controls act on, if the document has it.
func (a *app) selected() (index int, found bool) {
	return a.frame.Selected, a.frame.Selected < len(a.document.scene.Paths)
}

// onSelected acts on the selected path, once any edit has reached the picture.
func (a *app) onSelected(act func(s loaded.Scene, index int)) {
	a.whenCurrent(func() {
		if index, found := a.selected(); found {
			act(a.document.scene, index)
		} else {
			a.notify("There is no path; double-click the surface to start one")
		}
	})
}

// setOff makes an edit of the paths. They share one clock, so all start again.
func (a *app) setOff(s loaded.Scene, selected int) {
	if err := scene.CheckEffort(len(s.Paths), s.Training.Steps); err != nil {
		a.notify("No new path: " + err.Error())
		return
	}
	a.edit(s, nil)
	a.whenCurrent(func() {
		a.frame.Selected = max(min(selected, len(a.figure.Landscape.Paths)-1), 0)
		a.playback.restart()
	})
}

// startPath adds a path under the pointer, which descends as the selected one does.
func (a *app) startPath() {
	x, y, found := a.hovered()
	if !found {
		return
	}
	s, path := a.document.scene, scene.Path{Start: []float64{x, y}}
	if index, found := a.selected(); found {
		path.Tuning = s.Paths[index].Tuning
	}
	s.Paths = append(slices.Clip(s.Paths), path)
	a.setOff(s, len(s.Paths)-1)
	a.changed(true)
	a.navigator.steady = true // the legend grows, but the surface stays under the pointer
}

func (a *app) race() {
	a.onSelected(func(s loaded.Scene, index int) {
		if s.Picture.HasLesson() {
			s.Picture.Panel = scene.PanelDescent
		}
		if len(s.Starts()) > 1 {
			a.notify("Ctrl+Z brings the other paths back")
		}
		a.setOff(s.Racing(s.StartsAt(index), nn.Optimizers()), 0)
	})
}

func (a *app) addRacer(o nn.Optimizer) {
	a.onSelected(func(s loaded.Scene, index int) {
		s.Paths = slices.Concat(s.Paths, s.Racing(s.StartsAt(index), []nn.Optimizer{o}).Trained())
		a.setOff(s, len(s.Paths)-1)
	})
}

func (a *app) setOptimizer(o nn.Optimizer) {
	a.onSelected(func(s loaded.Scene, index int) {
		a.setOff(s.WithPath(a.tuned(index), func(p *scene.Path) {
			if s.DescentOf(*p).Optimizer != o {
				*p = p.Using(o)
			}
		}), index)
	})
}

func (a *app) toggleHidden() {
	a.onSelected(func(s loaded.Scene, index int) {
		a.edit(s.WithPath(index, func(p *scene.Path) { p.Hidden = !p.Hidden }), nil)
	})
}

func (a *app) removePath() {
	a.onSelected(func(s loaded.Scene, index int) {
		switch {
		case s.Paths[index].Recorded:
			a.notify("This path is from a file; I hides it")
		case len(s.Paths) == 1 && a.figure.FollowsBall():
			a.notify("The lesson follows this path; start another before you remove it")
		case !a.frame.FullPanel || a.figure.Lesson() == nil:
			a.edit(s.WithoutPath(index), nil)
		}
	})
}

func (a *app) selectNext(by int) {
	a.whenCurrent(func() {
		if count := len(a.figure.Landscape.Paths); count > 0 {
			a.frame.Selected = (a.frame.Selected + by + count) % count
		}
	})
}

// carryStart moves the selected path's start to the pointer.
func (a *app) carryStart() {
	index, found := a.selected()
	position, hit := a.navigator.pick(a.layout.View(a.frame.Pose), a.pointer.at)
	if !found || !hit || a.switching() {
		return
	}
	box := &a.figure.Terrain.Box
	x, y := box.Locate(position)
	if s, err := a.document.scene.WithStart(index, roundedWithin(x, (box.X.Hi-box.X.Lo)/3), roundedWithin(y, (box.Y.Hi-box.Y.Lo)/3)); err == nil {
		a.editFurther(s, true)
	}
	a.navigator.steady = true
}

// showWholePaths lets a drag's effect be seen, unless the balls have been paused on their way or a lesson holds them.
func (a *app) showWholePaths() {
	if p := &a.playback; p.playing || p.at == 0 && !a.figure.FollowsBall() {
		p.seek(p.timeline.Steps())
	}
}
