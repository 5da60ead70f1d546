package endtoend_test

import (
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// openboxSettings leaves 60 pixels for a task bar, and binds Alt+Tab.
const openboxSettings = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<margins><bottom>60</bottom></margins>
<theme><animateIconify>no</animateIconify></theme>
<keyboard><keybind key="A-Tab"><action name="NextWindow"/></keybind></keyboard>
</openbox_config>`

// managedDesktop is a 1080p screen with a window manager.
func managedDesktop(t *testing.T) desktop {
	t.Helper()
	d := desktopOf(t, "1920x1080x24")
	d.write("rc.xml", openboxSettings)
	manager := exec.CommandContext(t.Context(), "openbox", "--config-file", filepath.Join(d.folder, "rc.xml"))
	manager.Env = d.env
	start(t, manager, manager.StdoutPipe)
	d.waitFor("a window manager", func() bool {
		return strings.Contains(d.xProgram("xprop", "-root", "_NET_WORKAREA"), "1920, 1020")
	})
	return d
}

// openManaged gives a new window the keyboard, wherever the manager puts it.
func (d desktop) openManaged(flags string) window {
	d.t.Helper()
	w := d.launch(flags, "windowactivate")
	d.waitFor("a first picture", func() bool {
		corner := w.content().Min
		return d.screen().RGBAAt(corner.X+2, corner.Y+2).R == 255
	})
	return w
}

func (w window) content() image.Rectangle {
	w.t.Helper()
	_, facts, _ := strings.Cut(w.xProgram("xwininfo", "-id", w.id), "Absolute")
	const form = "upper-left X: %d Absolute upper-left Y: %d Relative upper-left X: %d Relative upper-left Y: %d " +
		"Width: %d Height: %d"
	var corner, relative, size image.Point
	line := strings.Join(strings.Fields(facts), " ")
	if _, err := fmt.Sscanf(line, form, &corner.X, &corner.Y, &relative.X, &relative.Y, &size.X, &size.Y); err != nil {
		w.t.Fatalf("%v: %s", err, line)
	}
	return image.Rectangle{Max: size}.Add(corner)
}

func (d desktop) setDensity(dpi int) {
	d.t.Helper()
	resources := fmt.Sprint("Xft.dpi: ", dpi)
	d.xProgram("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", resources)
}

func TestTheWindowFitsTheWorkAreaAtAnyScaling(t *testing.T) {
	t.Parallel()
	d := managedDesktop(t)
	for dpi, leastWidth := range map[int]int{96: 1280, 120: 1600, 144: 1500, 288: 1500} {
		d.setDensity(dpi)
		w := d.openManaged("--step 0")
		got := w.content()
		if misshape := got.Dx()*9/16 - got.Dy(); misshape < -1 || misshape > 1 {
			t.Errorf("at %d dpi the window is %v, which is not 16:9", dpi, got.Size())
		}
		if !got.In(image.Rect(0, 10, 1920, 1020)) || got.Dx() < leastWidth {
			t.Errorf("at %d dpi the window is at %v", dpi, got)
		}
		w.quit()
	}
}

func TestAltTabLeavesFullScreenOnTheOnlyMonitor(t *testing.T) {
	t.Parallel()
	d := managedDesktop(t)
	other := d.openManaged("--step 0 --size 320x320")
	w := d.openManaged("--step 0 --size 640x360")
	windowed := w.content()
	filling := func() bool { return w.content() == image.Rect(0, 0, 1920, 1080) }
	hidden := func() bool { return strings.Contains(d.xProgram("xprop", "-id", w.id, "WM_STATE"), "Iconic") }
	w.xdotool("key F11")
	d.waitFor("full screen", filling)
	w.xdotool("keydown alt key Tab sleep 0.2 keyup alt") // Openbox needs a moment to take the keyboard
	d.waitFor("a window that gives way", hidden)
	w.xdotool("windowactivate --sync " + w.id)
	d.waitFor("full screen again", func() bool { return filling() && !hidden() })
	w.xdotool("key Escape")
	d.waitFor("the window's old place", func() bool { return w.content() == windowed })
	w.quit()
	other.xdotool("windowactivate --sync " + other.id)
	other.quit()
}

func TestADenseScreenGetsTextAtItsOwnResolution(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.setDensity(192)
	w := d.open("--size 640x360 --step 9")
	w.xdotool("key h")
	w.becomes("a picture of twice the size", w.render("--step 9 --panel cycle --size 1280x720"))
	w.quit()
}

func TestPresentingFillsTheScreenWithThePictureAlone(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open("--present --tour")
	w.xdotool("key Next Next")
	w.becomes("the third stop", w.render("--stop 3 --size 1400x900"))
	w.quit()
}
