package app_test

import (
	"image"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
	"errorscape/internal/scene"
)

// The three rows of letters, from xkeyboard-config.
const (
	usRows      = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
	azertyRows  = "azertyuiop^$qsdfghjklmùwxcvbn,;:!"
	dvorakRows  = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz"
	colemakRows = "qwfpgjluy;[]arstdhneio'zxcvbkm,./"
)

func keymapOf(rows string) input.Keymap {
	layout := input.Keymap{Chars: map[input.Key]rune{}}
	for i, char := range []rune(rows) {
		layout.Chars[input.Key(strings.ToUpper(usRows)[i])] = char
	}
	return layout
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

func TestAButtonsTipNamesItsKey(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1")
	d.Press("c")
	d.Click("page/surface")
	for name, want := range map[string]string{
		"play":      "Pause (Space)",
		"step back": "One step back (,)",
		"next step": "Next step (→)",
		"help":      "All commands and their keys (?)",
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

// visitControls goes to each tab of the panel and each page of the drawer, and hands over the controls on show.
func visitControls(d window, see func([]ui.Control)) {
	visit := func(prefix string) {
		see(d.App.Controls())
		for _, control := range d.App.Controls() {
			if strings.HasPrefix(control.Name, prefix) {
				d.Click(control.Name)
				see(d.App.Controls())
			}
		}
	}
	d.Press("c")
	visit("page/")
	d.Press("y", "ctrl+e")
	visit("page/")
	d.Press("escape")
	visit("tab/")
	d.Click("panel")
	see(d.App.Controls())
}

// tipsOf returns the tip of every control by its name.
func tipsOf(d window) map[string]string {
	tips := map[string]string{}
	visitControls(d, func(controls []ui.Control) {
		for _, control := range controls {
			tips[control.Name] = control.Tip
		}
	})
	return tips
}

func TestNoTwoControlsOverlap(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]image.Point{"1-1-1": {1280, 720}, "iris": {1920, 1200}, "bowl": {600, 900}} {
		d := open(t, name, atStep(3))
		d.Send(input.Resize{Size: size})
		const slack = 4 // a slider reaches a little into its neighbours' margins
		inner := slack * d.App.Layout().ControlUnit
		visitControls(d, func(controls []ui.Control) {
			for i, a := range controls {
				for _, b := range controls[:i] {
					if a.Area.Inset(inner, inner).Overlaps(b.Area.Inset(1, 1)) {
						t.Errorf("%s: %q overlaps %q", name, a.Name, b.Name)
					}
				}
			}
		})
	}
}

func TestEveryControlHasATipWithItsKey(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1-1-1", "bowl", "iris"} {
		d := open(t, name, atStep(3))
		keys := map[string]string{
			"tab/derivation": "Tab", "formula": "Z", "pattern": "B", "the stop's caption": "Enter",
		}
		for _, row := range rowsOf(d) {
			if len(row.inputs) > 0 {
				keys[row.name] = row.inputs[0]
			}
		}
		tips := tipsOf(d)
		expect(t, "over 60 controls", len(tips) > 60, true)
		for control, tip := range tips {
			if key, hasKey := keys[control]; tip == "" || hasKey && !strings.Contains(tip, "("+key+")") {
				t.Errorf("%s: %q has the key %q and the tip %q", name, control, key, tip)
			}
		}
	}
}

func TestATabsTipLeavesTheTabInSight(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	tab := d.Control("tab/derivation").Area
	d.MoveTo(tab.Centre())
	d.Expect("Derivation")
	texts := d.Picture.Overlay.Texts()
	tip := texts[len(texts)-1]
	expect(t, "the tip", tip.Text, "How the surface is built up from the network (Tab)")
	expect(t, "it is under the tab", tip.Bounds.Min[1] > tab.Max[1], true)
}

func TestEscapeClosesTheInnermostThingFirst(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1")
	state := func() (open []string) {
		for name, is := range map[string]bool{
			"palette": d.has("search"), "menu": d.has("menu/viridis"), "drawer": d.has("page/paths"),
			"tour": d.Shows("Two weights learn to copy an input."), "full screen": d.FullScreen(),
			"ride": d.has("ride") && d.Control("ride").On,
		} {
			if is {
				open = append(open, name)
			}
		}
		slices.Sort(open)
		return open
	}
	closes := func(want ...string) {
		t.Helper()
		for i := range len(want) + 1 {
			if i > 0 {
				d.Press("escape")
			}
			if got := state(); !slices.Equal(got, slices.Sorted(slices.Values(want[i:]))) {
				t.Fatalf("after %d presses, these are open: %q", i, got)
			}
		}
	}
	d.Press("alt+enter", "f5", "c")
	d.Type("?")
	closes("palette", "drawer", "tour", "full screen")
	d.Press("shift+f", "z", "escape")
	d.Click("colours")
	closes("menu", "drawer", "ride")
}

func TestThePanelClosesAndComesBackFromOneCorner(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	d.Click("tab/derivation", "next step", "fill window")
	corner := d.Control("panel").Area.Centre()
	d.ClickAt(corner)
	expect(t, "the plot's width", d.App.Layout().Figure.W(), 1280)
	d.Expect("Panel")
	d.ClickAt(corner)
	expect(t, "the panel", d.App.Scene().Picture.Panel, scene.PanelDerivation)
	expect(t, "its step", d.App.View().LessonStep, 1)
	d.Press("ctrl+z")
	d.Expect("Nothing to undo")
}

func TestTheDrawersSymbolsHaveNames(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Press("c")
	for _, name := range []string{"Rate", "Weights", "Biases", "Inputs", "Target"} {
		d.Expect(name)
	}
	d.Click("page/paths", "optimizer", "menu/Adam")
	for _, name := range []string{"Rate η", "Smoothing β 1", "Smoothing β 2", "Weight decay λ"} {
		d.Expect(name)
	}
}

func TestEveryPartOfThePictureCanBeHidden(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("ctrl+e")
	d.Click("page/look")
	for _, part := range scene.Parts() {
		d.Click("show/" + part)
		expect(t, part+" after its button", d.App.Figure().Plot.Scene.Picture.Shows(part), false)
		d.run("show " + part)
		expect(t, part+" after its command", d.App.Figure().Plot.Scene.Picture.Shows(part), true)
	}
}

func TestEverySettingWithAControlHasItOnItsPage(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) { c.Scene.Training.Steps, c.Scene.Penalty.L2 = 3, 1 })
	for _, setting := range scene.Settings() {
		switch setting.Control.Page {
		case scene.PageNone:
			continue
		case scene.PageSurface, scene.PagePenalty:
			d.Press("z", "escape")
		case scene.PageExport:
			d.Press("z", "escape", "ctrl+e")
		case scene.PageLook:
			d.Press("z", "escape", "ctrl+e")
			d.Click("page/look")
		}
		want := setting.Next(d.App.Figure().Plot.Scene.Scene)
		if want == scene.AspectAuto { // which is in effect already
			want = scene.AspectSquare
		}
		switch setting.Control.Widget {
		case scene.Toggle:
			d.Click(setting.Flag)
		case scene.Menu:
			d.Click(setting.Flag, "menu/"+want)
		case scene.Buttons:
			d.Click(setting.Flag + "/" + want)
		}
		expect(t, setting.Key, setting.Get(d.App.Figure().Plot.Scene.Scene), want)
		if setting.Requires(scene.NeedSection) { // a curve would refuse the surface's settings
			d.Click(setting.Flag + "/" + scene.AlongNone)
		}
	}

	// Of them all, only the scale and the aspect were edits.
	d.Press("ctrl+z", "ctrl+z")
	expect(t, "the aspect", d.App.Scene().Surface.Aspect, "")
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
