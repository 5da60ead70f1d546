package app

import (
	"time"

	"errorscape/internal/app/command"
	"errorscape/internal/app/input"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/pointer"
	"errorscape/internal/app/tour"
	"errorscape/internal/app/ui"
)

// keyboard decides who gets a key: a text box or a menu, the camera, a presentation, or a command.
type keyboard struct {
	ui       *ui.UI
	commands *command.Table
	tour     *tour.Presenter
	pointer  *pointer.Pointer
	flying   navigation.FlyingKeys
	// spent is set when the last key has had its effect, so that the character which it types is to have none.
	spent bool
}

// busy returns the state that keeps most commands from their keys, or 0.
func (k *keyboard) busy() command.Busy {
	_, _, typing := k.ui.Editing()
	_, dragging := k.ui.Dragging()
	switch {
	case typing:
		return command.Typing
	case dragging || k.pointer.MovingStart():
		return command.Dragging
	case k.ui.MenuOpen():
		return command.InMenu
	}
	return 0
}

func (k *keyboard) handleKey(stroke input.Keystroke, at time.Time) {
	if stroke.Action == input.Release {
		k.flying.Record(stroke)
		return
	}
	busy := k.busy()
	typing, plain, flies := busy == command.Typing, stroke.Mods.Plain(), input.Flies(stroke.Position)
	if !typing && (plain || !flies) { // the S of Ctrl+S must not fly, even if Ctrl is let go first
		k.flying.Record(stroke)
	}
	k.spent = !typing && plain && flies // Dvorak's comma flies, and so must not also step

	c, found := k.commands.ForKeystroke(stroke)
	switch {
	case found && c.AlsoWhile&busy != 0:
		k.ui.Commit()
		k.run(c, stroke)
	case k.ui.Handle(stroke, at), busy == command.Dragging, k.tour.TakeKey(stroke):
	case found:
		k.run(c, stroke)
	}
}

func (k *keyboard) run(c command.Command, stroke input.Keystroke) {
	k.spent = stroke.Mods.Plain() && stroke.Label.IsLetter() // or Z would be typed into the box that it opens
	c.Run()
	k.ui.Invalidate()
}

func (k *keyboard) handleChar(char input.Char, at time.Time) {
	if k.spent {
		k.spent = false
		return
	}
	if k.ui.Handle(char, at) || k.tour.TakesChar(char) {
		return
	}
	if c, found := k.commands.ForChar(char); found {
		c.Run()
	}
}
