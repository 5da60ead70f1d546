// Package keyboard decides who gets a key: the palette, a text box or a menu, the camera, a presentation, or a command.
package keyboard

import (
	"time"

	"errorscape/internal/app/command"
	"errorscape/internal/app/input"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/palette"
	"errorscape/internal/app/pointer"
	"errorscape/internal/app/tour"
	"errorscape/internal/app/ui"
)

// Router hands keys and characters on.
type Router struct {
	UI         *ui.UI
	Commands   *command.Table
	Palette    *palette.Palette
	Tour       *tour.Presenter
	Pointer    *pointer.Pointer
	FlyingKeys navigation.FlyingKeys
	// OnFly is called when a key that flies the camera goes down.
	OnFly func()

	// spent is set when the last key has had its effect, so that the character which it types is to have none.
	spent bool
}

// busy returns the state that keeps most commands from their keys, or 0.
func (r *Router) busy() command.Busy {
	_, _, typing := r.UI.Editing()
	_, dragging := r.UI.Dragging()
	switch {
	case typing:
		return command.Typing
	case dragging || r.Pointer.MovingStart():
		return command.Dragging
	case r.UI.MenuOpen():
		return command.InMenu
	}
	return 0
}

// HandleKey takes a keystroke.
func (r *Router) HandleKey(stroke input.Keystroke, at time.Time) {
	if stroke.Action == input.Release {
		r.FlyingKeys.Record(stroke)
		return
	}
	busy := r.busy()
	typing, plain, flies := busy == command.Typing, stroke.Mods.Plain(), input.Flies(stroke.Position)
	if !typing && (plain || !flies) { // the S of Ctrl+S must not fly, even if Ctrl is let go first
		r.FlyingKeys.Record(stroke)
	}
	r.spent = !typing && plain && flies // Dvorak's comma flies, and so must not also step
	if r.spent {
		r.OnFly()
	}

	c, found := r.Commands.ForKeystroke(stroke)
	if found && c.AlsoWhile&busy != 0 {
		r.UI.Commit()
		r.run(c, stroke)
		return
	}
	taken := r.Palette.TakeKey(stroke) || r.UI.Handle(stroke, at) || busy == command.Dragging || r.Tour.TakeKey(stroke)
	if found && !taken {
		r.run(c, stroke)
	}
}

func (r *Router) run(c command.Command, stroke input.Keystroke) {
	r.spent = stroke.Mods.Plain() && stroke.Label.IsLetter() // or Z would be typed into the box that it opens
	c.Run()
	r.UI.Invalidate()
}

// HandleChar takes the character that the last keystroke typed.
func (r *Router) HandleChar(char input.Char, at time.Time) {
	if r.spent {
		r.spent = false
		return
	}
	taken := r.UI.Handle(char, at) || r.Tour.TakesChar(char)
	if c, found := r.Commands.ForChar(char); found && !taken {
		c.Run()
	}
}
