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
)

// patience is only ever used up by a test that fails.
const patience = 60 * time.Second

// desktop is a private X server, whose screen is a file.
type desktop struct {
	shell
	screenFile string
}

func newDesktop(t *testing.T, env ...string) desktop {
	t.Helper()
	folder := t.TempDir()
	return desktop{newShell(t, append(env, "DISPLAY="+startServer(t, "1400x900x24", folder))...), filepath.Join(folder, "Xvfb_screen0")}
}

// startServer returns the name of a new display.
func startServer(t *testing.T, screen, folder string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-fbdir", folder, "-nolisten", "tcp", "-noreset")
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

func (d desktop) xdotool(line string) string {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), "xdotool", strings.Fields(line)...)
	cmd.Env = d.env
	output, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("xdotool %s: %v", line, err)
	}
	return strings.TrimSpace(string(output))
}

// screen reads the server's XWD file, whose pixels are at its end, as BGRX.
func (d desktop) screen() *image.RGBA {
	d.t.Helper()
	file, err := os.ReadFile(d.screenFile)
	if err != nil {
		d.t.Fatal(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(binary.BigEndian.Uint32(file[16:])), int(binary.BigEndian.Uint32(file[20:]))))
	copy(picture.Pix, file[len(file)-len(picture.Pix):])
	for pixel := range slices.Chunk(picture.Pix, 4) {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 255
	}
	return picture
}

func (d desktop) await(what string, happened func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatal("never happened: " + what)
		}
	}
}

// app is errorscape's window, at the top left of a desktop.
type app struct {
	desktop
	process  *exec.Cmd
	messages <-chan string
	id       string
}

func (d desktop) open(flags string) app {
	d.t.Helper()
	a := app{desktop: d, process: d.command(flags)}
	a.messages = start(d.t, a.process, a.process.StderrPipe)
	d.await("a first picture", func() bool { return d.screen().RGBAAt(2, 2).R == 255 })
	a.id = d.xdotool("search --name ^errorscape$")
	d.xdotool("windowfocus --sync " + a.id + " mousemove 5 300")
	return a
}

// rest waits until the window uses no processor time, and returns what it then shows.
func (a app) rest() *image.RGBA {
	a.t.Helper()
	ticks := func() string {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", a.process.Process.Pid))
		if err != nil {
			a.t.Fatal(err)
		}
		fields := strings.Fields(string(stat)[strings.LastIndexByte(string(stat), ')'):])
		return fields[1] + " " + fields[12] + " " + fields[13] // state, user time, system time
	}
	a.await("an idle window", func() bool {
		before := ticks()
		time.Sleep(250 * time.Millisecond)
		return before[0] == 'S' && ticks() == before
	})
	return a.screen()
}

// do sends input and waits for its effects to end.
func (a app) do(input string) *image.RGBA {
	a.t.Helper()
	a.xdotool(input)
	return a.rest()
}

func (a app) screenshot() image.Image {
	a.t.Helper()
	return a.picture(a.saves("key p"))
}

func (a app) quit() {
	a.t.Helper()
	a.xdotool("key ctrl+q")
	for message := range a.messages {
		a.t.Errorf("the program said %q", message)
	}
	if err := a.process.Wait(); err != nil {
		a.t.Errorf("after Ctrl+Q: %v", err)
	}
}
