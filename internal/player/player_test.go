package player

import (
	"maps"
	"strings"
	"testing"

	"errorscape/internal/files/bundle"
	"errorscape/internal/files/store"
	"errorscape/internal/tests/fixture"
)

type fakeHistory struct {
	fragment string
	notes    map[string]string
}

func (h *fakeHistory) Fragment() string         { return h.fragment }
func (h *fakeHistory) Notes() map[string]string { return maps.Clone(h.notes) }

func (h *fakeHistory) Replace(fragment string, notes map[string]string) error {
	h.fragment, h.notes = fragment, notes
	return nil
}

func TestALinkHasOnlyTheOpenSceneAndAReloadFindsTheRest(t *testing.T) {
	own, err := fixture.Scene(t, "bowl").Text()
	if err != nil {
		t.Fatal(err)
	}
	history := &fakeHistory{notes: map[string]string{}}
	k := keeper{history: history, content: content{bundle.Bundle{Scene: own}}}
	k.startedFromLink = true
	first, second := store.Source{Name: "first"}, store.Source{Name: "second"}
	undone := second.NewEntry()
	for _, err := range []error{
		k.Keep(first.NewEntry(), first, fixture.Formula(t, "x y"), 1),
		k.Keep(undone, second, fixture.Formula(t, "x + y"), 1),
		k.Remove(undone),
		k.KeepLast(second, fixture.Formula(t, "x - y")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}

	if linked, err := k.content.linked(history.fragment); err != nil || linked.Scene.Surface.Formula != "x - y" {
		t.Errorf("the link has %q, %v", linked.Scene.Surface.Formula, err)
	}
	remade := content{bundle.Bundle{Scene: append(own, "# corrected"...)}}
	if k.content.outdates(history.fragment) || !remade.outdates(history.fragment) {
		t.Error("the link does not tell the page that it is from")
	}
	var listed []string
	for _, kept := range k.Recent() {
		source, err := kept.Open()
		if err != nil {
			t.Fatal(err)
		}
		listed = append(listed, kept.Name+": "+source.Scene.Surface.Formula)
	}
	want := "page: " + fixture.Scene(t, "bowl").Surface.Formula + ", first: x y"
	if strings.Join(listed, ", ") != want {
		t.Errorf("the menu has %q, want %q", listed, want)
	}
}

func TestWhatAPageCannotOpenIsRefusedWithAReason(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"model.toml": {"format = 1\n[model]\ndata = 'own.csv'", "needs own.csv, which a page cannot read"},
		"grid.toml":  {"format = 1\n[surface]\nfile = '../own.npz'", "needs ../own.npz"},
		"data.csv":   {"x,y\n1,2", "no scene or picture"},
		"photo.jpg":  {"\xff\xd8", "holds no scene"},
		"typo.toml":  {"format = 1\ntitel = 'A'", "titel"},
	} {
		if _, err := (content{}).dropped(name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
