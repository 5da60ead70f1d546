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
	return !l.plot.isCurve() && c.Aim.Whole() && !c.Follow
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

// usedWidth is how much of a cell's width the plot needs if its box has some room. Only a page measures that.
func (l *plotLayout) usedWidth(box draw.Rect, cellWidth float32) float32 {
	if !l.pen.OnPage() || !l.showsWholeBox() {
		return cellWidth
	}
	_, drawn := l.wholeView(box)
	return max(cellWidth-box.W()+drawn.W()+2, l.title.W()+2*(cellGutter+cellPadding)*l.pen.Unit)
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
	for range 3 {
		if !(boxSize(box) > 20*u) {
			break
		}
		view, drawn := l.wholeView(box)
		reach := l.axes.Reach(view, drawn)
		box.Min = inner.Min.Add(drawn.Min.Sub(reach.Min))
		box.Max = inner.Max.Sub(reach.Max.Sub(drawn.Max))
	}
	return box
}
