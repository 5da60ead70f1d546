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
	folder := t.TempDir()
	server := startServer(t, "1920x1080x24", folder)
	d := desktop{newShell(t, "DISPLAY="+server, "XDG_CACHE_HOME="+t.TempDir()), filepath.Join(folder, "Xvfb_screen0")}
	d.write("rc.xml", openboxSettings)
	manager := exec.CommandContext(t.Context(), "openbox", "--config-file", filepath.Join(d.folder, "rc.xml"))
	manager.Env = d.env
	start(t, manager, manager.StdoutPipe)
	d.await("a window manager", func() bool {
		return strings.Contains(d.xProgram("xprop", "-root", "_NET_WORKAREA"), "1920, 1020")
	})
	return d
}

// openManaged gives a new window the keyboard, wherever the manager puts it.
func (d desktop) openManaged(flags string) app {
	d.t.Helper()
	a := app{desktop: d, process: d.command(flags)}
	a.messages = start(d.t, a.process, a.process.StderrPipe)
	a.id = d.xdotool(fmt.Sprint("search --sync --onlyvisible --all --pid ", a.process.Process.Pid,
		" --name errorscape"))
	a.do("windowactivate --sync " + a.id)
	return a
}

func (a app) content() image.Rectangle {
	a.t.Helper()
	_, facts, _ := strings.Cut(a.xProgram("xwininfo", "-id", a.id), "Absolute")
	const form = "upper-left X: %d Absolute upper-left Y: %d Relative upper-left X: %d Relative upper-left Y: %d " +
		"Width: %d Height: %d"
	var corner, relative, size image.Point
	line := strings.Join(strings.Fields(facts), " ")
	if _, err := fmt.Sscanf(line, form, &corner.X, &corner.Y, &relative.X, &relative.Y, &size.X, &size.Y); err != nil {
		a.t.Fatalf("%v: %s", err, line)
	}
	return image.Rectangle{Max: size}.Add(corner)
}

func TestTheWindowFitsTheWorkAreaAtAnyScaling(t *testing.T) {
	d := managedDesktop(t)
	for dpi, leastWidth := range map[int]int{96: 1280, 120: 1600, 144: 1500, 288: 1500} {
		resources := fmt.Sprint("Xft.dpi: ", dpi)
		d.xProgram("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", resources)
		a := d.openManaged("--step 0")
		got := a.content()
		if misshape := got.Dx()*9/16 - got.Dy(); misshape < -1 || misshape > 1 {
			t.Errorf("at %d dpi the window is %v, which is not 16:9", dpi, got.Size())
		}
		if !got.In(image.Rect(0, 10, 1920, 1020)) || got.Dx() < leastWidth {
			t.Errorf("at %d dpi the window is at %v", dpi, got)
		}
		a.quit()
	}
}

func TestAltTabLeavesFullScreenOnTheOnlyMonitor(t *testing.T) {
	d := managedDesktop(t)
	other := d.openManaged("--step 0 --size 320x320")
	a := d.openManaged("--step 0 --size 640x360")
	windowed := a.content()
	filling := func() bool { return a.content() == image.Rect(0, 0, 1920, 1080) }
	hidden := func() bool { return strings.Contains(d.xProgram("xprop", "-id", a.id, "WM_STATE"), "Iconic") }
	a.do("key F11")
	d.await("full screen", filling)
	a.xdotool("keydown alt key Tab sleep 0.2 keyup alt")
	d.await("a window that gives way", hidden)
	a.do("windowactivate --sync " + a.id)
	d.await("full screen again", func() bool { return filling() && !hidden() })
	a.do("key Escape")
	d.await("the window's old place", func() bool { return a.content() == windowed })
	a.quit()
	other.do("windowactivate --sync " + other.id)
	other.quit()
}
