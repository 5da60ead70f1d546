package app_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// density is that of the phones here.
const density = 2

// phone is a touch screen of a size in CSS pixels.
func phone(width, height int) input.Resize {
	return input.Resize{Size: image.Pt(width, height).Mul(density), Density: density, Touch: true}
}

func smallScreens() []input.Resize {
	frame := input.Resize{Size: image.Pt(700, 450), Density: 1}
	return []input.Resize{phone(390, 844), phone(390, 664), phone(360, 640), phone(844, 390), phone(740, 340), frame}
}

func openOn(t *testing.T, screen input.Resize, name string) window {
	t.Helper()
	d := start(t, name, atStep(3))
	d.Send(screen)
	return d
}

// tap clicks controls as a finger does, which then leaves.
func (d window) tap(names ...string) {
	for _, name := range names {
		d.Click(name)
		d.Send(input.PointerLeave{})
	}
}

// swipe drags a finger from the middle of a control, by some CSS pixels.
func (d window) swipe(name string, x, y float32) {
	from := d.Control(name).Area.Centre()
	d.DragAt(from, from.Add(mgl32.Vec2{x, y}.Mul(density)))
	d.Send(input.PointerLeave{})
}

// inSight lists the controls that a finger could hit.
func (d window) inSight() []ui.Control {
	return slices.DeleteFunc(d.App.Controls(), func(c ui.Control) bool {
		return c.Disabled || c.Area.W() <= 0 || c.Area.H() <= 0
	})
}

// checkControls wants all on the screen and apart, and those of the toolbars and the hint large enough.
func checkControls(t *testing.T, d window, screen input.Resize) {
	t.Helper()
	least := 30 * screen.Density
	if screen.Touch {
		least = 36 * screen.Density
	}
	layout, controls := d.App.Layout(), d.inSight()
	strips := []draw.Rect{layout.FigureControls, layout.PanelControls, layout.TourControls}
	if slices.ContainsFunc(d.App.Controls(), func(c ui.Control) bool { return c.Disabled }) {
		strips = nil // since a list lies over them
	}
	whole := draw.XYWH(0, 0, float32(screen.Size.X), float32(screen.Size.Y))
	for i, c := range controls {
		inner := c.Area.Inset(0.5, 0.5)
		if !whole.Encloses(inner) {
			t.Errorf("%s is off the screen, at %v", c.Name, c.Area)
		}
		isButton := strings.HasPrefix(c.Name, "hint/")
		for _, strip := range strips {
			if strip.Overlaps(inner) && !strip.Encloses(inner) {
				t.Errorf("%s reaches out of its strip", c.Name)
			}
			isButton = isButton || strip.Overlaps(inner)
		}
		if isButton && min(c.Area.W(), c.Area.H()) < least-0.5 {
			t.Errorf("%s is only %v×%v", c.Name, c.Area.W(), c.Area.H())
		}
		for _, other := range controls[:i] {
			if c.Name != other.Name+"/slider" && other.Name != c.Name+"/slider" && inner.Overlaps(other.Area) {
				t.Errorf("%s overlaps %s", c.Name, other.Name)
			}
		}
	}
}

// checkPages goes through the open drawer's tabs, and wants every page to fit from side to side.
func checkPages(t *testing.T, d window, screen input.Resize) {
	t.Helper()
	tabs := slices.DeleteFunc(d.App.Controls(), func(c ui.Control) bool {
		return !strings.HasPrefix(c.Name, "page/") || strings.Count(c.Name, "/") > 1
	})
	expect(t, "there are tabs", len(tabs) >= 2, true)
	for _, tab := range tabs {
		d.tap(tab.Name)
		checkControls(t, d, screen)
		checkNothingIsCutOff(t, d, tab.Name)
		if tab.Name == "page/tour" && d.has("stop/1") {
			d.tap("stop/1")
			checkNothingIsCutOff(t, d, tab.Name)
		}
	}
}

// checkNothingIsCutOff also sees the rows that are scrolled out of sight, whose controls keep their widths.
func checkNothingIsCutOff(t *testing.T, d window, page string) {
	t.Helper()
	layout := d.App.Layout()
	expect(t, page+" scrolls sideways", d.has(page+"/x"), false)
	bar, scrolls := d.Find(page + "/y")
	for _, c := range d.App.Controls() {
		inPage := c.Area.Max[1] <= layout.Drawer.Max[1] && c.Area.Min[1] >= d.Control(page).Area.Max[1]
		reachesBar := scrolls && c.Name != bar.Name && c.Area.Max[0] >= bar.Area.Min[0]
		if inPage && (reachesBar || c.Area.W() <= 0) {
			t.Errorf("%s is cut off on %s", c.Name, page)
		}
	}
}

func TestControlsFitASmallScreen(t *testing.T) {
	for _, name := range []string{"1-1-1", "4-2-1", "rosenbrock", "spiral"} {
		for _, screen := range smallScreens() {
			t.Run(fmt.Sprint(name, screen.Size), func(t *testing.T) {
				setStateFolder(t, t.TempDir())
				d := openOn(t, screen, name)
				d.Pass(5 * time.Second) // until any notice has given way to the hint
				checkControls(t, d, screen)
				layout := d.App.Layout()
				expect(t, "words of 10 pixels", 13.5*layout.Unit >= 10*screen.Density, true)
				expect(t, "a usable timeline", d.Control("timeline").Area.W() >= 100*screen.Density, true)
				expect(t, "the panel under the plot", layout.Panel.Min[1] > 0, screen.Size.Y > screen.Size.X)
				for range d.App.Figure().Panel.Kinds() {
					d.Press("tab")
					checkControls(t, d, screen)
				}
				d.tap("fill window")
				checkControls(t, d, screen)
				d.tap("fill window", "edit")
				checkPages(t, d, screen)
				d.Press("ctrl+e")
				expect(t, "the Export page is open", d.has("page/export"), true)
				checkPages(t, d, screen)
				d.tap("scenes")
				checkControls(t, d, screen)
				d.Press("escape", "f1")
				checkControls(t, d, screen)
			})
		}
	}
}

func TestASmallScreenKeepsTheNotesWithoutWhichAPlotMisleads(t *testing.T) {
	for _, screen := range append(smallScreens(), phone(320, 480)) {
		t.Run(fmt.Sprint(screen.Size), func(t *testing.T) {
			d := start(t, "rosenbrock", func(c *app.Config) { c.Scene.Surface.Z.Range = []float64{0, 100} })
			d.Send(screen)
			for range 2 { // without the drawer, and with it
				d.Expect("The height is on a log scale")
				d.Expect("above\u00a0100")
				d.tap("edit")
			}
		})
	}
}

func TestALargeBrowserWindowLooksAsTheDesktopDoes(t *testing.T) {
	for _, name := range []string{"4-2-1", "rosenbrock"} {
		desktop := open(t, name, atStep(3))
		browser := openOn(t, input.Resize{Size: image.Pt(1280, 720), Density: 1}, name)
		expect(t, "the same controls", reflect.DeepEqual(browser.App.Controls(), desktop.App.Controls()), true)
		same := reflect.DeepEqual(browser.Picture.Overlay.Texts(), desktop.Picture.Overlay.Texts())
		expect(t, "the same words", same, true)
	}
}

func TestATourIsTakenByTouch(t *testing.T) {
	for _, screen := range []input.Resize{phone(360, 640), phone(740, 340), phone(1180, 820)} {
		setStateFolder(t, t.TempDir())
		d := openOn(t, screen, "1-1-1")
		d.Expect("Drag, pinch, double-tap")
		expect(t, "the flying keys are offered", d.Shows("W A S D"), false)
		d.tap("hint/present")
		d.Expect("1 / 7")
		checkControls(t, d, screen)
		d.tap("tour/next", "tour/next", "tour/previous")
		d.Expect("2 / 7")
		d.tap("tour/end")
		expect(t, "the tour's buttons stay", d.has("tour/next"), false)
		expect(t, "the toolbar is back", d.has("play"), true)
	}
}

func TestButtonsWithNoRoomAreInAMenu(t *testing.T) {
	d := openOn(t, phone(360, 640), "1-1-1")
	expect(t, "a button to ride", d.has("ride"), false)
	d.tap("more", "menu/Ride with the selected ball")
	expect(t, "the button that ends the ride is on", d.Control("ride").On, true)
	d.tap("ride", "more", "menu/Present the tour")
	d.Expect("1 / 7")
}

func TestAFingerBringsHiddenControlsBack(t *testing.T) {
	d := openOn(t, phone(390, 664), "bowl")
	d.Press("h")
	d.tap("hide controls")
	expect(t, "the toolbar is back", d.has("play"), true)
}

func TestAFingerScrollsAListAndAMouseDoesNot(t *testing.T) {
	for _, touch := range []bool{true, false} {
		screen := phone(740, 340)
		screen.Touch = touch
		d := openOn(t, screen, "1-1-1")
		title := d.App.Scene().Title
		d.tap("scenes")
		before := d.Control("menu/xor").Area
		d.swipe("menu/xor", 0, -500)
		after, _ := d.Find("menu/xor")
		expect(t, "the menu has scrolled", after.Area != before, touch)
		expect(t, "the scene", d.App.Scene().Title, title)
	}

	d := openOn(t, phone(390, 664), "1-1-1")
	d.tap("more", "menu/Search all commands")
	d.Expect("Pinch")
	expect(t, "flying is listed", d.has("commands/fly"), false)
	d.swipe("commands/play", 0, -200)
	expect(t, "the first command is in sight", d.has("commands/orbit"), false)
	expect(t, "the palette is open", d.App.Typing(), true)
}

func TestAFingerScrollsOverASliderAndStillSlidesIt(t *testing.T) {
	d := openOn(t, phone(360, 640), "rosenbrock")
	d.tap("edit")
	before := d.Control("rate")
	d.swipe("rate/slider", 2, -30)
	expect(t, "the rate after scrolling", d.Control("rate").Text, before.Text)
	expect(t, "the page has scrolled", d.Control("rate").Area.Min[1] < before.Area.Min[1], true)
	d.swipe("rate/slider", -30, 2)
	slid := d.Control("rate").Text
	expect(t, "sliding has changed the rate", slid != before.Text, true)
	d.tap("rate/slider")
	expect(t, "a tap has changed it", d.Control("rate").Text != slid, true)
}

func TestAFieldStaysInSightAboveAKeyboard(t *testing.T) {
	shrunk := map[input.Resize]input.Resize{phone(390, 844): phone(390, 400), phone(844, 390): phone(844, 160)}
	for _, field := range []string{"formula", "z range, high end"} {
		for before, after := range shrunk {
			d := openOn(t, before, "rosenbrock")
			d.tap("edit", "page/surface", field)
			whole := d.Control(field).Area.H()
			d.Send(after)
			expect(t, "typing", d.App.Typing(), true)
			expect(t, field+" is in sight", d.Control(field).Area.H() >= whole-1, true)
		}
	}
}

func TestAFormulaIsTypedAndUndoneOnAPhone(t *testing.T) {
	d := openOn(t, phone(390, 664), "rosenbrock")
	before := d.App.Scene().Surface.Formula
	d.tap("more", "menu/Type a formula")
	d.Send(apptest.Chars("x y")...)
	d.Press("enter")
	expect(t, "the formula", d.App.Scene().Surface.Formula, "x y")
	d.tap("undo")
	expect(t, "the formula after undoing", d.App.Scene().Surface.Formula, before)
}

func TestNoticesNameNoKeysOnATouchScreen(t *testing.T) {
	d := start(t, "4-2-1")
	d.Send(phone(390, 664))
	d.Expect("steps through the lesson")
	expect(t, "Space is named", d.Shows("Space lets"), false)
}

func TestAFrameMayBeTooSmallForAnything(t *testing.T) {
	for _, name := range []string{"1-1-1", "rosenbrock", "spiral"} {
		d := openOn(t, phone(390, 664), name)
		for _, key := range []string{"tab", "tab", "tab", "tab", "tab", "l", "c", "l", "m", "f1"} {
			d.Press(key)
			for _, screen := range []input.Resize{phone(1, 1), phone(40, 600), phone(700, 40), phone(200, 150)} {
				d.Send(screen)
				expect(t, "the picture's size", d.Picture.Size, screen.Size)
			}
		}
	}
}
