package figure

import "errorscape/internal/draw"

// Screen is what is known of the display that shows a frame. With the zero value, all shrinks with the picture.
type Screen struct {
	// Density is the pixels to a CSS pixel.
	Density float32
	// Touch reports that the main pointer is a finger.
	Touch bool
}

// The units of a compact layout, in CSS pixels.
const (
	leastUnit  = 0.75
	mouseUnit  = 0.85
	fingerUnit = 1
	// leastFingerUnit is the smallest at which a finger can work the usual controls.
	leastFingerUnit = 0.9
)

// The measures of a compact layout, in control units.
const (
	compactControlHeight = 44
	// leastSideBySide is the width that has room for a panel beside the plots, and leastSide that of the panel.
	leastSideBySide = 640
	leastSide       = 356
	// leastDrawer has room for the tabs and a field, above a keyboard on the screen.
	leastDrawer = 130
)

// needsCompact reports whether a unit would make words too small to read, or buttons too small to hit.
func (s Screen) needsCompact(unit float32) bool {
	return unit < leastUnit*s.Density || s.Touch && unit < leastFingerUnit*s.Density
}

// controlUnit is that of a compact layout.
func (s Screen) controlUnit() float32 {
	if s.Touch {
		return fingerUnit * s.Density
	}
	return mouseUnit * s.Density
}

// stripHeight is that of a row of buttons.
func (l *Layout) stripHeight() float32 {
	if l.Compact {
		return wholePixels(compactControlHeight * l.ControlUnit)
	}
	return wholePixels(controlHeight * l.ControlUnit)
}

// fillCompactly is [Layout.fillSlide] for a small screen. The drawer takes the panel's place.
func (l *Layout) fillCompactly(frame Frame, p *Panel) (plotRoom, panelRoom draw.Rect) {
	hasDrawer := frame.Controls && frame.Drawer > 0
	switch {
	case frame.FullPanel && p.Shown():
		l.Panel = l.Figure
		l.Figure = draw.Rect{}
	case hasDrawer:
		l.Drawer = l.cutSide(&l.Figure)
	case p.Shown():
		l.Panel = l.cutSide(&l.Figure)
	}
	plotRoom, panelRoom = l.Figure, l.Panel
	if !frame.Controls {
		return plotRoom, panelRoom
	}
	l.FigureControls = plotRoom.CutBottom(l.stripHeight())
	l.PanelControls = panelRoom.CutBottom(l.stripHeight())
	if !hasDrawer {
		plotRoom.CutBottom(wholePixels(frame.Hint * l.ControlUnit))
	} else if under := panelRoom; under.W() > 0 {
		l.Drawer = l.cutSide(&under)
	}
	return plotRoom, panelRoom
}

// cutSide takes the room of the panel or the drawer off the right of a wide area, and off the foot of any other.
func (l *Layout) cutSide(area *draw.Rect) draw.Rect {
	u, width, height := l.ControlUnit, area.W(), area.H()
	if width >= 1.2*height && width >= leastSideBySide*u {
		return area.CutRight(wholePixels(max(0.44*width, leastSide*u)))
	}
	return area.CutBottom(wholePixels(max(0.47*height, min(leastDrawer*u, 0.6*height))))
}

// cutCompactControlsOffDesk is [Layout.cutControlsOffDesk] for a small screen, where each strip needs the whole width.
func (l *Layout) cutCompactControlsOffDesk(frame Frame, p *Panel, desk *draw.Rect) {
	if p.Shown() && (frame.Drawer == 0 || frame.FullPanel) {
		l.PanelControls = desk.CutBottom(l.stripHeight())
	}
	if frame.Drawer > 0 {
		l.Drawer = l.cutSide(desk)
	}
	if frame.FullPanel {
		return
	}
	l.FigureControls = desk.CutBottom(l.stripHeight())
	if frame.Drawer == 0 {
		desk.CutBottom(wholePixels(frame.Hint * l.ControlUnit))
	}
}
