package ui

import (
	"strings"
	"unicode"

	"errorscape/internal/app/input"
)

// typing is the field that has the keyboard.
type typing struct {
	name   string
	editor editor
	// first is the text that Esc goes back to, and from is a number's value at that time.
	first string
	from  float64
	// revealed says that the field has been scrolled to, and scroll is how far its text has moved left.
	revealed bool
	scroll   float32
}

// newTyping has all of the text selected, so that it is typed over.
func newTyping(name, text string) *typing {
	t := &typing{name: name, first: text, editor: editor{editorState: editorState{text: text}}}
	t.editor.selectAll()
	return t
}

// Edit starts the typing in a text field, with all of a text selected. The field need not have been declared yet.
func (u *UI) Edit(name, text string) {
	u.Cancel()
	u.typing = newTyping(name, text)
}

// Editing is the field that has the keyboard, and its text so far.
func (u *UI) Editing() (name, text string, ok bool) {
	if u.typing == nil {
		return "", "", false
	}
	return u.typing.name, u.typing.editor.text, true
}

// focused is the field that has the keyboard, or nil. One that has found no room in the window loses the keyboard.
func (u *UI) focused() *control {
	if u.typing == nil {
		return nil
	}
	u.refresh()
	c := u.controls.byName[u.typing.name]
	if c == nil || c.number == nil && c.text == nil {
		u.typing = nil
		return nil
	}
	return c
}

// Commit ends any typing as Enter does.
func (u *UI) Commit() { u.commit() }

// commit reports whether a number has accepted its text.
func (u *UI) commit() (acceptedNumber bool) {
	c := u.focused()
	if c == nil {
		return false
	}
	typed := u.typing
	u.Cancel()
	defer u.Invalidate()
	if c.number != nil {
		return c.number.Enter(typed.editor.text, typed.from)
	}
	if c.text.Enter != nil && !c.text.Enter(typed.editor.text) {
		u.typing = typed
	}
	return false
}

// tab ends the typing, and starts it in the number after the one that had it.
func (u *UI) tab() {
	name := u.typing.name
	if u.commit() {
		u.tabFrom = name
		u.refresh()
		u.tabFrom = ""
	}
}

// edit changes the text that is being typed, and tells a field that follows it.
func (u *UI) edit(c *control, change func(e *editor)) {
	e := &u.typing.editor
	before := e.text
	change(e)
	if e.text != before && c.text != nil && c.text.Change != nil {
		c.text.Change(e.text)
	}
}

func (u *UI) typeText(text string) (taken bool) {
	c := u.focused()
	if c == nil {
		return false
	}
	u.edit(c, func(e *editor) { e.insert(text) })
	return true
}

func (u *UI) typeKey(key input.Keystroke) (taken bool) {
	c := u.focused()
	if c == nil {
		return false
	}
	switch {
	case key.Label == input.KeyEnter, key.Label == input.KeyKeypadEnter:
		u.Commit()
	case key.Label == input.KeyTab:
		u.tab()
	case key.Label == input.KeyEscape:
		first := u.typing.first
		u.edit(c, func(e *editor) { e.editorState = editorState{text: first} })
		u.Cancel()
	case key.IsCommand('V'):
		u.edit(c, func(e *editor) { e.insert(oneLine(u.host.Clipboard())) })
	case key.IsCommand('C'):
		u.copySelection()
	case key.IsCommand('X'):
		u.copySelection()
		u.edit(c, (*editor).deleteSelection)
	default:
		u.edit(c, func(e *editor) { e.press(key) })
	}
	return true
}

// oneLine joins the words of a text that has line breaks or tabs. Any other text keeps its spaces, so that what is cut
// comes back as it was.
func oneLine(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

func (u *UI) copySelection() {
	if selected := u.typing.editor.selected(); selected != "" {
		u.host.SetClipboard(selected)
	}
}
