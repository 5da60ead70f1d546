package endtoend_test

import (
	"net/url"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// fileManager is a connection of the test's own to a desktop.
type fileManager struct {
	*xgb.Conn
	t *testing.T
}

func (m fileManager) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(m.Conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		m.t.Fatal(err)
	}
	return reply.Atom
}

// drop gives a window a file by the XDND protocol.
func (m fileManager) drop(path string, target xproto.Window) {
	list := m.atom("text/uri-list")
	root := xproto.Setup(m.Conn).DefaultScreen(m.Conn).Root
	own, _ := xproto.NewWindowId(m.Conn)
	xproto.CreateWindow(m.Conn, 0, own, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(m.Conn, own, m.atom("XdndSelection"), 0)
	send := func(kind string, version, format uint32) {
		data := xproto.ClientMessageDataUnionData32New([]uint32{uint32(own), version << 24, format, 0, 0})
		event := xproto.ClientMessageEvent{Format: 32, Window: target, Type: m.atom(kind), Data: data}
		xproto.SendEvent(m.Conn, false, target, 0, string(event.Bytes()))
	}
	send("XdndEnter", 5, uint32(list))
	send("XdndDrop", 0, 0)

	uri := []byte((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	for {
		event, _ := m.WaitForEvent()
		e, asks := event.(xproto.SelectionRequestEvent)
		if !asks { // the window has finished, or gone
			return
		}
		xproto.ChangeProperty(m.Conn, xproto.PropModeReplace, e.Requestor, e.Property, list, 8, uint32(len(uri)), uri)
		answer := xproto.SelectionNotifyEvent{
			Requestor: e.Requestor, Selection: e.Selection, Target: list, Property: e.Property,
		}
		xproto.SendEvent(m.Conn, false, e.Requestor, 0, string(answer.Bytes()))
	}
}

func TestAFileManagerDropsAFile(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open(smallStill)
	conn, err := xgb.NewConnDisplay(w.display)
	if err != nil {
		t.Fatal(err)
	}
	w.write("my été.toml", "format = 1\n[surface]\nformula = 'x*y'")
	id, _ := strconv.Atoi(w.id)
	fileManager{conn, t}.drop(filepath.Join(w.folder, "my été.toml"), xproto.Window(id))
	w.wantFormula("key p", "x*y")
	w.quit()
}

func TestTextIsCopiedFromOneProgramToAnother(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	from := d.open("--formula x^2-y --steps 0 --size 320x320")
	// The screenshot shows that the keys before it have been handled.
	from.wantFormula("key z ctrl+c Escape p", "x^2-y")
	to := d.open(smallStill)
	to.wantFormula("key z ctrl+v Return p", "x^2-y")
	to.quit()
	d.xdotool("windowfocus --sync " + from.id)
	from.quit()
}

// pasted is what xclip is given when it asks the clipboard for a type.
func (d desktop) pasted(target string) string {
	d.t.Helper()
	return d.xProgram("xclip", "-selection", "clipboard", "-out", "-target", target)
}

func TestAnotherProgramPastesThePicture(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open("--formula x^2-y --steps 0 --transparent --size 1280x720")
	// The second copy replaces the first, and the third a text.
	for _, before := range []string{"h", "n", "z ctrl+c Escape"} {
		saved := w.read(w.saves("key " + before + " p"))
		if before[0] == 'z' && w.pasted("UTF8_STRING") != "x^2-y" {
			t.Error("the formula has not taken the picture's place")
		}
		w.xdotool("key ctrl+c")
		w.says("Copied the picture, 1920 × 1080")
		if longestRequest := 4 << 16; len(saved) <= longestRequest {
			t.Fatalf("a PNG of %d bytes needs only one request", len(saved))
		}
		if targets := w.pasted("TARGETS"); targets != "TARGETS\nimage/png\n" {
			t.Errorf("the clipboard offers %q", targets)
		}
		for range 2 {
			if got := w.pasted("image/png"); got != saved {
				t.Fatalf("after %s, the %d bytes pasted differ from the %d saved", before, len(got), len(saved))
			}
		}
	}
	w.wantFormula("key z End ctrl+v Return p", "x^2-y") // a picture is no text
	w.quit()
}
