package command

import (
	"fmt"
	"strings"

	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// keyMark stands for a key's name in a tip.
const keyMark = "{}"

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
		for _, c := range section.Commands {
			t.add(c)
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
			panic(fmt.Sprintf("the commands %q and %q both have the key %s", other.Name, c.Name, key.usName()))
		}
		if key.mods.Plain() && input.Flies(key.code) {
			panic(fmt.Sprintf("the command %q has the key %s, which flies the camera", c.Name, key.usName()))
		}
		t.byKey[key] = c
	}
}

// Sections returns the table as it was declared.
func (t *Table) Sections() []Section { return t.sections }

// Named returns the command of a name.
func (t *Table) Named(name string) Command { return t.byName[name] }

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
		button := c.Button()
		w.Button(name, cut(button.width(w)), button.Icon, Tip(button.Tip, c.Keys), button.Prominent || c.IsOn(), c.Run)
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
	return strings.Replace(text, keyMark, keys[0].usName(), 1)
}
