package app_test

import (
	"image"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/scene"
)

// The three rows of letters, from xkeyboard-config.
const (
	usRows     = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
	azertyRows = "azertyuiop^$qsdfghjklmùwxcvbn,;:!"
	dvorakRows = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz"
)

func keymapOf(rows string) input.Keymap {
	layout := input.Keymap{}
	for i, char := range []rune(rows) {
		layout[input.Key(strings.ToUpper(usRows)[i])] = char
	}
	return layout
}

// helpOf returns the help sheet's texts in their order, separated by bars.
func helpOf(d *apptest.Driver) string {
	d.Type("?")
	defer d.Press("escape")
	texts := d.Texts()
	return "|" + strings.Join(texts[slices.Index(texts, "Camera"):], "|") + "|"
}

func TestTheApplicationImportsNoWindowSystemAndNoOpenGL(t *testing.T) {
	t.Parallel()
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{"go-gl/gl", "imgui", "errorscape/render", "errorscape/internal/platform"} {
		if strings.Contains(string(imports), banned) {
			t.Errorf("it imports %s", banned)
		}
	}
}

func TestTheHelpListsEveryCommand(t *testing.T) {
	t.Parallel()
	const want = `
Camera|Drag|Orbit|Shift-drag, right-drag|Pan|Scroll|Zoom towards the pointer|W A S D|Fly; with Shift, faster
Q and E|Down and up|F|Drag orbits or looks around|R, T|Opening view; contour map
Paths|Double-click|Start a path there|Drag a start|Move it|Click a ball, ↑ ↓|Select a path
I, Delete|Hide it; remove it|X|Race all optimizers from it|U|Arrows at its ball
Space, Home|Play or pause; start again|, and .|One step back or on|[ and ]|Slower or faster
Scene|M|Switch to another scene|Z|Type a formula|C|Change settings and numbers|Ctrl+Z, Ctrl+Shift+Z|Undo; redo
Ctrl+S|Save the scene
Panel|Tab|Cycle, derivation or descent|← →, PageUp PageDown|Previous or next step|Shift ← →|A whole cycle
V|Hold results back|O|Autoplay|L|Fill the window|Click an edge|Put its weight on an axis
Surface|J|Linear or log height|G|The gradient field|K|Where each start ends|B|One pattern's error alone
Picture|P|Save a PNG in this folder|Ctrl+E|Export a picture or a movie|Y, Enter|Mark a tour's stop; caption it
F5|Present the tour|N|Light or dark|+ and −|Larger or smaller text|H|Hide the controls|F11, Alt+Enter|Full screen
?, Esc|Open or close this help|Ctrl+Q|Quit
`
	d := open(t, "bowl")
	got := helpOf(d.Driver)
	for line := range strings.Lines(strings.TrimSpace(want)) {
		line = d.Layout.Localise(strings.TrimSpace(line))
		if !strings.Contains(got, "|"+line+"|") {
			t.Errorf("the help lacks %q", line)
		}
	}
	for _, setting := range scene.Settings() {
		if s := setting.Shortcut; s.Key != 0 && !strings.Contains(got, "|"+string(s.Key)+"|"+s.Help+"|") {
			t.Errorf("the help lacks the key of %s", setting.Key)
		}
	}
}

func TestTheHelpAndTheTipsNameTheUsersOwnKeys(t *testing.T) {
	t.Parallel()
	const fly = "|Fly; with Shift, faster"
	d := open(t, "bowl")
	for rows, want := range map[string][]string{
		usRows:     {"W A S D" + fly, "Z|Type a formula", ", and .|One step back or on"},
		azertyRows: {"Z Q S D" + fly, "A and E|Down and up", "W|Type a formula"},
		dvorakRows: {", A O E" + fly, "S|Autoplay", "W and D|One step back or on", "Z|Type a formula"},
	} {
		d.Layout = keymapOf(rows)
		got := helpOf(d.Driver)
		for _, line := range want {
			if !strings.Contains(got, "|"+line+"|") {
				t.Errorf("%s: the help lacks %q", rows, line)
			}
		}
	}
	d.Layout = keymapOf(azertyRows)
	d.MoveTo(d.Control("type formula").Area.Centre())
	d.Expect("Type a surface of your own (W)")
}

func TestAButtonsTipNamesItsKey(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1")
	d.Press("c")
	d.Click("page/surface")
	for name, want := range map[string]string{
		"play":      "Pause (Space)",
		"step back": "One step back (,)",
		"next step": "Next step (→)",
		"help":      "All keys (?)",
		"slides":    "Pictures, movies and tours (Ctrl+E); P saves a picture at once",
		"redo":      "Redo (Ctrl+Shift+Z)",
		"theme":     "Light or dark (N)",
		"hold-back": "Hold each result back until the next key press (V)",
		"basins":    "Where does each start end? (K)",
		"colours":   "Choose the colours",
	} {
		expect(t, "the tip of "+name, d.Control(name).Tip, want)
	}
}

func TestOnlySomeKeysRepeatOrWorkWhileTyping(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl")
	for _, key := range []input.Key{'N', input.KeyDown} {
		d.Send(d.Layout.Keystroke(key, input.Press, 0), d.Layout.Keystroke(key, input.Repeat, 0))
	}
	expect(t, "the theme", d.App.Scene().Picture.Theme, scene.ThemeDark)
	expect(t, "the selected path", d.App.View().Selected, 2)

	d.Press("z", "n")
	expect(t, "the formula's box", d.Control("formula").Text, "n")
	expect(t, "the theme while typing", d.App.Scene().Picture.Theme, scene.ThemeDark)
	d.Press("ctrl+q")
	expect(t, "done", d.App.Done(), true)
}

func TestDvoraksCommaFliesAndItsWStepsInstead(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(9))
	d.Layout = keymapOf(dvorakRows)
	before := d.App.View().Pose
	d.Press("w")
	expect(t, "the step after the comma", d.App.View().Step, 9)
	d.Send(d.Layout.Keystroke('W', input.Press, 0))
	d.Pass(time.Second / 4)
	expect(t, "moved", d.App.View().Pose != before, true)
	d.Press(",")
	expect(t, "the step after W", d.App.View().Step, 8)
}

func TestEscapeClosesTheHelpThenTheTourThenFullScreen(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1")
	d.Press("alt+enter", "f5")
	d.Type("?")
	for i, want := range [][3]bool{{true, true, true}, {false, true, true}, {false, false, true}, {}} {
		got := [3]bool{d.Shows("Open or close this help"), !d.App.View().Controls, d.FullScreen()}
		if got != want {
			t.Fatalf("after %d presses, help, tour and full screen are %v", i, got)
		}
		d.Press("escape")
	}
}

func TestEverySettingWithAControlHasItOnItsPage(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) { c.Scene.Training.Steps = 3 })
	for _, setting := range scene.Settings() {
		switch setting.Control.Page {
		case scene.PageNone:
			continue
		case scene.PageSurface:
			d.Press("z", "escape")
		case scene.PageExport:
			d.Press("z", "escape", "ctrl+e")
		}
		want := setting.Next(d.App.Figure().Plot.Scene.Scene)
		switch setting.Control.Widget {
		case scene.Toggle:
			d.Click(setting.Flag)
		case scene.Menu:
			d.Click(setting.Flag, "menu/"+want)
		case scene.Buttons:
			d.Click(setting.Flag + "/" + want)
		}
		expect(t, setting.Key, setting.Get(d.App.Figure().Plot.Scene.Scene), want)
	}

	// Of them all, only the scale was an edit.
	d.Press("ctrl+z")
	expect(t, "the scale", d.App.Figure().Plot.Scene.Surface.Z.Scale, scene.ScaleLinear)
	d.Press("ctrl+z")
	d.Expect("Nothing to undo")
	expect(t, "the field", d.App.Scene().Picture.Field, true)
}

func TestPresentingOpensInFullScreenWithNoControls(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", func(c *app.Config) { c.Presenting = true })
	expect(t, "full screen", d.FullScreen(), true)
	expect(t, "has a play button", d.has("play"), false)
	d.Press("h")
	expect(t, "has a play button after H", d.has("play"), true)
	d.Press("h")
	d.Expect("H brings the controls back")
}

func TestAnIdleWindowDrawsNothing(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Press("j")
	d.Pass(10 * time.Second) // for the notice and the autosave
	d.Rest()
	frames := d.Frames
	d.Pass(time.Minute)
	expect(t, "new frames", d.Frames-frames, 0)
	expect(t, "deadline", d.App.Deadline(), time.Time{})

	d.Send(input.Resize{Size: image.Pt(1000, 800)})
	expect(t, "the picture's size", d.Picture.Size, image.Pt(1000, 800))
}

func TestANoticeGoesByItself(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("f")
	d.Pass(2 * time.Second)
	d.Expect("Dragging now looks around")
	d.Pass(time.Second)
	expect(t, "still shown", d.Shows("Dragging now"), false)
}
