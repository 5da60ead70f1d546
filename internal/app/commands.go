package app

import (
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
	"errorscape/internal/export"
	"errorscape/internal/scene"
)

// quitKey quits with Ctrl, even while the splash is shown.
const quitKey = 'Q'

type (
	commands = []command.Command
	keys     = []command.Key
	// changes adds to the commands that are made from settings.
	changes = map[string]func(*command.Command)
)

// commandTable declares every command and gesture with its keys and its button, in the palette's order.
// A setting's commands come from its row of scene.Settings, and a page's from its fields.
func (p *parts) commandTable(quit func()) []command.Section {
	return []command.Section{
		{Heading: "Camera", Commands: p.needingCamera(p.cameraCommands())},
		{Heading: "Playing", Commands: p.playbackCommands()},
		{Heading: "Paths", Commands: slices.Concat(p.pathCommands(), p.settings.Keyed("Paths", nil))},
		{Heading: "Surface", Commands: p.surfaceCommands()},
		{Heading: "Panel", Commands: slices.Concat(p.panelCommands(), p.panel.TabCommands())},
		{Heading: "Lesson", Commands: p.lessonCommands()},
		{Heading: "Scene", Commands: p.sceneCommands(), Changing: p.library.Commands},
		{Heading: "Edit", Commands: slices.Concat(p.editCommands(), p.drawer.CommandsFor(p.drawer.ScenePages))},
		{Heading: "Look", Commands: p.lookCommands()},
		{Heading: "Side by side", Commands: p.plots.Commands()},
		{Heading: "Slides", Commands: slices.Concat(p.slideCommands(), p.drawer.CommandsFor(p.drawer.SlidePages))},
		{Heading: "Window", Commands: p.windowCommands(quit)},
	}
}

// key is a plain key, and typed a character.
func key(code input.Key) keys { return keys{command.Plain(code)} }
func typed(char rune) keys    { return keys{command.Typed(char)} }

// either is two plain keys.
func either(a, b input.Key) keys { return keys{command.Plain(a), command.Plain(b)} }

// square is a button with a picture, and word one with a label and a width in units.
func square(icon ui.Icon, tip string) func() command.Button { return sized(icon, 0, tip) }

func word(label string, width float32, tip string) func() command.Button {
	return sized(ui.Word(label), width, tip)
}

func sized(icon ui.Icon, width float32, tip string) func() command.Button {
	return func() command.Button { return command.Button{Icon: icon, Width: width, Tip: tip} }
}

func (p *parts) cameraCommands() commands {
	return commands{{
		Name: "orbit", Title: "Orbit", Basic: "Orbit", Gesture: "Drag", Touch: "Drag",
		Synonyms: "rotate turn spin mouse",
	}, {
		Name: "pan", Title: "Pan", Note: "Or drag with the right button", Gesture: "Shift-drag", Touch: "Two fingers",
		Synonyms: "move mouse",
	}, {
		Name: "zoom", Title: "Zoom towards the pointer", Basic: "Zoom", Gesture: "Scroll", Touch: "Pinch",
		Synonyms: "wheel mouse out",
	}, {
		Name: "fly", Title: "Fly", Basic: "Fly", Note: "With Shift, faster", Positions: "WASD",
		Synonyms: "move walk flight",
	}, {
		Name: "climb", Title: "Fly down and up", Positions: "QE", Synonyms: "climb sink altitude",
	}, {
		Name: "ride", Title: "Ride with the selected ball", Basic: "Ride", Synonyms: "follow chase",
		Keys: keys{command.Shift('F')}, Run: p.rider.Toggle, On: p.rider.Riding,
		Obstacle: p.rider.Obstacle, Button: word("Ride", 48, "Ride with the selected ball"),
	}, {
		Name: "fly to", Title: "Fly to a place", Note: "The small map shows once the axes are out of sight",
		Gesture: "Click the small map", Touch: "Tap the small map", Synonyms: "minimap locator",
	}, {
		Name: "look around", Title: "Let a drag look around, or orbit", Keys: key('F'), Run: p.toggleLookAround,
	}, {
		Name: "opening view", Title: "Opening view", Note: "From there, the whole plot", Synonyms: "reset home back",
		Keys: key('R'), Run: p.navigator.Reset, Button: square(ui.HomeIcon, "Opening view"),
	}, {
		Name: "map", Title: "Contour map from the top", Synonyms: "2d flat above",
		Keys: key('T'), Run: p.navigator.ShowMap, Button: word("Map", 48, "The contour map from the top"),
	}}
}

func (p *parts) playbackCommands() commands {
	const narrow = 25.2
	return commands{{
		Name: "play", Title: "Play or pause", Basic: "Play", Synonyms: "run stop animate",
		Keys: key(input.KeySpace), Run: p.player.Toggle, Button: p.player.PlayButton,
	}, {
		Name: "restart", Title: "Play from the start", Synonyms: "restart rewind again",
		Keys: key(input.KeyHome), Run: p.player.Restart,
	}, {
		Name: "step back", Title: "One step back", Keys: typed(','), Run: func() { p.player.StepBy(-1) },
		Button: square(ui.BackIcon, "One step back"),
	}, {
		Name: "step on", Title: "One step on", Synonyms: "forward", Keys: typed('.'),
		Run: func() { p.player.StepBy(1) }, Button: square(ui.ForwardIcon, "One step on"),
	}, {
		Name: "slower", Title: "Slower", Synonyms: "speed", Keys: typed('['), Run: func() { p.player.ChangeSpeed(-1) },
		Button: sized(ui.Glyph("«"), narrow, "Slower"),
	}, {
		Name: "faster", Title: "Faster", Synonyms: "speed", Keys: typed(']'), Run: func() { p.player.ChangeSpeed(1) },
		Button: sized(ui.Glyph("»"), narrow, "Faster"),
	}}
}

func (p *parts) pathCommands() commands {
	return commands{{
		Name: "start path", Title: "Start a path on the surface", Basic: "New path", Gesture: "Double-click",
		Touch: "Double-tap", Synonyms: "new add drop ball mouse",
	}, {
		Name: "move start", Title: "Move a path's start", Gesture: "Drag its dot", Touch: "Drag its dot",
		Synonyms: "mouse",
	}, {
		Name: "select path", Title: "Select a path", Note: "Or click its row of the legend", Gesture: "Click its ball",
		Touch: "Tap its ball", Synonyms: "mouse",
	}, {
		Name: "previous path", Title: "Select the previous path", Keys: key(input.KeyUp), Repeats: true,
		Run: func() { p.paths.SelectNext(-1) }, Obstacle: p.paths.Obstacle,
	}, {
		Name: "next path", Title: "Select the next path", Keys: key(input.KeyDown), Repeats: true,
		Run: func() { p.paths.SelectNext(1) }, Obstacle: p.paths.Obstacle,
	}, {
		Name: "hide path", Title: "Hide or show the selected path", Keys: key('I'),
		Run: p.paths.ToggleHidden, Obstacle: p.paths.Obstacle, Button: p.pathControls.HideButton,
	}, {
		// A Mac labels its Backspace "delete".
		Name: "remove path", Title: "Remove the selected path", Keys: either(input.KeyDelete, input.KeyBackspace),
		Run: p.paths.Remove, Obstacle: p.paths.RemovalObstacle, Button: word("Remove", 70, "Remove the selected path"),
	}, {
		Name: "race", Title: "Race all optimizers from this start", Synonyms: "compare", Keys: key('X'),
		Run: p.paths.Race, Obstacle: p.paths.Obstacle, Button: word("Race", 50, "Race all optimizers from this start"),
	}}
}

func (p *parts) surfaceCommands() commands {
	return slices.Concat(commands{{
		Name: "read height", Title: "Read x, y and the height", Gesture: "Hover", Touch: "Hold",
		Synonyms: "value mouse",
	}, {
		Name: "type formula", Title: "Type a formula", Synonyms: "function equation", Keys: key('Z'),
		Run: p.formula.Type, Button: word("Formula", 74, "Type a surface of your own"),
	}, {
		Name: "next pattern", Title: "One pattern's error alone", Note: "Each in turn, and then their sum",
		Keys: key('B'), Run: p.plane.NextPattern, Obstacle: p.plane.PatternObstacle,
	}}, p.settings.Keyed("Surface", nil), p.settings.Keyless(scene.PageSurface),
		p.settings.Keyless(scene.PagePenalty))
}

func (p *parts) panelCommands() commands {
	return commands{{
		Name: "panel", Title: "Close the panel, or bring it back", Synonyms: "hide show open sidebar",
		Keys: keys{command.Shift(input.KeyTab)}, Run: p.panel.Toggle, Button: p.panel.ToggleButton,
	}, {
		Name: "next tab", Title: "Next tab of the panel", Keys: key(input.KeyTab), Run: p.panel.NextTab,
	}, {
		Name: "fill window", Title: "Let the panel fill the window, or not", Synonyms: "maximise", Keys: key('L'),
		Run: p.panel.ToggleFull, Obstacle: p.panel.FullObstacle, Button: p.panel.FullButton,
	}}
}

func (p *parts) lessonCommands() commands {
	move := func(by int, wholeCycle bool) func() { return func() { p.lesson.Move(by, wholeCycle) } }
	holdBack := func(c *command.Command) {
		c.Run = p.lesson.ToggleHoldBack
		c.On = p.lesson.HoldsBack
		c.Obstacle = p.lesson.Obstacle
		c.Button = word("Ask", 38, "Hold each result back until the next key press")
	}
	return slices.Concat(commands{{
		Name: "previous step", Title: "Previous step", Keys: either(input.KeyLeft, input.KeyPageUp), Repeats: true,
		Run: move(-1, false), Button: square(ui.Chevron(-1), "Previous step"),
	}, {
		Name: "next step", Title: "Next step", Keys: either(input.KeyRight, input.KeyPageDown), Repeats: true,
		Run:    move(1, false),
		Button: func() command.Button { return command.Button{Icon: ui.Chevron(1), Tip: "Next step", Prominent: true} },
	}, {
		Name: "previous cycle", Title: "Previous cycle", Run: move(-1, true), Obstacle: p.lesson.Obstacle,
		Keys: keys{command.Shift(input.KeyLeft), command.Shift(input.KeyPageUp)}, Repeats: true,
	}, {
		Name: "next cycle", Title: "Next cycle", Run: move(1, true), Obstacle: p.lesson.Obstacle,
		Keys: keys{command.Shift(input.KeyRight), command.Shift(input.KeyPageDown)}, Repeats: true,
	}, {
		Name: "autoplay", Title: "Autoplay", Keys: key('O'), Run: p.lesson.ToggleAutoplay, On: p.lesson.Autoplaying,
		Obstacle: p.lesson.Obstacle, Button: word("Autoplay", 70, "Go through the cycle unattended"),
	}, {
		Name: "chain", Title: "Write a weight's gradient as one chain", Synonyms: "rule backpropagation",
		Note: "Then click another weight, or a unit for its bias", Run: p.lesson.ToggleChain, On: p.lesson.ShowsChain,
		Obstacle: p.lesson.Obstacle, Button: word("Chain", 48, "One weight's gradient as a chain of factors"),
	}, {
		Name: "unit", Title: "Show a unit on its activation's curve", Synonyms: "slope saturation operating point",
		Note: "Then click another unit", Run: p.lesson.ToggleUnit, On: p.lesson.ShowsUnit,
		Obstacle: p.lesson.Obstacle, Button: word("Unit", 40, "A unit on its activation's curve"),
	}, {
		Name: "gradient-bars", Title: "Show each layer's gradient as a bar", Synonyms: "vanishing exploding",
		Run: p.lesson.ToggleBars, On: p.lesson.ShowsBars,
		Obstacle: p.lesson.Obstacle, Button: word("Bars", 40, "The size of each layer's gradient"),
	}, {
		Name: "trace number", Title: "See where a number comes from", Gesture: "Hover", Synonyms: "mouse",
		Touch: "Hold", Obstacle: p.lesson.Obstacle,
	}, {
		Name: "pick axis", Title: "Put a weight on an axis", Gesture: "Click its edge", Synonyms: "diagram mouse",
		Touch: "Tap its edge", Obstacle: p.lesson.Obstacle,
	}}, p.settings.Keyed("Panel", changes{"hold-back": holdBack}))
}

func (p *parts) sceneCommands() commands {
	return commands{{
		Name: "save", Title: "Save the scene", Keys: keys{command.Ctrl('S')}, AlsoWhile: command.Typing,
		Run: p.saver.Save, Button: word("Save scene", 96, "Save the scene as a TOML file"),
	}, {
		Name: "copy link", Title: "Copy a link to this view", Synonyms: "share address url", Run: p.saver.CopyLink,
	}, {
		Name: "open file", Title: "Open a scene or a saved picture",
		Gesture: "Drop the file", Synonyms: "load import grid",
	}, {
		Name: "scenes", Title: "Switch to another scene", Keys: key('M'), AlsoWhile: command.InMenu,
		Run: p.library.ToggleMenu, Button: word("Scenes", 68, "Switch to another scene"),
	}}
}

func (p *parts) editCommands() commands {
	return commands{{
		Name: "edit", Title: "Change settings and numbers", Synonyms: "drawer", Keys: key('C'),
		Run: p.drawer.ToggleScene, On: p.drawer.ShowsScene,
		Button: word("Edit", 48, "Change the paths, the surface and the network"),
	}, {
		Name: "undo", Title: "Undo", Keys: keys{command.Ctrl('Z')}, Repeats: true,
		Run: p.editor.Undo, Obstacle: p.editor.UndoObstacle, Button: sized(ui.Glyph("↶"), 28, "Undo"),
	}, {
		Name: "redo", Title: "Redo", Keys: keys{command.CtrlShift('Z'), command.Ctrl('Y')}, Repeats: true,
		Run: p.editor.Redo, Obstacle: p.editor.RedoObstacle, Button: sized(ui.Glyph("↷"), 28, "Redo"),
	}, {
		Name: "reset", Title: "Reset the scene", Synonyms: "revert", Run: p.editor.Reset,
		Obstacle: p.editor.ResetObstacle, Button: word("Reset", 52, "Back to the scene as it was opened or saved"),
	}}
}

func (p *parts) lookCommands() commands {
	theme := func(c *command.Command) { c.Button = square(ui.Glyph("◐"), "Light or dark") }
	return slices.Concat(p.settings.Keyed("Picture", changes{"theme": theme}), commands{{
		Name: "larger text", Title: "Larger text", Synonyms: "font size bigger",
		Keys: append(typed('+'), typed('=')...), Run: func() { p.viewport.ScaleText(1) },
	}, {
		Name: "smaller text", Title: "Smaller text", Synonyms: "font size", Keys: typed('-'),
		Run: func() { p.viewport.ScaleText(-1) },
	}}, p.settings.Keyless(scene.PageLook), p.look.Commands())
}

func (p *parts) slideCommands() commands {
	slides := command.Command{
		Name: "slides", Title: "Export a picture or a movie", Note: "Or slides, a handout or a table",
		Synonyms: "video record animation mp4 gif png pdf svg html image csv npz homework questions",
		Keys:     keys{command.Ctrl('E')}, Run: p.drawer.ToggleSlides, On: p.drawer.ShowsSlides,
		Button: square(ui.CameraIcon, "Pictures, movies and tours ({}); P saves a picture at once"),
	}
	if !export.AllSubjects {
		slides.Title, slides.Note, slides.Synonyms = "Export a picture or a table", "", "png image csv"
		slides.Button = square(ui.CameraIcon, "Pictures and tours ({}); P saves a picture at once")
	}
	return slices.Concat(commands{{
		Name: "screenshot", Title: "Save a screenshot", Note: "A PNG, in " + p.exporter.Destination(),
		Synonyms: "picture image", Keys: key('P'), Run: p.exporter.Screenshot,
	}, {
		Name: "copy picture", Title: "Copy the picture", Note: "To paste into a slide", Synonyms: "clipboard image",
		Keys: keys{command.Ctrl('C')}, Run: p.exporter.Copy,
	}, slides, {
		Name: "save paths", Title: "Save the paths' steps as CSV", Synonyms: "table spreadsheet numbers",
		Run: p.exporter.SaveTable(export.Steps()),
	}, {
		Name: "save heights", Title: "Save the surface's heights as CSV", Synonyms: "table grid spreadsheet numbers",
		Run: p.exporter.SaveTable(export.Heights()),
	}, {
		Name: "present", Title: "Present the tour", Synonyms: "slideshow", Keys: key(input.KeyF5),
		AlsoWhile: command.Typing, Run: p.tour.Start, Obstacle: p.tour.Obstacle,
		Button: word("Present", 74, "From the first stop, with → and ← or a clicker; Esc ends it"),
	}, {
		Name: "mark stop", Title: "Mark this view as a stop of the tour", Keys: key('Y'), Run: p.stops.Mark,
		Button: word("Mark this view", 120, "Add it as a stop, after the present one"),
	}, {
		Name: "caption stop", Title: "Caption the tour's stop", Keys: key(input.KeyEnter),
		Run: p.stops.TypeCaption, Obstacle: p.stops.CaptionObstacle,
	}}, p.settings.Keyless(scene.PageExport))
}

func (p *parts) windowCommands(quit func()) commands {
	return commands{{
		Name: "hide controls", Title: "Hide or show the controls", Synonyms: "toolbar buttons", Keys: key('H'),
		Run: p.toggleControls, Button: square(ui.MoreIcon, "Bring the controls back"),
	}, {
		Name: "full screen", Title: "Full screen", Synonyms: "fullscreen", On: p.platform.FullScreen,
		Keys: keys{command.Plain(input.KeyF11), command.Alt(input.KeyEnter)},
		Run:  func() { p.platform.SetFullScreen(!p.platform.FullScreen()) },
	}, {
		Name: "help", Title: "Search all commands", Synonyms: "help keys shortcuts palette",
		Keys:      keys{command.Typed('?'), command.Ctrl('K'), command.CtrlShift('P'), command.Plain(input.KeyF1)},
		AlsoWhile: command.Typing | command.InMenu,
		Run:       p.palette.Toggle, Button: square(ui.Glyph("?"), "All commands and their keys"),
	}, {
		Name: "escape", Title: "Close a list or the drawer", Note: "Or end a tour, a ride or full screen",
		Synonyms: "escape leave", Keys: key(input.KeyEscape), Run: p.escape,
	}, {
		Name: "quit", Title: "Quit", Synonyms: "exit", Keys: keys{command.Ctrl(quitKey)}, Run: quit,
		AlsoWhile: command.Typing | command.InMenu | command.Dragging,
	}}
}
