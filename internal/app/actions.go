package app

func (p *parts) toggleLookAround() {
	if looksAround := p.navigator.ToggleLookAround(); looksAround {
		p.notices.Show("Dragging now looks around")
	} else {
		p.notices.Show("Dragging now orbits")
	}
}

func (p *parts) toggleControls() {
	p.viewport.Controls = !p.viewport.Controls
	if !p.viewport.Controls {
		p.ui.Cancel()
	}
	if !p.viewport.Controls && !p.viewport.Screen.Touch {
		p.notices.Show(p.commands.KeyName("hide controls") + " brings the controls back")
	}
}

// escape closes or ends the innermost thing. A text box, the palette or a menu takes the key before it comes here.
func (p *parts) escape() {
	switch leave := p.wayOut(); {
	case leave != nil:
		leave()
	case p.platform.FullScreen():
		p.platform.SetFullScreen(false)
	case p.hint.Shown():
		p.hint.Dismiss()
	}
}

// wayOut returns what closes the drawer, or else ends the tour or the ride. It is nil if none of them is on.
func (p *parts) wayOut() (leave func()) {
	switch {
	case p.drawer.Shown():
		return p.drawer.Close
	case p.tour.Presenting():
		return p.tour.Leave
	case p.rider.Riding():
		return p.rider.Toggle
	}
	return nil
}
