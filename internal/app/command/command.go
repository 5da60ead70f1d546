// Package command declares what the user can ask for. One entry gives a command its keys, its button and its row in
// the palette.
package command

import (
	"slices"

	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
)

// Command is something that a key, a button, a gesture or a row of the palette does.
type Command struct {
	// Name is unique. Toolbars ask for the command's button by it, and it is that control's name.
	Name string
	// Title and Note are its row in the palette. Synonyms has further words by which it is found there.
	Title, Note, Synonyms string
	// Basic is a short title for one of the few commands that a newcomer is shown first.
	Basic string
	// Run is nil if only a gesture or the flying keys can do it.
	Run func()

	// Keys may be empty. Tips name the first.
	Keys []Key
	// Gesture says what to do with the mouse, and Positions lists flying keys as on a US keyboard.
	Gesture, Positions string
	// Touch says what to do with a finger in place of the Gesture. It is "" if a finger cannot do it.
	Touch string
	// Repeats runs the command again while its key is held.
	Repeats bool
	// AlsoWhile lists the states in which the keys work although a control has the keyboard.
	AlsoWhile Busy

	// Button returns the button as it now looks. It is nil for a command that has none.
	Button func() Button
	// On, if not nil, reports whether what the command switches or chooses is in effect.
	On func() bool
	// Obstacle, if not nil, returns why the command cannot act now, or "". Only the palette asks: a key may come
	// before the last edit has reached the picture, so Run has to check for itself.
	Obstacle func() string
}

// IsOn reports whether the command is a switch or a choice that is in effect.
func (c Command) IsOn() bool { return c.On != nil && c.On() }

// WhyNot returns why the command cannot act now, or "" if it can.
func (c Command) WhyNot() string {
	if c.Obstacle == nil {
		return ""
	}
	return c.Obstacle()
}

// Unless is an obstacle that stands unless a condition holds.
func Unless(condition bool, obstacle string) string {
	if condition {
		return ""
	}
	return obstacle
}

// Inputs names the gesture and the keys that do it, on a keyboard with a layout.
func (c Command) Inputs(layout input.Keymap) (names []string) {
	if c.Gesture != "" {
		names = append(names, c.Gesture)
	}
	if c.Positions != "" {
		names = append(names, layout.PositionNames(c.Positions))
	}
	for _, key := range c.Keys {
		names = append(names, layout.Localise(key.name(layout)))
	}
	return names
}

// Busy is a set of states in which a control or a gesture has the keyboard.
type Busy int

// A command that works while Typing first ends the typing, as Enter would.
const (
	Typing Busy = 1 << iota
	InMenu
	Dragging
)

// Button is how a command looks in a toolbar. It is prominent while the command is on, too.
type Button struct {
	Icon ui.Icon
	// Width is in units. Zero makes the button square.
	Width float32
	// Tip gets the key's name in brackets at its end, or in place of "{}".
	Tip       string
	Prominent bool
}

// width is in pixels. No button of a compact layout is narrower than it is high.
func (b Button) width(w *ui.Widgets) float32 {
	if b.Width == 0 || w.Compact {
		return max(b.Width*w.Unit, w.Side())
	}
	return b.Width * w.Unit
}

// Section is some commands under a heading of the palette.
type Section struct {
	Heading  string
	Commands []Command
	// Changing, if not nil, lists further commands that come and go. They have no keys and no buttons.
	Changing func() []Command
}

// Without takes the commands of some names out of sections.
func Without(sections []Section, names []string) []Section {
	for i, section := range sections {
		named := func(c Command) bool { return slices.Contains(names, c.Name) }
		sections[i].Commands = slices.DeleteFunc(section.Commands, named)
	}
	return sections
}
