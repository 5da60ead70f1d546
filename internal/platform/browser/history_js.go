package browser

import (
	"errors"
	"maps"
	"syscall/js"
)

// Fragment returns the end of the page's address, from its #.
func (p *Page) Fragment() string { return p.window.Get("location").Get("hash").String() }

// HasAddress is false of a page that its host holds as text, as a notebook does.
func (p *Page) HasAddress() bool {
	protocol := p.window.Get("location").Get("protocol").String()
	return protocol != "about:" && protocol != "data:"
}

// Address returns the whole of it.
func (p *Page) Address() string { return p.window.Get("location").Get("href").String() }

// OnFragment has the loop call a function whenever the user has changed that.
func (p *Page) OnFragment(changed func()) {
	listen(p.window, "hashchange", func(js.Value) {
		_ = p.Replace(p.Fragment(), p.Notes()) // since this is another entry; the next edit reports a failure
		p.post(changed)
	})
}

// Notes returns the texts that the page's entry in the history holds, by their keys. They outlast a reload, and are
// in no link and no storage.
func (p *Page) Notes() map[string]string { return maps.Clone(p.notes) }

func (p *Page) readNotes() map[string]string {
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

// Replace changes the page's entry in the history, and adds none. It fails if the page has no address.
func (p *Page) Replace(fragment string, notes map[string]string) error {
	location, state := p.window.Get("location"), newObject()
	p.notes = notes
	if !p.HasAddress() {
		return errors.New("this page has no address of its own")
	}
	for key, note := range notes {
		state.Set(key, note)
	}
	address := p.window.Get("URL").New(location.Get("href"))
	address.Set("hash", fragment)
	return try(func() { p.window.Get("history").Call("replaceState", state, "", address) })
}
