// Package command declares what the user can ask for. One entry gives a command its keys and its button, and its
// place in the table gives it a line of the help.
package command

import (
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// keyMark stands for a key's name in a tip or a line of help.
const keyMark = "{}"

// Command is something that a key or a button does.
type Command struct {
	// Name is unique. Toolbars ask for the command's button by it, and it is that control's name.
	Name string
	Run  func()
	// Keys may be empty. Tips name the first.
	Keys []Key
	// Repeats runs the command again while its key is held.
	Repeats bool
	// AlsoWhile lists the states in which the keys work although a control has the keyboard.
	AlsoWhile Busy
	// Button returns the button as it now looks. It is nil for a command that has none.
	Button func() Button
}

// Busy is a set of states in which a control or a gesture has the keyboard.
type Busy int

// A command that works while Typing first ends the typing, as Enter would.
const (
	Typing Busy = 1 << iota
	InMenu
	Dragging
)

// Button is how a command looks in a toolbar.
type Button struct {
	Icon ui.Icon
	// Width is in units. Zero makes the button square.
	Width float32
	// Tip gets the key's name in brackets at its end, or in place of "{}".
	Tip       string
	Prominent bool
}

// Line is a line of the help, and the commands that it describes.
type Line struct {
	// Input is the left column. Each "{}" in it is a key: first each command's first, then each one's second.
	// The default is the first keys, separated by commas.
	Input string
	// Positions, if given, lists flying keys in place of Input's "{}", as on a US keyboard and separated by spaces.
	Positions string
	Help      string
	Commands  []Command
}

// Section is some lines of the help under a heading.
type Section struct {
	Heading string
	Lines   []Line
}

// Describe returns the line's left column for a keyboard with a layout.
func (l Line) Describe(layout input.Keymap) string {
	var names []string
	for _, positions := range strings.Fields(l.Positions) {
		names = append(names, layout.PositionNames(positions))
	}
	for rank := range 2 {
		for _, c := range l.Commands {
			if rank < len(c.Keys) {
				names = append(names, c.Keys[rank].name(layout))
			}
		}
	}
	text := l.Input
	if text == "" {
		text = strings.Join(slices.Repeat([]string{keyMark}, len(l.Commands)), ", ")
	}
	for _, name := range names {
		text = strings.Replace(text, keyMark, name, 1)
	}
	return layout.Localise(text)
}

// Table finds commands by their names and their keys.
type Table struct {
	// Keymap returns the keyboard's present layout.
	Keymap func() input.Keymap

	sections []Section
	byName   map[string]Command
	byKey    map[Key]Command
}

// Declare fills the table. It panics if two commands have one name or one key, or if one has a key that flies the
// camera, since those are mistakes in the program.
func (t *Table) Declare(sections []Section) {
	t.sections = sections
	t.byName = map[string]Command{}
	t.byKey = map[Key]Command{}
	for _, section := range sections {
		for _, line := range section.Lines {
			for _, c := range line.Commands {
				t.add(c)
			}
		}
	}
}

func (t *Table) add(c Command) {
	if _, taken := t.byName[c.Name]; taken {
		panic(fmt.Sprintf("two commands are named %q", c.Name))
	}
	t.byName[c.Name] = c
	for _, key := range c.Keys {
		if other, taken := t.byKey[key]; taken {
			panic(fmt.Sprintf("the commands %q and %q both have the key %s", other.Name, c.Name, key.name(nil)))
		}
		if key.mods.Plain() && input.Flies(key.code) {
			panic(fmt.Sprintf("the command %q has the key %s, which flies the camera", c.Name, key.name(nil)))
		}
		t.byKey[key] = c
	}
}

// Sections returns the table as it was declared.
func (t *Table) Sections() []Section { return t.sections }

// KeyName returns what the user presses for a command that has a key.
func (t *Table) KeyName(name string) string { return t.byName[name].Keys[0].name(t.Keymap()) }

// Tip is [Tip] for a control that does much the same as a command.
func (t *Table) Tip(text, name string) string { return Tip(text, t.byName[name].Keys) }

// ForKeystroke returns the command that a press or a repeat of a key runs.
func (t *Table) ForKeystroke(stroke input.Keystroke) (c Command, found bool) {
	for _, key := range keysFor(stroke) {
		if c, found := t.byKey[key]; found {
			return c, stroke.Action == input.Press || c.Repeats || key.typed
		}
	}
	return Command{}, false
}

// ForChar returns the command that typing a character runs.
func (t *Table) ForChar(char input.Char) (c Command, found bool) {
	c, found = t.byKey[Typed(rune(char))]
	return c, found
}

// DrawLeft cuts the named commands' buttons off the left of a strip, one after another.
func (t *Table) DrawLeft(w *ui.Widgets, strip *draw.Rect, names ...string) {
	t.draw(w, strip.CutLeft, names)
}

// DrawRight cuts them off its right, the first one outermost.
func (t *Table) DrawRight(w *ui.Widgets, strip *draw.Rect, names ...string) {
	t.draw(w, strip.CutRight, names)
}

func (t *Table) draw(w *ui.Widgets, cut func(width float32) draw.Rect, names []string) {
	for _, name := range names {
		c := t.byName[name]
		if c.Button == nil {
			panic(fmt.Sprintf("no command named %q has a button", name))
		}
		button, width := c.Button(), w.Side()
		if button.Width > 0 {
			width = button.Width * w.Unit
		}
		w.Button(name, cut(width), button.Icon, Tip(button.Tip, c.Keys), button.Prominent, c.Run)
	}
}

// Tip adds the first of some keys to a tooltip. It has its US name, which the tooltip then translates.
func Tip(text string, keys []Key) string {
	if len(keys) == 0 {
		return text
	}
	if !strings.Contains(text, keyMark) {
		text += " (" + keyMark + ")"
	}
	return strings.Replace(text, keyMark, keys[0].name(nil), 1)
}
