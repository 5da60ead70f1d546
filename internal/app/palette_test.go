package app_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/assets"
	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/scene"
)

// row is a row of the palette.
type row struct {
	name, title string
	inputs      []string
}

// rowsInSight reads the open palette.
func rowsInSight(d window) (rows []row) {
	for _, control := range d.App.Controls() {
		if name, isRow := strings.CutPrefix(control.Name, "commands/"); isRow && control.Text != "" {
			fields := strings.Split(control.Text, "\t")
			rows = append(rows, row{name: name, title: fields[0], inputs: fields[1:]})
		}
	}
	return rows
}

// rowsOf opens the palette, turns all its pages, and closes it.
func rowsOf(d window) (rows []row) {
	d.Type("?")
	defer d.Press("escape")
	for unchanged := 0; unchanged < 2; unchanged++ {
		for _, r := range rowsInSight(d) {
			if !slices.ContainsFunc(rows, func(known row) bool { return known.name == r.name }) {
				rows = append(rows, r)
				unchanged = 0
			}
		}
		d.Press("pagedown")
	}
	return rows
}

// inputsOf has each command's gesture and keys, by its name.
func inputsOf(d window) map[string]string {
	inputs := map[string]string{}
	for _, r := range rowsOf(d) {
		inputs[r.name] = strings.Join(r.inputs, " | ")
	}
	return inputs
}

// run searches the palette, and takes the first row.
func (d window) run(query string) {
	d.Press("ctrl+k")
	d.Type(query)
	d.Press("enter")
}

func TestThePaletteListsEveryKeyGestureSettingAndScene(t *testing.T) {
	t.Parallel()
	const manual = `Drag | Shift-drag | Scroll | W A S D | Q E | Shift+F | F | R | T | Hover | Double-click | ↑ | ↓ | I
		| Delete | X | U | Space | Home | , | . | [ | ] | M | Z | C | Ctrl+Z | Ctrl+Shift+Z | Ctrl+S | Tab | Shift+Tab
		| ← | → | PageUp | PageDown | Shift+← | Shift+→ | V | O | L | J | G | K | B | P | Ctrl+E | Y | Enter | F5 | N
		| + | − | H | F11 | Alt+Enter | ? | Ctrl+K | Esc | Ctrl+Q | Drag its dot | Click its ball | Click its edge`
	d := open(t, "bowl", atStep(3))
	var listed, names []string
	for _, r := range rowsOf(d) {
		expect(t, r.name+" has a title", r.title != "", true)
		listed = append(listed, r.inputs...)
		names = append(names, r.name)
	}
	for key := range strings.SplitSeq(manual, "|") {
		if key = d.Layout.Localise(strings.TrimSpace(key)); !slices.Contains(listed, key) {
			t.Errorf("the palette lacks %s", key)
		}
	}

	want := []string{"reset", "page/paths", "page/tour", "field/title"}
	for _, name := range assets.SceneNames() {
		want = append(want, "scene/"+name)
	}
	for _, h := range scene.Hyperparameters() {
		want = append(want, "field/"+h.Key)
	}
	for _, setting := range scene.Settings() {
		switch {
		case setting.Control.Widget != scene.Toggle:
			want = append(want, setting.Flag+"/"+setting.Choices()[1])
		case setting.Control.Page != scene.PageNone || setting.Shortcut.Key != 0:
			want = append(want, setting.Flag)
		}
	}
	for _, name := range want {
		if !slices.Contains(names, name) {
			t.Errorf("the palette lacks %q", name)
		}
	}
}

func TestThePaletteAndTheTipsNameTheUsersOwnKeys(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	for rows, want := range map[string]map[string]string{
		usRows:      {"fly": "W A S D", "type formula": "Z", "step back": ",", "step on": "."},
		azertyRows:  {"fly": "Z Q S D", "climb": "A E", "type formula": "W"},
		dvorakRows:  {"fly": ", A O E", "autoplay": "S", "step back": "W", "step on": "D", "type formula": "Z"},
		colemakRows: {"fly": "W A R S", "look around": "E", "ride": "Shift+E"},
	} {
		d.Layout = keymapOf(rows)
		got := inputsOf(d)
		for name, keys := range want {
			expect(t, rows+": "+name, got[name], keys)
		}
	}
	d.Layout = keymapOf(azertyRows)
	d.MoveTo(d.Control("type formula").Area.Centre())
	d.Expect("Type a surface of your own (W)")
	d.Layout = keymapOf(colemakRows)
	d.MoveTo(d.Control("ride").Area.Centre())
	d.Expect("(Shift+E)")
}

func TestThePaletteOpensOnTheBasicsByAnyOfItsKeys(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	for name, toggle := range map[string]func(){
		"?":            func() { d.Type("?") },
		"Ctrl+K":       func() { d.Press("ctrl+k") },
		"Ctrl+Shift+P": func() { d.Press("ctrl+shift+p") },
		"F1":           func() { d.Press("f1") },
		"its button":   func() { d.Click("help") },
	} {
		toggle()
		for _, basic := range []string{"Orbit Drag", "Fly W A S D", "Play Space"} {
			d.Expect(basic)
		}
		toggle()
		expect(t, "open after "+name+" twice", d.has("search"), false)
	}
}

func TestASearchIsForgiving(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	for query, want := range map[string]string{
		"DARK":               "theme",
		"scree":              "screenshot",
		"screen full":        "full screen",
		"how do I fly":       "fly",
		"flying":             "fly",
		"himelblau":          "scene/himmelblau",
		"fromula":            "type formula",
		"color magma":        "colours/magma",
		"learning rate":      "field/rate",
		"η":                  "field/rate",
		"video":              "slides",
		"follow":             "ride",
		"hide shadows":       "show/shadows",
		"4-2-1":              "scene/4-2-1",
		"open or":            "scene/or",
		"ctrl+s":             "save",
		"basins, if you can": "basins",
	} {
		d.Press("ctrl+k")
		d.Type(query)
		if rows := rowsInSight(d); len(rows) == 0 || rows[0].name != want {
			t.Errorf("%q finds %v, want %q first", query, rows, want)
		}
		d.Press("escape")
	}
	d.run("qqqq")
	d.Expect("No command matches")
}

func TestThePaletteTakesArrowsClicksAndTheWheel(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Rest()
	pose := d.App.View().Pose
	colours := func() string { return d.App.Scene().Picture.Colours }

	d.Press("ctrl+k", "c", "o", "l", "o", "u", "r", "s", "down", "down", "down", "up", "enter")
	expect(t, "the third colour map", colours(), "plasma")
	d.Press("ctrl+k", "m", "a", "g", "m", "a")
	d.Click("commands/colours/magma")
	expect(t, "the one that was clicked", colours(), "magma")
	expect(t, "still open", d.has("search"), false)

	d.Click("help")
	d.Send(input.PointerMove{At: d.Control("commands/fly").Area.Centre()}, input.Wheel{Y: -3})
	expect(t, "the first row is in sight after scrolling", d.has("commands/orbit"), false)
	d.Drag("commands/y", 0)
	d.Send(input.PointerMove{At: mgl32.Vec2{100, 400}}, input.Wheel{Y: -3})
	expect(t, "open after its scroll bar was used", d.has("search"), true)
	d.Click("theme")
	expect(t, "open after a click outside", d.has("search"), false)
	expect(t, "the theme", d.App.Scene().Picture.Theme, scene.ThemeLight)
	d.Rest()
	expect(t, "the camera", d.App.View().Pose, pose)
}

func TestThePaletteSaysWhyACommandCannotAct(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	for query, why := range map[string]string{
		"undo":       "Nothing to undo",
		"autoplay":   "The panel shows no lesson",
		"present":    "This scene has no tour yet",
		"derivation": "This scene has no such panel",
		"beta1":      "has no such setting",
	} {
		d.run(query)
		d.Expect(why)
		expect(t, "open after Enter on "+query, d.has("search"), true)
		d.Press("escape")
	}
}

func TestThePaletteLeadsToFieldsScenesAndGestures(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) { c.Presenting = true })
	d.run("number of steps")
	d.Type("7")
	d.Press("enter")
	expect(t, "the steps", d.App.Scene().Training.Steps, 7)
	d.run("formula")
	d.Type("x*y")
	d.Press("enter")
	expect(t, "the formula", d.App.Scene().Surface.Formula, "x*y")
	d.run("orbit")
	d.Expect("Orbit: Drag")
	d.run("open 4-2-1")
	expect(t, "the network", d.App.Scene().Shape(), "4-2-1")
}

func TestEveryFieldThatThePaletteOffersIsOnItsPage(t *testing.T) {
	t.Parallel()
	found := map[string]bool{}
	var fields []row
	for _, name := range []string{"1-1-1", "iris"} {
		d := open(t, name, atStep(3))
		fields = rowsOf(d)
		for control := range tipsOf(d) {
			found[control] = true
		}
	}
	for _, h := range scene.Hyperparameters() { // whose controls are named after their keys
		found[h.Key] = true
	}
	for _, r := range fields {
		if control, isField := strings.CutPrefix(r.name, "field/"); isField && !found[control] {
			t.Errorf("no page has the control %q", control)
		}
	}
}
