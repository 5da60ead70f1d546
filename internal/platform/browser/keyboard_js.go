package browser

import (
	"strings"
	"syscall/js"
	"unicode"

	"errorscape/internal/app/input"
)

// keyboard reads the keys through a hidden text field, which a phone's keyboard and an input method can type into.
type keyboard struct {
	page  *Page
	field js.Value
	// layout starts as the US one, and learns from each key that is pressed, since few browsers tell it.
	layout input.Keymap
	held   map[input.Key]bool
	// text is what the field held when it was last read.
	text []rune
	// pasted is the clipboard's text, as the browser last handed it over.
	pasted                 string
	onScreen, afterDeadKey bool
}

func (k *keyboard) watch() {
	k.reset()
	go k.askLayout()
	listen(k.field, "keydown", k.takeDown)
	listen(k.field, "keyup", k.takeUp)
	listen(k.field, "input", k.takeInput)
	listen(k.field, "paste", func(event js.Value) {
		event.Call("preventDefault")
		k.pasted = event.Get("clipboardData").Call("getData", "text/plain").String()
		k.page.send(input.USKeymap().Keystroke('V', input.Press, input.Control))
	})
}

// askLayout asks a browser that tells it.
func (k *keyboard) askLayout() {
	system := k.page.window.Get("navigator").Get("keyboard")
	if !system.Truthy() || k.page.framed { // where asking is an error
		return
	}
	layout, err := await(func() js.Value { return system.Call("getLayoutMap") })
	if err != nil {
		return
	}
	pairs := js.Global().Get("Array").Call("from", layout)
	for i := range pairs.Length() {
		if char := []rune(pairs.Index(i).Index(1).String()); len(char) == 1 {
			k.learn(positionOf(pairs.Index(i).Index(0).String(), ""), char[0])
		}
	}
}

func (k *keyboard) learn(position input.Key, char rune) {
	if _, onLayout := k.layout.Chars[position]; onLayout {
		k.layout.Chars[position] = unicode.ToLower(char)
	}
}

// summon brings a phone's keyboard back, if the user has put it away while typing.
func (k *keyboard) summon() {
	k.field.Call("blur")
	k.focus()
}

func (k *keyboard) focus() {
	options := newObject()
	options.Set("preventScroll", true)
	k.field.Call("focus", options)
}

// reset leaves spaces in the field, so that a phone's Backspace has something to delete.
func (k *keyboard) reset() {
	k.text = []rune(strings.Repeat(" ", 200))
	k.field.Set("value", string(k.text))
}

// offerOnScreen brings a phone's keyboard up, or takes it away.
func (k *keyboard) offerOnScreen(typing bool) {
	if typing == k.onScreen {
		return
	}
	k.onScreen = typing
	k.reset()
	k.field.Set("inputMode", map[bool]string{true: "text", false: "none"}[typing])
	if k.page.loop.size.Touch && k.page.active {
		k.summon() // since Safari heeds the mode only as the focus comes
	}
}

func (k *keyboard) takeDown(event js.Value) {
	const composing = 229
	key, mods := []rune(event.Get("key").String()), modifiersOf(event)
	if event.Get("isComposing").Bool() || event.Get("keyCode").Int() == composing || string(key) == "Dead" {
		k.afterDeadKey = string(key) == "Dead"
		return
	}
	position, prints := positionOf(event.Get("code").String(), string(key)), len(key) == 1
	if prints && k.afterDeadKey { // only the field is told what the two make together
		k.afterDeadKey = false
		return
	}
	if prints && (mods == 0 || unicode.IsLetter(key[0]) && !mods.Has(input.Alt)) {
		k.learn(position, key[0])
	}
	action := input.Press
	if event.Get("repeat").Bool() {
		action = input.Repeat
	}
	stroke := k.layout.Keystroke(position, action, mods)
	types := prints && !mods.Command() && (mods&input.AltGr != input.Alt || k.page.loop.app.Typing())
	if !types && !k.claims(stroke) {
		return
	}
	event.Call("preventDefault")
	if position == input.KeyEscape && k.page.framed && !k.page.loop.app.CanEscape() {
		k.page.window.Get("parent").Call("focus")
		return
	}
	k.held[position] = true
	k.page.send(stroke)
	if types {
		k.page.send(input.Char(key[0]))
	}
}

// claims leaves the browser its own shortcuts, and Ctrl+V, which comes back as a paste with its text.
func (k *keyboard) claims(stroke input.Keystroke) bool {
	app := k.page.loop.app
	switch {
	case stroke.Position == input.KeyUnknown, stroke.IsCommand('V'):
		return false
	case stroke.Position == input.KeyF11, !stroke.Mods.Plain() && !app.Typing():
		return app.HasCommand(stroke)
	case stroke.Mods.Command() && stroke.Label <= unicode.MaxASCII:
		return strings.ContainsRune("ACXYZ", rune(stroke.Label)) || app.HasCommand(stroke)
	}
	return true
}

func (k *keyboard) takeUp(event js.Value) {
	position := positionOf(event.Get("code").String(), event.Get("key").String())
	if k.held[position] {
		delete(k.held, position)
		k.page.send(k.layout.Keystroke(position, input.Release, modifiersOf(event)))
	}
	if position == input.KeyLeftSuper || position == input.KeyRightSuper { // under which a Mac reports no release
		k.releaseAll()
	}
}

func (k *keyboard) releaseAll() {
	for position := range k.held {
		k.page.send(k.layout.Keystroke(position, input.Release, 0))
	}
	clear(k.held)
}

// takeInput types whatever has changed in the field, where no key has said what it was.
func (k *keyboard) takeInput(js.Value) {
	text, same := []rune(k.field.Get("value").String()), 0
	for same < min(len(text), len(k.text)) && text[same] == k.text[same] {
		same++
	}
	press := func(key input.Key) { k.page.send(k.layout.Keystroke(key, input.Press, 0)) }
	typing := k.page.loop.app.Typing()
	for range k.text[same:] {
		if typing { // and otherwise each would remove a path
			press(input.KeyBackspace)
		}
	}
	for _, char := range text[same:] {
		if char == '\n' {
			press(input.KeyEnter)
			continue
		}
		press(input.KeyUnknown)
		k.page.send(input.Char(char))
	}
	k.text = text
}

func modifiersOf(event js.Value) (held input.Modifiers) {
	for name, modifier := range map[string]input.Modifiers{
		"Shift": input.Shift, "Control": input.Control, "Alt": input.Alt, "Meta": input.Super, "AltGraph": input.AltGr,
	} {
		if event.Call("getModifierState", name).Bool() {
			held |= modifier
		}
	}
	return held
}

// positionOf reads a KeyboardEvent's code. A phone's keyboard gives none, and then the key's name will do.
func positionOf(code, key string) input.Key {
	if code == "" {
		code = key
	}
	if name := strings.TrimPrefix(strings.TrimPrefix(code, "Key"), "Digit"); len(name) == 1 && name != code {
		return input.Key(name[0])
	}
	return map[string]input.Key{
		"Backquote": '`', "Minus": '-', "Equal": '=', "BracketLeft": '[', "BracketRight": ']', "Backslash": '\\',
		"Semicolon": ';', "Quote": '\'', "Comma": ',', "Period": '.', "Slash": '/', "Space": input.KeySpace,
		"Escape": input.KeyEscape, "Enter": input.KeyEnter, "NumpadEnter": input.KeyKeypadEnter, "Tab": input.KeyTab,
		"Backspace": input.KeyBackspace, "Delete": input.KeyDelete, "Home": input.KeyHome, "End": input.KeyEnd,
		"ArrowLeft": input.KeyLeft, "ArrowRight": input.KeyRight, "ArrowUp": input.KeyUp, "ArrowDown": input.KeyDown,
		"PageUp": input.KeyPageUp, "PageDown": input.KeyPageDown,
		"F1": input.KeyF1, "F5": input.KeyF5, "F11": input.KeyF11,
		"ShiftLeft": input.KeyLeftShift, "ShiftRight": input.KeyRightShift,
		"ControlLeft": input.KeyLeftControl, "ControlRight": input.KeyRightControl,
		"MetaLeft": input.KeyLeftSuper, "MetaRight": input.KeyRightSuper,
	}[code]
}
