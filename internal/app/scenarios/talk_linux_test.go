package scenarios_test

import (
	"fmt"
	"image/color"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
)

func TestATourIsMarkedInTheWindowAndPresentedWithAClicker(t *testing.T) {
	u := newUser(t)
	var file string
	u.open("--steps 6", func(w window) {
		w.rewind()
		w.keys("right right y enter")
		w.Type("First")
		w.keys("enter ctrl+e . . tab tab")
		w.flyAround()
		w.keys("y t")
		w.keys("y")
		file = w.saves("ctrl+s")
	})
	tour := u.sceneIn(file).Tour
	if len(tour) != 3 || tour[0].Caption != "First" || tour[0].LessonStep != 2 {
		t.Fatalf("the tour is %+v", tour)
	}
	if *tour[1].Step != 2 || tour[1].Panel != "descent" || tour[1].Zoom < 1.2 || *tour[2].Elevation != 90 {
		t.Fatalf("the later stops are %+v", tour[1:])
	}

	u.open(file+" --tour", func(w window) {
		for _, c := range [][2]string{
			{"pageup", "1"}, {"pagedown", "2"}, {"pagedown pagedown", "3"}, {". pagedown pageup", "2"}, {"f5", "1"},
		} {
			w.keys(c[0])
			w.is(file + " --stop " + c[1])
		}
		w.keys("b")
		if w.hasColour(w.screen().Rect, color.White) {
			t.Error("the clicker's blank key leaves something on screen")
		}
		w.keys("b escape")
		if s := w.sceneIn(w.saves("p")); s.Picture.Caption != "" || s.Picture.Panel != "descent" {
			t.Errorf("after the tour the picture has %+v", s.Picture)
		}
	})
}

func TestABuiltInsWordsGoWithAnEditAndComeBackWithUndo(t *testing.T) {
	newUser(t).open("--stop 6", func(w window) {
		for _, c := range []struct {
			keys string
			want bool
		}{{"delete", false}, {"ctrl+z", true}, {"b", false}, {"b b", true}, {"delete", false}} {
			w.keys(c.keys)
			if captioned := w.sceneIn(w.saves("p")).Picture.Caption != ""; captioned != c.want {
				t.Errorf("after %s the caption is there: %v", c.keys, captioned)
			}
		}
		saved := w.read(w.saves("ctrl+s"))
		if strings.Contains(saved, "Balls 2 and 3") || !strings.Contains(saved, "The origin is a saddle") {
			t.Errorf("the file holds\n%s", saved)
		}
	})
}

// clickAndGoOn does not wait for the work that a control starts.
func (w window) clickAndGoOn(name string) {
	w.t.Helper()
	w.Queue(input.PointerMove{At: w.Control(name).Area.Centre()}, apptest.Down(), apptest.Up())
	w.Turn(0)
}

func TestExportingLeavesTheWindowFreeAndCanBeCancelled(t *testing.T) {
	newUser(t).open("--steps 3", func(w window) {
		w.keys("ctrl+e")
		w.click("kind/movie", "subject/orbit")
		w.clickAndGoOn("export")
		w.Await("a partial movie", func() bool { return w.glob("*") != nil })
		w.Queue(w.Keystrokes("n")...)
		w.Turn(0)
		if w.screen().RGBAAt(2, 2).R >= 100 {
			t.Error("N has not made the window dark")
		}
		w.clickAndGoOn("cancel export")
		w.says("Cancelled")
		if left := w.glob("*"); left != nil {
			t.Errorf("there is still %v", left)
		}

		w.click("kind/movie", "subject/descent", "format/gif")
		w.clickAndGoOn("export")
		w.quit()
		w.says("Finishing the export")
		movie, err := gif.DecodeAll(strings.NewReader(w.read(w.says("Saved "))))
		if err != nil {
			t.Fatal(err)
		}
		if movie.Config.Width != 960 || len(movie.Image) != 75 {
			t.Errorf("the GIF is %d wide, and has %d frames", movie.Config.Width, len(movie.Image))
		}
	})
}

func TestTheWindowSaysThatFFmpegLacksItsEncoder(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.Fatal(err)
	}
	programs := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n%q \"$@\" | grep -v libx264\n", ffmpeg)
	if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))
	newUser(t).open("--steps 3", func(w window) {
		w.keys("ctrl+e")
		w.click("kind/movie", "subject/descent", "export")
		w.says("Not saved: an MP4 needs the encoder libx264")
		w.says("Install another")
	})
}
