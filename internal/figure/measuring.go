package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// showsWholeBox reports whether the scene's camera has all of a box in view.
func (l *plotLayout) showsWholeBox() bool {
	c := l.plot.Scene.Camera
	return !l.plot.isCurve() && c.Whole() && !c.Follow
}

// proportions is the shape of a plot's box on screen, and what its words and labels take of a cell.
type proportions struct {
	aspect   float32
	overhead mgl32.Vec2
}

// proportions measures them on a page. A slide's are the same from any direction.
func (l *plotLayout) proportions() proportions {
	u := l.pen.Unit
	usual := proportions{aspect: boxAspect, overhead: l.cellOverhead()}
	if !l.pen.OnPage() || !l.showsWholeBox() {
		return usual
	}
	room := draw.XYWH(0, 0, 480*u, 400*u)
	box := l.withinLabels(room)
	_, drawn := l.wholeView(box)
	heading := centredWords(l.pen, l.cell.words, room.W())
	return proportions{drawn.W() / drawn.H(), mgl32.Vec2{room.W() - box.W(), room.H() - box.H() + heading.H()}}
}

// heightOnAxis reports whether the box's own axis gives the height, so that a page can do without a bar of its own.
func (l *plotLayout) heightOnAxis() bool {
	const steepest = 65 // degrees, above which that axis is too short
	p := l.plot
	return l.pen.OnPage() && l.showsWholeBox() && p.shows(scene.PartAxes) && !p.Scene.Picture.Basins &&
		p.Scene.Camera.Elevation < steepest
}

// measureUse finds how much of a cell of a size the plots need, if their boxes have some room.
func (s *cellShape) measureUse(plots []*plotLayout, box draw.Rect, size mgl32.Vec2) {
	curveHeight := s.mostHeight
	s.mostWidth, s.mostHeight = 0, 0
	for _, l := range plots {
		used := size
		if l.plot.isCurve() {
			used[1] = min(size[1], curveHeight)
		} else if l.showsWholeBox() && boxSize(box) > 0 {
			_, drawn := l.wholeView(box)
			used = size.Add(mgl32.Vec2{drawn.W() - box.W() + 2, drawn.H() - box.H() + 2})
		}
		s.mostWidth = max(s.mostWidth, used[0], l.title.W()+2*(cellGutter+cellPadding)*l.pen.Unit)
		s.mostHeight = max(s.mostHeight, used[1])
	}
}

// wholeView returns the scene's own view of the whole box in some room, and the box's bounds in that view.
func (l *plotLayout) wholeView(room draw.Rect) (view camera.View, drawn draw.Rect) {
	f := Framing{size: room.Max, room: room, box: &l.content.Box}
	view = f.fit(direction(l.plot.Scene.Camera), 0, 1)
	var corners []mgl32.Vec2
	for _, corner := range f.box.Corners() {
		at, _ := view.Project(corner)
		corners = append(corners, at)
	}
	return view, draw.Bounds(corners...)
}

// withinMeasuredLabels is [plotLayout.withinLabels] for a page, which keeps no room for other views than its own.
func (l *plotLayout) withinMeasuredLabels(room draw.Rect) draw.Rect {
	u := l.pen.Unit
	inner := room.Inset(cellGutter*u, cellGutter*u)
	box := inner.Inset(45*u, 25*u)
	for range 4 {
		if !(boxSize(box) > 20*u) {
			break
		}
		view, drawn := l.wholeView(box)
		reach := l.axes.Reach(view, drawn)
		reach.Min[1] = min(reach.Min[1], drawn.Min[1]-8*u) // for a ball on the rim
		box.Min = inner.Min.Add(drawn.Min.Sub(reach.Min))
		box.Max = inner.Max.Sub(reach.Max.Sub(drawn.Max))
	}
	return box
}
