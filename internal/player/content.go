// Package player is the program in a web page: it joins the application to the browser, as package cli does to the
// desktop. It builds for any system, so that all but [Run] can be tested there.
package player

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"errorscape/internal/files/bundle"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

// The names of the page's own scene and of one from its address, in the menu and for a file that is saved.
const ownName, linkName = "page", "link"

const signature = "# From the page "

// content opens scenes, whose files can only be the page's own grids.
type content struct{ bundle.Bundle }

// own returns the scene that the page was made of.
func (c content) own() (store.Source, error) { return c.parse(ownName, c.Scene) }

// linked returns the scene in an address.
func (c content) linked(fragment string) (store.Source, error) {
	text, err := bundle.ReadLink(fragment)
	if err != nil {
		return store.Source{}, err
	}
	return c.parse(linkName, text)
}

// signed begins a scene's text with a comment that tells the page's own scene from any other.
func (c content) signed(text []byte) []byte {
	return append(fmt.Appendf(nil, signature+"%08x\n", crc32.ChecksumIEEE(c.Scene)), text...)
}

// link returns the end of an address that opens a scene.
func (c content) link(s loaded.Scene) (fragment string, err error) {
	text, err := s.Text()
	if err != nil {
		return "", err
	}
	return bundle.Link(c.signed(text)), nil
}

// outdates reports whether a link was made before the page was last changed.
func (c content) outdates(fragment string) bool {
	text, _ := bundle.ReadLink(fragment) // a damaged one has no signature
	return bytes.HasPrefix(text, []byte(signature)) && !bytes.HasPrefix(text, c.signed(nil))
}

// dropped returns the scene in a scene file or a picture.
func (c content) dropped(name string, file []byte) (store.Source, error) {
	source, err := store.OpenContent(name, file)
	if err != nil {
		return source, err
	}
	source.Scene, err = c.withGrids(source.Scene)
	return source, err
}

func (c content) parse(name string, text []byte) (store.Source, error) {
	s, err := loaded.Parse(text)
	if err == nil {
		s, err = c.withGrids(s)
	}
	return store.Source{Name: name, Scene: s}, err
}

func (c content) withGrids(s loaded.Scene) (loaded.Scene, error) {
	for _, source := range s.Sources() {
		missing := slices.DeleteFunc(source.FileNames(), func(name string) bool { return c.Grids[name] != nil })
		if len(missing) > 0 {
			const form = "this scene needs %.80s, which a page cannot read; open it with errorscape on a desktop"
			return s, fmt.Errorf(form, strings.Join(missing, ", "))
		}
	}
	return s.ReadFrom(c.Grids)
}
