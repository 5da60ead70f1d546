package loaded_test

import (
	"slices"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// stopsWith spells the numbers of the stops that have a caption, and of those that have labels.
func stopsWith(s loaded.Scene) (got [2]string) {
	for i, stop := range s.Tour {
		if stop.Caption != "" {
			got[0] += string(rune('1' + i))
		}
		if len(stop.Labels) > 0 {
			got[1] += string(rune('1' + i))
		}
	}
	return got
}

func written(t *testing.T, s loaded.Scene) loaded.Scene {
	t.Helper()
	text, err := s.Words().Truthful().Text()
	if err != nil {
		t.Fatal(err)
	}
	read, err := loaded.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestEveryBuiltInIsTrueOfItself(t *testing.T) {
	t.Parallel()
	for _, name := range assets.SceneNames() {
		s := fixture.Scene(t, name)
		got := written(t, s)
		if got.Title != s.Title || got.Description != s.Description || stopsWith(got) != stopsWith(s) {
			t.Errorf("%s loses words", name)
		}
		if own := got.Words().Own(); len(own) > 0 {
			t.Errorf("a copy of %s has words of its own: %q", name, own)
		}
	}
}

func TestTheToursWordsLastAsLongAsTheyAreTrue(t *testing.T) {
	t.Parallel()
	whole := fixture.Scene(t, "1-1-1")
	edited := func(change func(*loaded.Scene)) loaded.Scene {
		s := whole
		change(&s)
		return s
	}
	swapped, _ := edit.SetNamedPlane(whole, "w2:w1")
	formula, _ := edit.SetFormula(whole, "x*y")
	hidden := edit.ChangePath(whole, 1, func(p *scene.Path) { p.Hidden = true })
	narrow := edited(func(s *loaded.Scene) { s.Surface.X.Range = []float64{2, 10} })
	added := append(slices.Clone(whole.Paths), scene.Path{Start: []float64{1, 1}})
	const labelled = "23567"
	for what, c := range map[string]struct {
		s    loaded.Scene
		want [2]string
	}{
		"a target":     {fixture.Set(t, whole, map[string]float64{"y1": 1}), [2]string{}},
		"a bias":       {fixture.Set(t, whole, map[string]float64{"b1": 1}), [2]string{}},
		"the plane":    {swapped, [2]string{}},
		"a formula":    {formula, [2]string{}},
		"a pattern":    {edited(func(s *loaded.Scene) { s.Surface.Pattern = 1 }), [2]string{}},
		"free biases":  {edited(func(s *loaded.Scene) { s.Training.Frozen = nil }), [2]string{}},
		"ball 1":       {fixture.Set(t, whole, map[string]float64{"w1": 1}), [2]string{"12367", labelled}},
		"one start":    {edit.Race(whole, []scene.Path{{Start: []float64{9, -9}}}, nil), [2]string{"1237", labelled}},
		"an optimizer": {edit.Race(whole, edit.Starts(whole), []nn.Optimizer{nn.Adam}), [2]string{"1237", labelled}},
		"the rate":     {edit.RaceRates(whole, []float64{0.1}), [2]string{"1237", labelled}},
		"fewer steps":  {edited(func(s *loaded.Scene) { s.Training.Steps = 5 }), [2]string{"1237", labelled}},
		"more steps":   {edited(func(s *loaded.Scene) { s.Training.Steps = 900 }), [2]string{"1234567", labelled}},
		"a new path":   {edited(func(s *loaded.Scene) { s.Paths = added }), [2]string{"1234567", labelled}},
		"hiding":       {hidden, [2]string{"12357", labelled}},
		"a range":      {narrow, [2]string{"15", "357"}},
	} {
		if got := stopsWith(written(t, c.s)); got != c.want {
			t.Errorf("after %s, captions and labels are at the stops %q; want %q", what, got, c.want)
		}
	}
}

func TestATitleGoesOnlyIfItIsABuiltInsAndUntrue(t *testing.T) {
	t.Parallel()
	const usual, title = "Error surface of a 2-2-1 network", "Learning XOR"
	xor, or := fixture.Scene(t, "xor"), map[string]float64{"y4": 1}
	text, _ := assets.Scene("xor")
	users := fixture.Parse(t, strings.Replace(string(text), "A 2-2-1 network learns", "My own", 1))
	saved := written(t, edit.RaceRates(xor, []float64{0.1}))
	if saved.Title != title || saved.Description != "" {
		t.Errorf("at another rate, it is %q: %q", saved.Title, saved.Description)
	}
	for what, c := range map[string]struct {
		s    loaded.Scene
		want string
	}{
		"the built-in":    {xor, usual},
		"a saved copy":    {saved, usual},
		"the user's file": {users, title},
		"typed":           {edit.SetTitle(xor, title), title},
	} {
		if got := written(t, fixture.Set(t, c.s, or)).Title; got != c.want {
			t.Errorf("%s has the title %q", what, got)
		}
	}
}

func TestAnotherFormulaKeepsTheUsersWords(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"bowl", "1-1-1"} {
		s := edit.SetTitle(fixture.Scene(t, name), "Mine")
		s.Picture.Caption = "My caption"
		s, err := edit.SetFormula(s, "x*y")
		if err != nil {
			t.Fatal(err)
		}
		if got := written(t, s); got.Title != "Mine" || got.Picture.Caption != "My caption" || got.Description != "" {
			t.Errorf("%s has %q, %q and %q", name, got.Title, got.Picture.Caption, got.Description)
		}
	}
}
