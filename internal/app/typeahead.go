package app

// typeahead keeps keys in order while a text box opens or closes, which takes ImGui a few
// frames. Else a quick typist's digits would go to the wrong number, or act as shortcuts.
type typeahead struct {
	keys []func()
	// frames is how many more to draw before a click has had its effect.
	frames int
}

func (a *app) typed(key func()) {
	a.typeahead.keys = append(a.typeahead.keys, key)
	a.deliverKeys()
}

func (a *app) deliverKeys() {
	for t := &a.typeahead; len(t.keys) > 0; {
		a.wake()
		if f := &a.drawer.field; t.frames > 0 || f.typing && (!f.active || f.ending) {
			return
		}
		key := t.keys[0]
		t.keys = t.keys[1:]
		key()
	}
}
