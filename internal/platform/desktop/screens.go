package desktop

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// screen is a monitor's place on the desktop, in the units of a window's size.
type screen struct {
	monitor *glfw.Monitor
	// workArea leaves out the task bar, the Dock and their like.
	bounds, workArea image.Rectangle
}

// screens lists the primary one first.
func screens() (all []screen) {
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		x, y, width, height := monitor.GetWorkarea()
		all = append(all, screen{
			monitor:  monitor,
			bounds:   rectangle(image.Pt(monitor.GetPos()), image.Pt(mode.Width, mode.Height)),
			workArea: rectangle(image.Pt(x, y), image.Pt(width, height)),
		})
	}
	return all
}

func rectangle(corner, size image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func contentOf(window *glfw.Window) image.Rectangle {
	return rectangle(image.Pt(window.GetPos()), image.Pt(window.GetSize()))
}

// screenUnder is the screen that shows most of a window, or else the first.
func screenUnder(window image.Rectangle, all []screen) (chosen screen, found bool) {
	most := -1
	for _, s := range all {
		shown := s.bounds.Intersect(window)
		if area := shown.Dx() * shown.Dy(); area > most {
			chosen, most = s, area
		}
	}
	return chosen, len(all) > 0
}

// fitToScreen brings a window and its frame within the work area of its screen.
func fitToScreen(window *glfw.Window) {
	content := contentOf(window)
	s, found := screenUnder(content, screens())
	if !found {
		return
	}
	left, top, right, bottom := window.GetFrameSize()
	room := s.workArea
	room.Min = room.Min.Add(image.Pt(left, top))
	room.Max = room.Max.Sub(image.Pt(right, bottom))
	fitting := fit(content, room)
	if fitting.Size() != content.Size() {
		window.SetSize(fitting.Dx(), fitting.Dy())
	}
	// On X11 a window that has yet to be shown is at the origin, and its manager will find it a better place.
	unplaced := content.Min == image.Point{} && window.GetAttrib(glfw.Visible) == glfw.False
	if fitting.Min != content.Min && !unplaced {
		window.SetPos(fitting.Min.X, fitting.Min.Y)
	}
}

// fit moves a window into a room by the shortest way. One that is too large shrinks, keeps its shape, and is centred.
func fit(window, room image.Rectangle) image.Rectangle {
	if room.Empty() || window.Empty() {
		return window
	}
	size := window.Size()
	scale := min(float64(room.Dx())/float64(size.X), float64(room.Dy())/float64(size.Y))
	if scale >= 1 {
		x := min(max(window.Min.X, room.Min.X), room.Max.X-size.X)
		y := min(max(window.Min.Y, room.Min.Y), room.Max.Y-size.Y)
		return rectangle(image.Pt(x, y), size)
	}
	// The margin shows that it is a window, and keeps a desktop from maximising it.
	const share = 0.9
	shrunk := func(side int) int { return max(int(math.Round(share*scale*float64(side))), 1) }
	size = image.Pt(shrunk(size.X), shrunk(size.Y))
	return rectangle(room.Min.Add(room.Size().Sub(size).Div(2)), size)
}
