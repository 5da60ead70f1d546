package figure

import (
	"cmp"
	"image"
	"math"

	"errorscape/camera"
	"errorscape/internal/figure/function"
	"errorscape/internal/figure/surface"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// Frame is all that may differ between two pictures of one figure.
type Frame struct {
	Size image.Point
	// Screen is zero but in a browser's window.
	Screen Screen
	Pose   camera.Pose
	// Framed takes only the pose's direction, and fits each plot to its room, or as much of it as Aim asks for.
	Framed bool
	Aim    scene.Aim
	// Step is how far the paths have come.
	Step float64
	// Plot is the index of the one that the panel is about. Selected is the path of it that a moving surface and the
	// panel follow.
	Plot, Selected int
	// Riding runs from 0 to 1 as each plot's camera leaves a pose that is not framed, to follow its own ball.
	Riding float32
	Place
	// Hovered is the number of the lesson whose sources are marked, if any.
	Hovered quantity.Quantity
	// Pointed, unless it is nil, is the place whose network the function panel shows instead of the ball's.
	Pointed *Pointed
	// HeldChart, unless it is nil, keeps that panel's axes as they were when a data point began to be dragged.
	HeldChart *function.Chart
	// FullPanel lets the panel fill the picture.
	FullPanel   bool
	TextScale   float32
	Transparent bool
	// Controls leaves room for the window's controls, and Drawer so many units more above them.
	// While there is no drawer, the plots leave Hint units there.
	Controls     bool
	Drawer, Hint float32
	// TourControls leaves room for the buttons that step through a tour.
	TourControls bool
	// Draft trades the surface's exact outline for speed, and Hurried its samples if they are costly.
	Draft, Hurried bool
	// InMotion says that the frame is seen for only an instant. Its labels may fade in and out, where a still has each
	// whole or not at all, and its mesh may be coarser.
	InMotion bool

	// saved is set by [Figure.Still], and so never in the window.
	saved bool
}

// Looking returns the frame as a scene's camera sees it.
func (frame Frame) Looking(c scene.Camera) Frame {
	frame.Pose = direction(c)
	frame.Framed = true
	frame.Aim = c.Aim
	return frame
}

func direction(c scene.Camera) camera.Pose {
	return camera.Pose{Azimuth: float32(c.Azimuth), Elevation: float32(c.Elevation)}
}

// Opening returns the frame that the figure's scene asks for.
func (f *Figure) Opening(size image.Point) Frame {
	p := f.Plots[selectionOf(f.Prepared.parts()).Plot]
	return f.frameOf(f.Scene, Selection{Plot: p.index, Path: selectedPath(p.Scene)}, size)
}

// FrameOf returns the frame that a scene asks for. The scene has the figure's surfaces and paths, and its panel.
func (f *Figure) FrameOf(s loaded.Scene, size image.Point) Frame {
	return f.frameOf(s, selectionOf(s.Plots()), size)
}

func (f *Figure) frameOf(s loaded.Scene, selection Selection, size image.Point) Frame {
	s = s.WithinPaths()
	f.Panel.follow(selection.Plot)
	frame := Frame{
		Size:        size,
		Step:        float64(s.LastStep()),
		Plot:        selection.Plot,
		Selected:    selection.Path,
		Place:       Place{Cycle: max(s.Lesson.Cycle-1, 0), LessonStep: s.Lesson.Step, Held: s.Lesson.Held()},
		FullPanel:   s.Picture.PanelOnly && f.Panel.Shown(),
		TextScale:   float32(cmp.Or(s.Picture.TextSize, 1)),
		Transparent: s.Picture.Transparent,
	}.Looking(s.Camera)
	if l := f.Panel.Lesson(); l != nil && frame.LessonStep >= len(l.Plan) { // it was meant for the other lesson
		frame.LessonStep = 0
	}
	if f.Panel.FollowsBall() {
		frame.Step = f.Panel.ballStep(frame.Place)
	} else if !s.Picture.HasLesson() && s.Lesson.Cycle > 0 {
		frame.Step = float64(frame.Cycle)
	}
	if s.Picture.Step == nil {
		return frame
	}
	// A ball that is less than a step from its lesson's place is rolling there.
	step := *s.Picture.Step
	rolling := s.Lesson.Cycle > 0 && math.Abs(step-frame.Step) < 1
	frame.Step = step
	if !rolling {
		frame.Place = f.Panel.PlaceAt(frame, int(step))
	}
	return frame
}

// Showing returns a scene that opens at a frame's moment.
// It is the inverse of [Figure.FrameOf], but for the camera and the size.
func (f *Figure) Showing(s loaded.Scene, frame Frame) loaded.Scene {
	return f.showingMoment(f.selecting(s, frame.Selection()), frame)
}

// showingMoment is [Figure.Showing] but for the selection.
func (f *Figure) showingMoment(s loaded.Scene, frame Frame) loaded.Scene {
	s.Picture.PanelOnly = frame.FullPanel
	if !f.Panel.Shown() {
		s.Picture.Panel = scene.PanelNone
	}
	s.Picture.TextSize = unlessOne(notation.Round(float64(frame.TextScale), 6))
	s.Picture.Step = &frame.Step
	if f.Panel.FollowsBall() && frame.Step == f.Panel.ballStep(frame.Place) {
		s.Picture.Step = nil
	}

	s.Lesson.Cycle = 0
	s.Lesson.Step = 0
	s.Lesson.Revealed = false
	if f.Panel.Lesson() == nil {
		return s
	}
	s.Lesson.Cycle = frame.Cycle + 1
	if !f.Panel.FollowsBall() {
		s.Lesson.Cycle = unlessOne(s.Lesson.Cycle)
	}
	s.Lesson.Step = frame.LessonStep
	s.Lesson.Revealed = s.Lesson.HoldBack && !frame.Held
	return s
}

// unlessOne leaves a setting unwritten if it has the default of 1.
func unlessOne[Number int | float64](value Number) Number {
	if value == 1 {
		return 0
	}
	return value
}

func (frame Frame) haste() surface.Haste {
	switch {
	case !frame.Hurried:
		return surface.Patient
	case frame.Draft:
		return surface.HurriedDraft
	}
	return surface.Hurried
}
