package endtoend_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func (s shell) files() (names []string) {
	s.t.Helper()
	entries, err := os.ReadDir(s.folder)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func samePixels(a, b image.Image) bool { return reflect.DeepEqual(a, b) }

// rendersAgain checks that a PNG's own scene gives its pixels.
func (s shell) rendersAgain(name string) {
	s.t.Helper()
	if want, got := s.picture(name), s.render(name); !samePixels(got, want) {
		s.t.Errorf("%s, rendered again, differs in %d pixels", name, fixture.Changed(got, want, want.Bounds()))
	}
}

func (s shell) sceneIn(name string) loaded.Scene {
	s.t.Helper()
	source, err := store.OpenFile(filepath.Join(s.folder, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return source.Scene
}

func TestEveryPNGRendersAgainFromItself(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for i, flags := range append(assets.SceneNames(),
		"--stop 2 --transparent --theme dark --text-size 1.3 --hide legend,walls "+
			"--title 'A %s # title' --x-label u --backend cpu",
		"xor --panel cycle --lesson-cycle 30 --lesson-step 9 --hold-back --plane W1[1,1]:b2[1]",
		"--panel derivation --lesson-step 4 --path 3 --step 17",
		"4-2-1 --panel function --inputs 4,Romance --step 2.5 --hide paths",
		"iris --inputs 1,petal_width --panel-only --optimizer adam --optimizer gd --path 2 --step 30",
		"4-2-1 --panel-only --lesson-step 26 --lesson-cycle 12",
		"--formula 'a*sin(x)+ln(y)' --set a=2 --optimizer all --momentum 0.5 "+
			"--panel descent --path 6 --step 9 --scale log --field",
		"bowl ravine --view top --levels 16,1/3,4",
		"bowl --steps 0 --optimizer adam --lr 0.1 --panel descent",
		"and --optimizer adam --batch 2 --seed 3 --basins --steps 20 --view top --label here@1,1",
	) {
		name := fmt.Sprintf("%d.png", i)
		s.run("render --size 640x400 -o " + name + " " + flags)
		s.rendersAgain(name)
	}
}

func TestAPNGHoldsNoFolderNorComment(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("secret.toml", "# secret\n"+reference.MinimalScene())
	stem := filepath.Join(s.folder, "secret")
	s.run("render --size 64x64 " + stem + ".toml -o " + stem + ".png")
	file, text := s.read("secret.png"), s.textIn("secret.png")
	if !strings.Contains(text, "[[network.layer]]") || strings.ContainsAny(text, "/\\") ||
		strings.Contains(text+file, "secret") {
		t.Errorf("the PNG holds %s", text)
	}
}

func TestFlagsChangeAPNGAsTheyChangeItsSource(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, c := range [][3]string{
		{"--steps 50", "--steps 80", "--steps 80"},
		{
			"--step 40 --path 3 --arrows --zoom 2",
			"--steps 9 --start 1,1 --view 10,20",
			"--steps 9 --start 1,1 --view 10,20 --arrows",
		},
		{"--hide title,axes --embed all", "--show axes --lesson-step 3", "--title '' --lesson-step 3"},
		{"4-2-1 --lesson-cycle 3", "--step 5", "4-2-1 --lesson-cycle 6"},
		{"4-2-1 --step 3 --embed all", "--lesson-cycle 2 --panel cycle", "4-2-1 --lesson-cycle 2"},
	} {
		s.run("render -o old.png --size 480x270 " + c[0])
		if !samePixels(s.render("old.png "+c[1]), s.render("--size 480x270 "+c[2])) {
			t.Errorf("%s on a PNG of %s is not %s", c[1], c[0], c[2])
		}
	}
}

func TestSlideBuilds(t *testing.T) {
	t.Parallel()
	for each, c := range map[string]struct {
		count, checked int
		same           string
	}{
		"4-2-1 --panel-only --each lesson": {27, 26, "4-2-1 --panel-only --lesson-step 26"},
		"--each lesson":                    {27, 7, "--lesson-step 7"},
		"--each 0,3,10:50:20":              {5, 3, "--step 30"},
		"--each tour --field":              {7, 5, "--stop 5 --field"},
	} {
		s := newShell(t)
		s.run("render --size 640x360 -o 100%-%02d.png " + each)
		if got := s.files(); len(got) != c.count {
			t.Fatalf("%s made %v", each, got)
		}
		name := fmt.Sprintf("100%%-%02d.png", c.checked)
		s.rendersAgain(name)
		if !samePixels(s.picture(name), s.render("--size 640x360 "+c.same)) {
			t.Errorf("with %s, %s is not %s", each, name, c.same)
		}
	}
}

func TestAHeldBackLessonHasASlideForEachQuestionAndEachAnswer(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render 4-2-1 --size 320x180 -o %d.png --each lesson --hold-back")
	for i, want := range []string{"0 true", "1 false", "1 true", "2 false"} {
		if l := s.sceneIn(fmt.Sprint(i, ".png")).Lesson; fmt.Sprint(l.Step, l.Revealed) != want {
			t.Errorf("slide %d has %+v, want %s", i, l, want)
		}
	}
}

func TestLettersThatTheFontsLackAreNamed(t *testing.T) {
	t.Parallel()
	_, said, _ := newShell(t).try("render -o a.png --size 64x64 --title 'Été, учёба, 学习'")
	if !strings.Contains(said, `lack "学习"`) {
		t.Errorf("it says %q", said)
	}
}

func TestWrongPicturesAndMoviesAreRefusedAndWriteNothing(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for flags, want := range map[string]string{
		"-o a.png --size 16385x10":           "from 1 to 16384",
		"-o a.png --orbit":                   "--orbit is for a movie",
		"-o a.png --each lesson":             "slide-%02d.png",
		"-o a%d.png --each 5:1":              "FIRST:LAST",
		"-o a%d.png --each 0,600":            "the steps 0 to 500; found 600",
		"-o a%d.png --each tour --fps 3":     "leave one out",
		"-o a.png --step 501":                "--step: the paths have the steps 0 to 500",
		"-o a.png --path 4":                  "--path: the scene has 3 paths",
		"-o a.png --stop 8":                  "--stop: the tour has 7 stops",
		"-o a.png --hide everything":         "colourbar",
		"-o a.png --label nowhere":           "TEXT@X,Y",
		"-o a.png --label far@99,0":          "--label: 99,0 is outside the plot",
		"-o a.png --look-at 0,-11":           "y from -10 to 10",
		"-o a.png --zoom 0":                  "--zoom",
		"-o a.png --panel-only --panel none": "the panel alone needs one",
		"-o a.mp4 --transparent":             "frame-%04d.png",
		"-o a.mp4 --size 8000x4000":          "numbered PNG frames may be larger",
		"-o a.mp4 --tour --lesson":           "different movies",
		"-o a.mp4 --tour --view top":         "leave out --view",
		"-o a.mp4 --seconds 1e9":             "up to 3600 seconds",
		"-o a.gif --fps 60":                  "no more than 50",
		"-o a.gif --tour xor":                "has no tour",
		"-o a.gif --lesson bowl":             "a lesson needs a network",
		"-o a.png last":                      "no last scene yet",
	} {
		s.refuses("render "+flags, 2, want)
	}
	if names := s.files(); names != nil {
		t.Errorf("there is %v", names)
	}
}

func TestSomeOfALessonsSlides(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render 4-2-1 --size 320x180 -o some-%d.png --each lesson:15,2:3")
	if len(s.files()) != 3 || s.sceneIn("some-0.png").Lesson.Step != 15 || s.sceneIn("some-2.png").Lesson.Step != 3 {
		t.Errorf("got %q", s.files())
	}
	s.refuses("render 4-2-1 -o no-%d.png --each lesson:27", 2, "0 to 26")
}
