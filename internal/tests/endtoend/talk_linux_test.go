package endtoend_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"errorscape/assets"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// says waits for the window's next message, and returns what follows a beginning in it.
func (a app) says(beginning string) string {
	a.t.Helper()
	select {
	case message := <-a.messages:
		rest, found := strings.CutPrefix(message, beginning)
		if !found {
			a.t.Fatalf("the program says %q, want %q", message, beginning)
		}
		return rest
	case <-time.After(patience):
		a.t.Fatalf("the program never says %q", beginning)
		return ""
	}
}

// saves sends input, and returns the name of the file that it saves.
func (a app) saves(input string) string {
	a.t.Helper()
	a.xdotool(input)
	return a.says("Saved " + a.folder + "/")
}

// becomes waits until the window's own pixels are those that render makes with these flags.
func (a app) becomes(flags string) {
	a.t.Helper()
	if !slices.Contains(arguments(flags), "--size") {
		flags += " --size 1280x720"
	}
	want := a.render(flags)
	a.await("a window like render "+flags, func() bool { return fixture.Changed(a.screen(), want, want.Bounds()) < 100 })
}

const flyAround = dragAcross + " mousemove 400 400 click --repeat 3 4 keydown w sleep 0.2 keyup w mousemove 1390 890"

func TestAnEditedWindowComesBackFromItsPNGItsFileAndItsLastScene(t *testing.T) {
	d := newDesktop(t)
	a := d.open("--steps 40")
	a.do("mousemove 480 520 click --repeat 2 --delay 20 1 sleep 0.3 key x Down Down g j plus")
	a.do(clickTimelineStart + " key period period period h " + flyAround)
	picture := a.saves("key p")
	a.rendersAgain(picture)
	// The camera is written with few digits, which moves edges by a part of a pixel.
	want := fixture.Reduced(a.render(picture+" --size 1280x720"), 4)
	a.await("a window like its PNG", func() bool {
		_, most := fixture.Apart(fixture.Reduced(a.screen().SubImage(image.Rect(0, 0, 1280, 720)), 4), want, 0.999)
		return most < 8
	})
	if s := a.sceneIn(picture); len(s.Paths) != 7 || s.Picture.Path != 3 || *s.Picture.Step != 3 || s.Camera.Whole() || s.Picture.TextSize != 1.1 || !s.Picture.Field {
		t.Errorf("the PNG has %+v and %+v", s.Picture, s.Camera)
	}
	file := a.saves("key ctrl+s")
	a.quit()

	for _, source := range []string{picture, file, "last"} {
		a = d.open(source)
		if got := a.screenshot(); !samePixels(got, a.picture(picture)) {
			t.Errorf("opened from %s, %d pixels differ", source, fixture.Changed(got, a.picture(picture), got.Bounds()))
		}
		a.quit()
	}
	a = d.open("--steps 0")
	a.do("key m Up Return")
	if got := a.screenshot(); file != "1-1-1.toml" || !samePixels(got, a.picture(picture)) {
		t.Errorf("the file is %s, or the picker's last scene differs", file)
	}
	a.quit()
}

func TestKeysThatArriveTogetherActInOrder(t *testing.T) {
	a := newDesktop(t).open("--steps 2")
	a.rest()
	err := a.process.Process.Signal(syscall.SIGSTOP)
	a.xdotool("key x Down Down")
	if err := cmp.Or(err, a.process.Process.Signal(syscall.SIGCONT)); err != nil {
		t.Fatal(err)
	}
	a.do("key space")
	if s := a.sceneIn(a.saves("key p")); len(s.Paths) != 7 || s.Picture.Path != 3 {
		t.Errorf("of %d paths, %d is selected", len(s.Paths), s.Picture.Path)
	}
	a.quit()
}

func TestUnsavedEditsOutliveTheNextWindow(t *testing.T) {
	d := newDesktop(t)
	a := d.open("bowl --steps 5")
	a.do("key Delete")
	want := a.screenshot()
	if err := cmp.Or(a.process.Process.Signal(syscall.SIGTERM), a.process.Wait()); err != nil {
		t.Fatal(err)
	}
	d.open("--steps 0").quit()
	a = d.open("--steps 0")
	if a.do("key m Up Return"); !samePixels(a.screenshot(), want) {
		t.Error("the picker's last row is not the edited scene")
	}
	a.quit()
}

func TestAFileReloadsAndKeepsItsComments(t *testing.T) {
	const text = "# For Tuesday\nformat = 1\n[training]\nsteps = 3 # few\n[surface]\nformula = '%s'\n[[path]]\nstart = [5, 5]\n"
	d := newDesktop(t)
	d.write("talk.toml", fmt.Sprintf(text, "x^2+y^2"))
	a := d.open("talk.toml --lr 0.1 --colours magma")
	a.do("key h mousemove 1390 890")
	d.write("talk.toml", fmt.Sprintf(text, "x^2-y^2"))
	a.becomes("talk.toml --lr 0.1 --colours magma --panel descent")
	good := a.screenshot()

	d.write("talk.toml", fmt.Sprintf(text, "x^2-"))
	if a.says("Not reloaded: talk.toml: line 6: surface.formula"); !samePixels(a.screenshot(), good) {
		t.Error("the last good scene has gone")
	}
	if name := a.saves("key ctrl+s"); !strings.HasPrefix(name, "talk-2.toml, and left talk.toml") || a.read("talk.toml") != fmt.Sprintf(text, "x^2-") {
		t.Errorf("saved %s over an unfinished edit", name)
	}
	a.saves("key x sleep 0.3 key ctrl+s")
	if saved := a.read("talk-2.toml"); !strings.HasPrefix(saved, "# For Tuesday\n") || !strings.Contains(saved, "steps = 3 # few") || strings.Count(saved, "[[path]]") != 7 {
		t.Errorf("the file holds\n%s", saved)
	}
	a.quit()
}

func TestEditsInTheWindowAndInAnEditorAreBothKept(t *testing.T) {
	text, _ := assets.Scene("xor")
	d := newDesktop(t)
	edited := func(replacements ...string) string {
		return strings.NewReplacer(append(replacements, "steps = 400", "steps = 3", "play = true", "")...).Replace(string(text))
	}
	d.write("talk.toml", edited())
	a := d.open("talk.toml --lesson-step 90")
	a.do("key y Return")
	a.do("type Mine")
	d.write("talk.toml", edited("steps = 400", "steps = 5 # more"))
	a.rest()
	a.saves("key ctrl+s")
	if s := a.sceneIn("talk.toml"); s.Training.Steps != 5 || len(s.Tour) != 1 || s.Tour[0].Caption != "Mine" || !strings.Contains(a.read("talk.toml"), "# more") {
		t.Fatalf("the file holds\n%s", a.read("talk.toml"))
	}

	// Another network has a shorter lesson and fewer patterns. Undoing its reload must not undo the file.
	a.do("key b b b b")
	d.write("talk.toml", reference.MinimalScene())
	a.await("the new network", func() bool { return a.sceneIn(a.saves("key p")).Shape() == "4-2-1" })
	a.do("key ctrl+z")
	if name := a.saves("key ctrl+s"); !strings.HasPrefix(name, "talk-2.toml") || a.read("talk.toml") != reference.MinimalScene() || len(a.sceneIn("talk-2.toml").Tour) != 1 {
		t.Errorf("saved %s", name)
	}
	a.do("key y Return")
	a.do("type Unfinished")
	a.quit()
	if a.run("render last --stop 2 -o last.png --size 64x64"); a.sceneIn("last.png").Picture.Caption != "Unfinished" {
		t.Error("quitting lost the caption that was being typed")
	}
}

func TestAFormulaNeverTakesANetworksPlaceInItsFile(t *testing.T) {
	d := newDesktop(t)
	text := reference.MinimalScene() + "\n[picture]\nlabels = [{ text = 'here', at = [3, 1] }]\n"
	d.write("film.toml", text)
	a := d.open("film.toml --formula x*y --steps 2")
	if name := a.saves("key ctrl+s"); !strings.HasPrefix(name, "formula.toml") {
		t.Errorf("saved %s", name)
	}
	a.quit()
	a = d.open("film.toml")
	a.do("key z")
	a.do("type x")
	a.do("key Escape")
	if a.saves("key ctrl+s"); a.read("film.toml") != text {
		t.Errorf("a formula that was cancelled left\n%s", a.read("film.toml"))
	}
	a.quit()
}

func TestATourIsMarkedInTheWindowAndPresentedWithAClicker(t *testing.T) {
	d := newDesktop(t)
	a := d.open("--steps 6")
	a.do(clickTimelineStart + " key Right Right y Return")
	a.do("type First")
	a.do("key Return ctrl+e period period Tab Tab " + flyAround)
	a.do("key y t sleep 0.5 key y")
	file := a.saves("key ctrl+s")
	a.quit()
	if tour := a.sceneIn(file).Tour; len(tour) != 3 || tour[0].Caption != "First" || tour[0].LessonStep != 2 || *tour[1].Step != 2 || tour[1].Panel != "descent" || tour[1].Zoom < 1.2 || *tour[2].Elevation != 90 {
		t.Fatalf("the tour is %+v", tour)
	}

	a = d.open(file + " --tour")
	for _, c := range [][2]string{{"Prior", "1"}, {"Next", "2"}, {"Next Next", "3"}, {"period Next Prior", "2"}, {"F5", "1"}} {
		a.xdotool("key " + c[0] + " mousemove 1390 890")
		a.becomes(file + " --stop " + c[1])
	}
	if blank := a.do("key b"); hasColour(blank, image.Rect(0, 0, 1280, 720), color.White) {
		t.Error("the clicker's blank key leaves something on screen")
	}
	a.do("key b Escape")
	if s := a.sceneIn(a.saves("key p")); s.Picture.Caption != "" || s.Picture.Panel != "descent" {
		t.Errorf("after the tour the picture has %+v", s.Picture)
	}
	a.quit()
}

// Places on the export page of the 1280×720 window.
const (
	clickDescent = "mousemove 190 616 click 1 sleep 0.2 "
	clickOrbit   = "mousemove 256 616 click 1 sleep 0.2 "
	clickGIF     = "mousemove 150 648 click 1 sleep 0.2 "
	clickExport  = "mousemove 754 648 click 1 "
	clickCancel  = "mousemove 565 530 click 1 "
)

func TestExportingLeavesTheWindowFreeAndCanBeCancelled(t *testing.T) {
	a := newDesktop(t).open("--steps 3")
	a.do("key ctrl+e " + clickOrbit)
	a.xdotool(clickExport)
	a.await("a partial movie", func() bool { return a.files() != nil })
	a.xdotool("key n")
	a.await("a dark window", func() bool { return a.screen().RGBAAt(2, 2).R < 100 })
	a.xdotool(clickCancel)
	if a.says("Cancelled"); a.files() != nil {
		t.Errorf("there is still %v", a.files())
	}
	a.xdotool(clickDescent + clickGIF + clickExport + "sleep 0.3 key ctrl+q")
	name := ""
	for message := range a.messages {
		name = filepath.Base(message)
	}
	a.probe(name, "codec_name=gif", "width=960", "nb_read_frames=75")
}

// client is a connection of the test's own to a desktop.
type client struct {
	*xgb.Conn
	t *testing.T
}

func (d desktop) connect() client {
	d.t.Helper()
	conn, err := xgb.NewConnDisplay(strings.TrimPrefix(d.env[len(d.env)-1], "DISPLAY="))
	if err != nil {
		d.t.Fatal(err)
	}
	return client{conn, d.t}
}

func (c client) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(c.Conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		c.t.Fatal(err)
	}
	return reply.Atom
}

func (c client) root() xproto.Window { return xproto.Setup(c.Conn).DefaultScreen(c.Conn).Root }

// drop does what a file manager does, by the XDND protocol.
func (a app) drop(name string) {
	c := a.connect()
	id, _ := strconv.Atoi(a.id)
	target, list := xproto.Window(id), c.atom("text/uri-list")
	own, _ := xproto.NewWindowId(c.Conn)
	xproto.CreateWindow(c.Conn, 0, own, c.root(), 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(c.Conn, own, c.atom("XdndSelection"), 0)
	send := func(kind string, data ...uint32) {
		event := xproto.ClientMessageEvent{Format: 32, Window: target, Type: c.atom(kind), Data: xproto.ClientMessageDataUnionData32New(append(append([]uint32{uint32(own)}, data...), 0, 0, 0, 0)[:5])}
		xproto.SendEvent(c.Conn, false, target, 0, string(event.Bytes()))
	}
	send("XdndEnter", 5<<24, uint32(list))
	send("XdndDrop")
	for {
		event, _ := c.WaitForEvent()
		switch e := event.(type) {
		case xproto.SelectionRequestEvent:
			uri := (&url.URL{Scheme: "file", Path: filepath.Join(a.folder, name)}).String() + "\r\n"
			xproto.ChangeProperty(c.Conn, xproto.PropModeReplace, e.Requestor, e.Property, list, 8, uint32(len(uri)), []byte(uri))
			xproto.SendEvent(c.Conn, false, e.Requestor, 0, string(xproto.SelectionNotifyEvent{Requestor: e.Requestor, Selection: e.Selection, Target: list, Property: e.Property}.Bytes()))
		default: // the window has finished, or gone
			return
		}
	}
}

func TestADroppedFileOpens(t *testing.T) {
	a := newDesktop(t).open("--steps 0")
	a.run("render saddle --theme dark --step 4 --zoom 1.5 -o 'my été.png'")
	a.write("notes.toml", "no scene")
	a.drop("notes.toml")
	a.says(a.folder + "/notes.toml: line 1")
	a.write("notes.txt", "no grid")
	a.drop("notes.txt")
	a.says("notes.txt: there are no rows")
	a.drop("my été.png")
	if a.rest(); !samePixels(a.screenshot(), a.picture("my été.png")) {
		t.Error("the window does not show the PNG's scene")
	}
	a.quit()
}

func TestADenseScreenGetsTextAtItsOwnResolution(t *testing.T) {
	d := newDesktop(t)
	const setting = "Xft.dpi:\t192\n"
	c := d.connect()
	if err := xproto.ChangePropertyChecked(c.Conn, xproto.PropModeReplace, c.root(), xproto.AtomResourceManager, xproto.AtomString, 8, uint32(len(setting)), []byte(setting)).Check(); err != nil {
		t.Fatal(err)
	}
	a := d.open("--size 640x360 --step 9")
	a.xdotool("key h mousemove 1390 890")
	a.becomes("--step 9 --panel cycle")
	a.quit()
}

func TestPresentingFillsTheScreenWithThePictureAlone(t *testing.T) {
	a := newDesktop(t).open("--present --tour")
	a.xdotool("key Next Next")
	a.becomes("--stop 3 --size 1400x900")
	a.quit()
}
