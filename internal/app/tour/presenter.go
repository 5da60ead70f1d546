// Package tour presents a scene's tour, and edits its stops.
package tour

import (
	"cmp"
	"fmt"
	"math"

	"errorscape/camera"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/input"
	"errorscape/internal/app/lessons"
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/viewport"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Presenter flies from stop to stop.
type Presenter struct {
	Editor    *editor.Editor
	Figure    *live.Figure
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Player    *playback.Player
	Paths     *paths.Paths
	Lesson    *lessons.Stepper
	Notices   *notice.Board
	// OnPresent is called at each stop of a presentation, to take away what the audience should not see.
	OnPresent func()

	// stop is the number of the present one, counting from 1, or 0 if there is none.
	stop int
	// visiting is true while the picture has that stop's words in place of the scene's.
	visiting bool
	// presentation is nil unless the tour is being presented.
	presentation *presentation
}

// presentation has what to go back to when it ends.
type presentation struct {
	view     scene.View
	controls bool
	// blank hides the whole picture.
	blank bool
}

// Presenting reports whether the tour is being presented.
func (p *Presenter) Presenting() bool { return p.presentation != nil }

// Blank reports whether the presenter has blanked the screen.
func (p *Presenter) Blank() bool { return p.Presenting() && p.presentation.blank }

func (p *Presenter) stops() []scene.Stop { return p.Editor.Scene().Tour }

func (p *Presenter) hasStop(number int) bool { return number >= 1 && number <= len(p.stops()) }

// Obstacle returns why the tour cannot be presented, or "" if it can.
func (p *Presenter) Obstacle() string {
	if len(p.stops()) == 0 {
		return "This scene has no tour yet; Y marks a view as its first stop"
	}
	return ""
}

// Start presents the tour from its first stop, without the controls.
func (p *Presenter) Start() {
	if why := p.Obstacle(); why != "" {
		p.Notices.Show(why)
		return
	}
	if !p.Presenting() {
		p.presentation = &presentation{view: p.Editor.Scene().Picture.View, controls: p.Viewport.Controls}
		p.Viewport.Controls = false
	}
	p.visit(1)
}

// TakeKey takes the keys that clickers send, during a presentation. Any key ends a blank screen.
func (p *Presenter) TakeKey(stroke input.Keystroke) (taken bool) {
	if !p.Presenting() || !stroke.Mods.Plain() {
		return false
	}
	by, blanks := 0, false
	switch stroke.Shortcut {
	case input.KeyRight, input.KeyPageDown, input.KeyDown:
		by = 1
	case input.KeyLeft, input.KeyPageUp, input.KeyUp:
		by = -1
	case 'B', '.':
		blanks = true
	}
	switch {
	case stroke.Action != input.Press:
	case p.presentation.blank || blanks:
		p.presentation.blank = !p.presentation.blank
		return true
	case by != 0:
		p.step(by)
	}
	return by != 0 || blanks
}

// step goes some stops on, or back, as far as there are any.
func (p *Presenter) step(by int) { p.visit(min(max(p.stop+by, 1), len(p.stops()))) }

// TakesChar reports whether a character belongs to a key that TakeKey has taken.
func (p *Presenter) TakesChar(char input.Char) bool { return p.Presenting() && char == '.' }

// Captions returns the caption and the labels on show: the present stop's during a visit, and else the scene's.
func (p *Presenter) Captions() (caption string, labels []scene.Label) {
	s := p.Editor.Scene()
	if p.visiting && p.hasStop(p.stop) {
		s = s.At(s.Tour[p.stop-1])
	}
	view := s.Words().View()
	return view.Caption, view.Labels
}

// WithCaptions gives a snapshot the caption and the labels on show.
func (p *Presenter) WithCaptions(s loaded.Scene) loaded.Scene {
	s.Picture.Caption, s.Picture.Labels = p.Captions()
	return s.Words().Truthful()
}

// Revisit goes to the present stop again, after the tour has changed. It reports whether one was being visited.
func (p *Presenter) Revisit() bool {
	if !p.visiting || len(p.stops()) == 0 {
		return false
	}
	p.visit(min(p.stop, len(p.stops())))
	return true
}

// visit flies to a stop, counting from 1.
func (p *Presenter) visit(number int) {
	if !p.hasStop(number) {
		return
	}
	if p.Presenting() {
		p.OnPresent()
	}
	p.stop = number
	d := p.Editor.Document()
	stop := d.Scene.Tour[number-1]
	there, err := figure.WithOpeningCycle(d.Scene.At(stop))
	if err := cmp.Or(there.CheckPanel(), err); err != nil {
		p.Notices.Show(fmt.Sprintf("Stop %d: %v", number, err))
		return
	}
	p.visiting = true
	p.Notices.Clear()
	p.Lesson.StopAutoplay()
	if !there.Picture.SameLesson(d.Scene.Picture.View) || there.Training.Steps != d.Scene.Training.Steps {
		p.Editor.Changed(false)
	}
	d.SetView(there.Picture.View)
	d.Scene.Training.Steps = there.Training.Steps
	from := p.Viewport.View()
	p.Figure.WhenCurrent(func() {
		if p.Editor.Document() == d && p.stop == number && p.visiting {
			p.fly(from, stop, there)
		}
	})
}

// fly sets the camera and the balls off for a stop, whose scene the figure now has.
func (p *Presenter) fly(from camera.View, stop scene.Stop, there loaded.Scene) {
	goal := p.Figure.FrameOf(there, p.Viewport.Size)
	p.Lesson.FlyTo(goal.Place)
	p.Paths.Choose(goal.Selection())
	p.Viewport.FullPanel = goal.FullPanel

	fromStep, toStep := p.Player.Position(), min(math.Floor(goal.Step), float64(p.Player.LastStep()))
	flight := p.Figure.NewFlight(from, fromStep, stop, toStep)
	p.Navigator.FlyTo(there.Camera, flight)
	rolls := p.Figure.Panel.FollowsBall() && math.Abs(toStep-fromStep) <= 1
	if rolls || !p.Viewport.Drawn() {
		p.Player.GlideTo(int(toStep))
	} else {
		p.Player.Fly(flight)
	}
}

// Leave takes the stop's words out of the picture. After a presentation, the panel and the controls come back too.
func (p *Presenter) Leave() {
	before := p.presentation
	p.presentation = nil
	p.visiting = false
	if before == nil {
		return
	}
	p.Viewport.Controls = before.controls
	p.Viewport.FullPanel = false
	restored := p.Editor.Scene()
	restored.Picture.View = before.view
	if restored.WithoutMoment().CheckPanel() == nil {
		p.Editor.Document().SetView(before.view)
		p.Editor.Changed(false)
	}
}

// Close leaves the tour and forgets the present stop, as another document is about to be opened.
func (p *Presenter) Close() {
	p.Leave()
	p.stop = 0
}

// Update ends a visit whose stop has gone, and one that is neither presented nor being worked on.
func (p *Presenter) Update(workedOn bool) {
	p.stop = min(p.stop, len(p.stops()))
	if p.stop == 0 || !p.Presenting() && !workedOn {
		p.Leave()
	}
}
