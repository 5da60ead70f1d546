package endtoend_test

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"errorscape/internal/tests/fixture"
)

// patience is only ever used up by a test that fails.
const patience = 60 * time.Second

// desktop is a private X server, whose screen is a file.
type desktop struct {
	shell
	display, screenFile string
}

func newDesktop(t *testing.T, env ...string) desktop {
	t.Helper()
	return desktopOf(t, "1400x900x24", env...)
}

func desktopOf(t *testing.T, screen string, env ...string) desktop {
	t.Helper()
	folder := t.TempDir()
	display := startServer(t, screen, folder)
	return desktop{newShell(t, append(env, "DISPLAY="+display)...), display, filepath.Join(folder, "Xvfb_screen0")}
}

// startServer returns the name of a new display.
func startServer(t *testing.T, screen, folder string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb",
		"-displayfd", "1", "-screen", "0", screen, "-fbdir", folder, "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	number := <-start(t, server, server.StdoutPipe)
	if number == "" {
		t.Fatal("Xvfb did not start")
	}
	return ":" + number
}

// start runs a command until the test ends, and returns the lines of one of its outputs.
func start(t *testing.T, cmd *exec.Cmd, pipe func() (io.ReadCloser, error)) <-chan string {
	t.Helper()
	output, err := pipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("%v (make test installs what the tests need)", err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	lines := make(chan string, 100)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}

// xProgram runs one of X's programs.
func (d desktop) xProgram(program string, args ...string) string {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), program, args...)
	cmd.Env = d.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v: %s", program, args, err, output)
	}
	return string(output)
}

func (d desktop) xdotool(line string) string {
	d.t.Helper()
	return strings.TrimSpace(d.xProgram("xdotool", strings.Fields(line)...))
}

// screen reads the server's XWD file, whose pixels are at its end, as BGRX.
func (d desktop) screen() *image.RGBA {
	d.t.Helper()
	file, err := os.ReadFile(d.screenFile)
	if err != nil {
		d.t.Fatal(err)
	}
	width, height := binary.BigEndian.Uint32(file[16:]), binary.BigEndian.Uint32(file[20:])
	picture := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	copy(picture.Pix, file[len(file)-len(picture.Pix):])
	for pixel := range slices.Chunk(picture.Pix, 4) {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 255
	}
	return picture
}

// window is errorscape's, at the top left of a desktop. The scenarios that need no real window are in
// internal/app/scenarios.
type window struct {
	desktop
	process  *exec.Cmd
	messages <-chan string
	id       string
}

// pointAway takes the pointer out of any window but a full-screen one.
const pointAway = " mousemove 1390 890"

// launch waits for a window to show, and gives it the keyboard.
func (d desktop) launch(flags, focus string) window {
	d.t.Helper()
	w := window{desktop: d, process: d.command(flags)}
	w.messages = start(d.t, w.process, w.process.StderrPipe)
	d.waitFor("a window", func() bool {
		search := fmt.Sprintf("search --onlyvisible --all --pid %d --name errorscape", w.process.Process.Pid)
		cmd := exec.CommandContext(d.t.Context(), "xdotool", strings.Fields(search)...)
		cmd.Env = d.env
		found, err := cmd.Output()
		w.id = strings.TrimSpace(string(found))
		return err == nil
	})
	d.xdotool(focus + " --sync " + w.id + pointAway)
	return w
}

func (d desktop) open(flags string) window {
	d.t.Helper()
	w := d.launch(flags, "windowfocus")
	d.waitFor("a first picture", func() bool { return d.screen().RGBAAt(2, 2).R == 255 })
	return w
}

// changes sends input, and waits for it to change some pixels of the screen.
func (w window) changes(what, input string, atLeast int) {
	w.t.Helper()
	before := w.screen()
	w.xdotool(input)
	w.waitFor(what, func() bool { return fixture.Changed(before, w.screen(), before.Rect) >= atLeast })
}

// looksLike reports whether the window's own pixels are those of a picture.
func (w window) looksLike(want image.Image) bool {
	w.t.Helper()
	return fixture.Changed(w.screen(), want, want.Bounds()) < 100
}

func (w window) becomes(what string, want image.Image) {
	w.t.Helper()
	w.waitFor(what, func() bool { return w.looksLike(want) })
}

// says waits for the window's next message, and returns what follows a beginning in it.
func (w window) says(beginning string) string {
	w.t.Helper()
	select {
	case message := <-w.messages:
		rest, found := strings.CutPrefix(message, beginning)
		if !found {
			w.t.Fatalf("the program says %q, want %q", message, beginning)
		}
		return rest
	case <-time.After(patience):
		w.t.Fatalf("the program never says %q", beginning)
		return ""
	}
}

// saves sends input, and returns the name of the file that it saves.
func (w window) saves(input string) string {
	w.t.Helper()
	w.xdotool(input)
	return w.says("Saved " + w.folder + "/")
}

// shows checks that a screenshot is the picture that render makes with these flags.
func (w window) shows(after, flags string) {
	w.t.Helper()
	got, want := w.picture(w.saves("key p")), w.render(flags)
	if changed := fixture.Changed(got, want, want.Bounds()); got.Bounds() != want.Bounds() || changed > 0 {
		w.t.Fatalf("after %s, the %v PNG differs from render %s in %d pixels", after, got.Bounds(), flags, changed)
	}
}

func (w window) quit() {
	w.t.Helper()
	w.xdotool("key ctrl+q")
	for message := range w.messages {
		if !strings.HasPrefix(message, mesasNotice) {
			w.t.Errorf("the program said %q", message)
		}
	}
	if err := w.process.Wait(); err != nil {
		w.t.Errorf("after Ctrl+Q: %v", err)
	}
}
