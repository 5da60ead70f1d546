// Package paths selects, adds, removes and tunes the paths of the open document.
package paths

import (
	"cmp"
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Paths owns the selection, and makes the edits that act on it.
type Paths struct {
	Editor   *editor.Editor
	Figure   *live.Figure
	Player   *playback.Player
	Viewport *viewport.Viewport
	Notices  *notice.Board

	// plot is the index of the selected plot, and selected that of the path in the plot's source.
	plot, selected int
}

// withSelected acts on the selected path, once every edit has reached the picture.
func (p *Paths) withSelected(act func(s loaded.Scene, index int)) {
	p.Figure.WhenCurrent(func() {
		if why := p.Obstacle(); why != "" {
			p.Notices.Show(why)
			return
		}
		act(p.Scene(), p.selected)
	})
}

// Obstacle returns why nothing can be done to the selected path, or "".
func (p *Paths) Obstacle() string {
	_, found := p.Selected()
	return command.Unless(found, "There is no path; double-click the surface to start one")
}

// restartWith makes an edit of the paths. They share one clock, so all start again.
func (p *Paths) restartWith(s loaded.Scene, selected int) {
	if err := cmp.Or(s.CheckTrainable(), scene.CheckEffort(len(s.Paths), s.Training.Steps)); err != nil {
		p.Notices.Show("No new path: " + err.Error())
		return
	}
	p.apply(s)
	p.Figure.WhenCurrent(func() {
		p.Select(selected)
		p.Player.Restart()
	})
}

// StartAt adds a path to the selected plot that descends as the selected one does. The plot's ranges stay as they are.
func (p *Paths) StartAt(x, y float64) {
	selected, _ := p.Selected()
	s := p.Scene()
	s.Paths = append(slices.Clip(s.Paths), scene.Path{Start: s.Surface.Place(x, y), Tuning: selected.Tuning})
	p.restartWith(s, len(s.Paths)-1)
	p.Editor.Changed(true)
}

// BeginMove starts a drag of the selected path's start.
func (p *Paths) BeginMove() {
	p.Editor.Document().BeginGesture()
	p.Player.ShowWholePaths()
}

// MoveTo drags that start to a place, rounded to what a person would type. A closer view keeps more digits.
func (p *Paths) MoveTo(x, y float64) {
	if _, found := p.Selected(); !found {
		return
	}
	box := p.Plot().Terrain.Box
	zoom := float64(p.Viewport.Layout.Zoom(p.Viewport.Pose))
	parts := max(zoom, 3)
	x = ui.RoundedWithin(x, (box.X.Hi-box.X.Lo)/parts)
	y = ui.RoundedWithin(y, (box.Y.Hi-box.Y.Lo)/parts)
	if s := p.Plot().Scene; s.Curved() { // which shows one axis, so the start keeps its place on the other
		start := p.Plot().Landscape.Paths[p.Selection().Path].Points[0]
		if s.Picture.SectionAxis() == 0 {
			y = start.Y
		} else {
			x = start.X
		}
	}
	if s, err := edit.MoveStart(p.Scene(), p.selected, x, y); err == nil {
		p.Editor.Continue(p.Whole(s), true)
	}
}

// EndMove ends the drag, and lets the plot's ranges suit the new paths.
func (p *Paths) EndMove() { p.Editor.Changed(false) }

// Race replaces the paths by one for each optimizer, from the selected start.
func (p *Paths) Race() {
	p.withSelected(func(s loaded.Scene, index int) {
		if s.Picture.HasLesson() {
			s.Picture.Panel = scene.PanelDescent
		}
		if len(edit.Starts(s)) > 1 {
			p.Notices.Show("Ctrl+Z brings the other paths back")
		}
		p.restartWith(edit.Race(s, edit.StartsAt(s, index), nn.RaceOptimizers()), 0)
	})
}

// add adds a path from the selected start.
func (p *Paths) add(optimizer nn.Optimizer) {
	p.withSelected(func(s loaded.Scene, index int) {
		alone := edit.Race(s, edit.StartsAt(s, index), []nn.Optimizer{optimizer})
		s.Paths = slices.Concat(s.Paths, alone.Paths.Trained())
		p.restartWith(s, len(s.Paths)-1)
	})
}

// setOptimizer changes that of the selected path, or of all.
func (p *Paths) setOptimizer(optimizer nn.Optimizer, all bool) {
	p.withSelected(func(s loaded.Scene, index int) {
		changed := edit.ChangePath(s, target(index, all), func(path *scene.Path) {
			if s.DescentOf(*path).Optimizer != optimizer {
				*path = path.Using(optimizer)
			}
		})
		p.restartWith(changed, index)
	})
}

// target returns the index that stands for one path, or for all.
func target(index int, all bool) int {
	if all {
		return scene.EveryPath
	}
	return index
}

// ToggleHidden hides or shows the selected path.
func (p *Paths) ToggleHidden() {
	p.withSelected(func(s loaded.Scene, index int) {
		p.apply(edit.ChangePath(s, index, func(path *scene.Path) { path.Hidden = !path.Hidden }))
	})
}

// Remove removes the selected path, unless it is from a file or a lesson needs it.
func (p *Paths) Remove() {
	p.withSelected(func(s loaded.Scene, index int) {
		hiddenByLesson := p.Viewport.FullPanel && p.Figure.Panel.Lesson() != nil
		switch why := p.RemovalObstacle(); {
		case why != "":
			p.Notices.Show(why)
		case !hiddenByLesson:
			p.apply(edit.RemovePath(s, index))
		}
	})
}

// RemovalObstacle returns why the selected path cannot be removed, or "".
func (p *Paths) RemovalObstacle() string {
	switch path, _ := p.Selected(); {
	case path.Recorded:
		return "This path is from a file; I hides it"
	case len(p.Scene().Paths) == 1 && p.Figure.Panel.FollowsBall():
		return "The lesson follows this path; start another before you remove it"
	}
	return p.Obstacle()
}
