package app

import (
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
)

// quitKey quits with Ctrl, even while the splash is shown.
const quitKey = 'Q'

type (
	lines    = []command.Line
	commands = []command.Command
	keys     = []command.Key
)

// commandTable declares every command with its keys, its button and its line of the help, in the help's order.
// A setting's key comes from its row of scene.Settings.
func (p *parts) commandTable(quit func()) []command.Section {
	return []command.Section{
		{Heading: "Camera", Lines: p.cameraCommands()},
		{Heading: "Paths", Lines: slices.Concat(p.pathCommands(), p.settings.Lines("Paths"), p.playbackCommands())},
		{Heading: "Scene", Lines: p.sceneCommands()},
		{Heading: "Panel", Lines: p.panelCommands()},
		{Heading: "Surface", Lines: slices.Concat(p.settings.Lines("Surface"), p.surfaceCommands())},
		{Heading: "Picture", Lines: slices.Concat(p.slideCommands(), p.windowCommands(quit))},
	}
}

// key is a plain key, and typed a character.
func key(code input.Key) keys { return keys{command.Plain(code)} }
func typed(char rune) keys    { return keys{command.Typed(char)} }

// square is a button with a picture, and word one with a label and a width in units.
func square(icon ui.Icon, tip string) func() command.Button { return sized(icon, 0, tip) }

func word(label string, width float32, tip string) func() command.Button {
	return sized(ui.Word(label), width, tip)
}

func sized(icon ui.Icon, width float32, tip string) func() command.Button {
	return func() command.Button { return command.Button{Icon: icon, Width: width, Tip: tip} }
}

// lit makes a button prominent while something is on.
func lit(on func() bool, look func() command.Button) func() command.Button {
	return func() command.Button {
		button := look()
		button.Prominent = on()
		return button
	}
}

func (p *parts) cameraCommands() lines {
	return lines{
		{Input: "Drag", Help: "Orbit"},
		{Input: "Shift-drag, right-drag", Help: "Pan"},
		{Input: "Scroll", Help: "Zoom towards the pointer"},
		{Input: "{}", Positions: "WASD", Help: "Fly; with Shift, faster"},
		{Input: "{} and {}", Positions: "Q E", Help: "Down and up"},
		{Help: "Drag orbits or looks around", Commands: commands{
			{Name: "look around", Keys: key('F'), Run: p.toggleLookAround},
		}},
		{Help: "Opening view; contour map", Commands: commands{
			{Name: "opening view", Keys: key('R'), Run: p.navigator.Reset, Button: square(ui.HomeIcon, "Opening view")},
			{
				Name: "map", Keys: key('T'), Run: p.navigator.ShowMap,
				Button: word("Map", 48, "The contour map from the top"),
			},
		}},
	}
}

func (p *parts) pathCommands() lines {
	return lines{
		{Input: "Double-click", Help: "Start a path there"},
		{Input: "Drag a start", Help: "Move it"},
		{Input: "Click a ball, {} {}", Help: "Select a path", Commands: commands{
			{Name: "previous path", Keys: key(input.KeyUp), Repeats: true, Run: func() { p.paths.SelectNext(-1) }},
			{Name: "next path", Keys: key(input.KeyDown), Repeats: true, Run: func() { p.paths.SelectNext(1) }},
		}},
		{Help: "Hide it; remove it", Commands: commands{
			{Name: "hide path", Keys: key('I'), Run: p.paths.ToggleHidden, Button: p.pathControls.HideButton},
			{
				// A Mac labels its Backspace "delete".
				Name: "remove path", Keys: keys{command.Plain(input.KeyDelete), command.Plain(input.KeyBackspace)},
				Run: p.paths.Remove, Button: word("Remove", 70, "Remove the selected path"),
			},
		}},
		{Help: "Race all optimizers from it", Commands: commands{{
			Name: "race", Keys: key('X'), Run: p.paths.Race,
			Button: word("Race", 50, "Race all optimizers from this start"),
		}}},
	}
}

func (p *parts) playbackCommands() lines {
	const narrow = 25.2
	return lines{
		{Help: "Play or pause; start again", Commands: commands{
			{Name: "play", Keys: key(input.KeySpace), Run: p.player.Toggle, Button: p.player.PlayButton},
			{Name: "restart", Keys: key(input.KeyHome), Run: p.player.Restart},
		}},
		{Input: "{} and {}", Help: "One step back or on", Commands: commands{{
			Name: "step back", Keys: typed(','), Run: func() { p.player.StepBy(-1) },
			Button: square(ui.BackIcon, "One step back"),
		}, {
			Name: "step on", Keys: typed('.'), Run: func() { p.player.StepBy(1) },
			Button: square(ui.ForwardIcon, "One step on"),
		}}},
		{Input: "{} and {}", Help: "Slower or faster", Commands: commands{{
			Name: "slower", Keys: typed('['), Run: func() { p.player.ChangeSpeed(-1) },
			Button: sized(ui.Glyph("«"), narrow, "Slower"),
		}, {
			Name: "faster", Keys: typed(']'), Run: func() { p.player.ChangeSpeed(1) },
			Button: sized(ui.Glyph("»"), narrow, "Faster"),
		}}},
	}
}

func (p *parts) sceneCommands() lines {
	return lines{
		{Help: "Switch to another scene", Commands: commands{{
			Name: "scenes", Keys: key('M'), AlsoWhile: command.InMenu, Run: p.library.ToggleMenu,
			Button: word("Scenes", 68, "Switch to another scene"),
		}}},
		{Help: "Type a formula", Commands: commands{{
			Name: "type formula", Keys: key('Z'), Run: p.formula.Type,
			Button: word("Formula", 74, "Type a surface of your own"),
		}}},
		{Help: "Change settings and numbers", Commands: commands{{
			Name: "edit", Keys: key('C'), Run: p.drawer.ToggleScene,
			Button: lit(p.drawer.ShowsScene, word("Edit", 48, "Change the paths, the surface and the network")),
		}}},
		{Help: "Undo; redo", Commands: commands{{
			Name: "undo", Keys: keys{command.Ctrl('Z')}, Repeats: true, Run: p.editor.Undo,
			Button: sized(ui.Glyph("↶"), 28, "Undo"),
		}, {
			Name: "redo", Keys: keys{command.CtrlShift('Z'), command.Ctrl('Y')}, Repeats: true, Run: p.editor.Redo,
			Button: sized(ui.Glyph("↷"), 28, "Redo"),
		}}},
		{Help: "Save the scene", Commands: commands{{
			Name: "save", Keys: keys{command.Ctrl('S')}, AlsoWhile: command.Typing, Run: p.saver.Save,
			Button: word("Save scene", 96, "Save the scene as a TOML file"),
		}}},
	}
}

func (p *parts) panelCommands() lines {
	move := func(by int, wholeCycle bool) func() { return func() { p.lesson.Move(by, wholeCycle) } }
	with := func(modifier func(input.Key) command.Key, a, b input.Key) keys { return keys{modifier(a), modifier(b)} }
	stepping := lines{
		{Help: "Cycle, derivation or descent", Commands: commands{
			{Name: "next tab", Keys: key(input.KeyTab), Run: p.panel.NextTab},
		}},
		{Input: "{} {}, {} {}", Help: "Previous or next step", Commands: commands{{
			Name: "previous step", Keys: with(command.Plain, input.KeyLeft, input.KeyPageUp),
			Repeats: true, Run: move(-1, false), Button: square(ui.Chevron(-1), "Previous step"),
		}, {
			Name: "next step", Keys: with(command.Plain, input.KeyRight, input.KeyPageDown),
			Repeats: true, Run: move(1, false),
			Button: lit(func() bool { return true }, square(ui.Chevron(1), "Next step")),
		}}},
		{Input: "Shift ← →", Help: "A whole cycle", Commands: commands{{
			Name: "previous cycle", Keys: with(command.Shift, input.KeyLeft, input.KeyPageUp),
			Repeats: true, Run: move(-1, true),
		}, {
			Name: "next cycle", Keys: with(command.Shift, input.KeyRight, input.KeyPageDown),
			Repeats: true, Run: move(1, true),
		}}},
	}
	holdBack := command.Command{
		Name: "hold-back", Run: p.lesson.ToggleHoldBack,
		Button: lit(p.lesson.HoldsBack, word("Ask", 46, "Hold each result back until the next key press")),
	}
	return slices.Concat(stepping, p.settings.Lines("Panel", holdBack), lines{
		{Help: "Autoplay", Commands: commands{{
			Name: "autoplay", Keys: key('O'), Run: p.lesson.ToggleAutoplay,
			Button: lit(p.lesson.Autoplaying, word("Autoplay", 80, "Go through the cycle unattended")),
		}}},
		{Help: "Fill the window", Commands: commands{
			{Name: "fill window", Keys: key('L'), Run: p.panel.ToggleFull, Button: p.panel.FullButton},
		}},
		{Input: "Click an edge", Help: "Put its weight on an axis"},
	})
}

func (p *parts) surfaceCommands() lines {
	return lines{
		{Help: "One pattern's error alone", Commands: commands{
			{Name: "next pattern", Keys: key('B'), Run: p.plane.NextPattern},
		}},
	}
}

func (p *parts) slideCommands() lines {
	const slidesTip = "Pictures, movies and tours ({}); P saves a picture at once"
	return lines{
		{Help: "Save a PNG in this folder", Commands: commands{
			{Name: "screenshot", Keys: key('P'), Run: p.exporter.Screenshot},
		}},
		{Help: "Export a picture or a movie", Commands: commands{{
			Name: "slides", Keys: keys{command.Ctrl('E')}, Run: p.drawer.ToggleSlides,
			Button: lit(p.drawer.ShowsSlides, square(ui.CameraIcon, slidesTip)),
		}}},
		{Help: "Mark a tour's stop; caption it", Commands: commands{
			{
				Name: "mark stop", Keys: key('Y'), Run: p.stops.Mark,
				Button: word("Mark this view", 120, "Add it as a stop, after the present one"),
			},
			{Name: "caption stop", Keys: key(input.KeyEnter), Run: p.stops.TypeCaption},
		}},
		{Help: "Present the tour", Commands: commands{{
			Name: "present", Keys: key(input.KeyF5), AlsoWhile: command.Typing, Run: p.tour.Start,
			Button: word("Present", 74, "From the first stop, with → and ← or a clicker; Esc ends it"),
		}}},
	}
}

func (p *parts) windowCommands(quit func()) lines {
	theme := command.Command{Name: "theme", Button: square(ui.Glyph("◐"), "Light or dark")}
	return slices.Concat(p.settings.Lines("Picture", theme), lines{
		{Input: "{} and {}", Help: "Larger or smaller text", Commands: commands{
			{Name: "larger text", Keys: append(typed('+'), typed('=')...), Run: func() { p.viewport.ScaleText(1) }},
			{Name: "smaller text", Keys: typed('-'), Run: func() { p.viewport.ScaleText(-1) }},
		}},
		{Help: "Hide the controls", Commands: commands{
			{Name: "hide controls", Keys: key('H'), Run: p.toggleControls},
		}},
		{Input: "{}, {}", Help: "Full screen", Commands: commands{{
			Name: "full screen", Keys: keys{command.Plain(input.KeyF11), command.Alt(input.KeyEnter)},
			Run: func() { p.platform.SetFullScreen(!p.platform.FullScreen()) },
		}}},
		{Help: "Open or close this help", Commands: commands{
			{Name: "help", Keys: typed('?'), Run: p.help.Toggle, Button: square(ui.Glyph("?"), "All keys")},
			{Name: "escape", Keys: key(input.KeyEscape), Run: p.escape},
		}},
		{Help: "Quit", Commands: commands{{
			Name: "quit", Keys: keys{command.Ctrl(quitKey)}, Run: quit,
			AlsoWhile: command.Typing | command.InMenu | command.Dragging,
		}}},
	})
}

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
		p.notices.Show(p.commands.KeyName("hide controls") + " brings the controls back")
	}
}

// escape closes the help, or else ends a presentation, or else leaves full screen.
func (p *parts) escape() {
	switch {
	case p.help.IsOpen():
		p.help.Close()
	case p.tour.Presenting():
		p.tour.Leave()
	case p.platform.FullScreen():
		p.platform.SetFullScreen(false)
	}
}
