package browser

import (
	"syscall/js"
)

// Fragment returns the end of the page's address, from its #.
func (p *Page) Fragment() string { return p.window.Get("location").Get("hash").String() }

// OnFragment has the loop call a function whenever the user has changed that.
func (p *Page) OnFragment(changed func()) {
	listen(p.window, "hashchange", func(js.Value) { p.post(changed) })
}

// Notes returns the texts that the page's entry in the history holds, by their keys. They outlast a reload, and are
// in no link and no storage.
func (p *Page) Notes() map[string]string {
	notes, state := map[string]string{}, p.window.Get("history").Get("state")
	if state.Type() != js.TypeObject {
		return notes
	}
	pairs := p.window.Get("Object").Call("entries", state)
	for i := range pairs.Length() {
		notes[pairs.Index(i).Index(0).String()] = pairs.Index(i).Index(1).String()
	}
	return notes
}

// Replace changes the page's entry in the history, and adds none. A page with no address of its own, as in a
// notebook, stays as it is.
func (p *Page) Replace(fragment string, notes map[string]string) error {
	location, state := p.window.Get("location"), newObject()
	if protocol := location.Get("protocol").String(); protocol == "about:" || protocol == "data:" {
		return nil
	}
	for key, note := range notes {
		state.Set(key, note)
	}
	address := p.window.Get("URL").New(location.Get("href"))
	address.Set("hash", fragment)
	return try(func() { p.window.Get("history").Call("replaceState", state, "", address) })
}
