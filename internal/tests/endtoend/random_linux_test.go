package endtoend_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
)

// randomInput is some xdotool commands. It leaves out quitting, and the keys that start an export.
func randomInput(random *rand.Rand, window string, size *image.Point) string {
	keys := strings.Fields(`space Home Delete BackSpace Return F5 Tab Escape f r t l o n h c m b v x i u g k j z y w a s d q e comma period bracketleft bracketright
		plus minus question Left Right Up Down shift+Right shift+Left Prior Next ctrl+z ctrl+z ctrl+shift+z ctrl+s 0 1 7 9 slash asciicircum parenleft Escape Escape`)
	move := fmt.Sprintf("mousemove %d %d", random.IntN(size.X), random.IntN(size.Y))
	switch chance := random.IntN(100); {
	case chance < 55:
		return "key --delay 0 " + keys[random.IntN(len(keys))]
	case chance < 70:
		return move + " click --delay 0 1"
	case chance < 76: // where the controls are
		return fmt.Sprintf("mousemove %d %d click --delay 0 1", random.IntN(size.X), max(size.Y-1-random.IntN(180), 0))
	case chance < 80:
		return move + " click --repeat 2 --delay 0 1"
	case chance < 86:
		return fmt.Sprintf("%s click --repeat 3 --delay 0 %d", move, 4+random.IntN(2))
	case chance < 96:
		return fmt.Sprintf("%s mousedown %[2]d sleep 0.02 mousemove %[3]d %[4]d sleep 0.02 mouseup %[2]d", move, 1+2*random.IntN(2), random.IntN(size.X), random.IntN(size.Y))
	case chance < 97: // which is what minimising comes to
		return fmt.Sprintf("windowunmap --sync %[1]s sleep 0.05 windowmap --sync %[1]s windowfocus %[1]s", window)
	}
	sizes := []image.Point{{1, 1}, {1, 700}, {900, 2}, {40, 30}, {300, 600}, {640, 360}, {800, 600}, {960, 540}, {960, 540}, {1280, 720}}
	*size = sizes[random.IntN(len(sizes))]
	return fmt.Sprintf("windowsize %s %d %d", window, size.X, size.Y)
}

// With MESA_DEBUG set, Mesa prints every GL error.
func TestThousandsOfRandomInputsCauseNoCrashAndNoGLError(t *testing.T) {
	for seed, flags := range []string{"", "xor", "--formula sqrt(x)+1/y", irisRun + "--grid 33", "iris/slice.csv"} {
		t.Run(flags, func(t *testing.T) {
			d := newDesktop(t, "MESA_DEBUG=1")
			d.withModels()
			a, random, size := d.open(flags), rand.New(rand.NewPCG(uint64(seed), 8)), image.Pt(1280, 720)
			said := make(chan string)
			go func() {
				var all strings.Builder
				for message := range a.messages {
					all.WriteString(message + "\n")
				}
				said <- all.String()
			}()
			defer func() { // even if xdotool has lost the window
				_ = a.process.Process.Signal(syscall.SIGTERM) // Wait says more
				if all, err := <-said, a.process.Wait(); err != nil || strings.Contains(all, "GL_") || strings.Contains(all, "imgui") {
					t.Fatalf("%v:\n%s", err, all)
				}
				a.run("descend last")
			}()
			for range 30 {
				var input string
				for range 20 {
					input += randomInput(random, a.id, &size) + " sleep 0.008 "
				}
				a.xdotool(input)
			}
		})
	}
}

func TestClickingAnotherSceneWhileAFileIsOpen(t *testing.T) {
	d := newDesktop(t)
	d.write("own.toml", d.run("new 2-1"))
	a := d.open("own.toml")
	a.do("key m")
	a.changes("a click on a built-in", "mousemove 300 400 sleep 0.2 click 1", plotArea(), 20_000)
	a.quit()
}
