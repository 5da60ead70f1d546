package store_test

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"errorscape/internal/export/encode"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/store"
	"errorscape/internal/tests/reference"
)

func file(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	write(t, path, text)
	return path
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(path string) string {
	text, _ := os.ReadFile(path) // nothing fails the comparison
	return string(text)
}

func open(t *testing.T, path string) store.Source {
	t.Helper()
	source, err := store.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// pictureOf returns the path of a PNG of one pixel that holds a scene's text.
func pictureOf(t testing.TB, text string) string {
	t.Helper()
	folder := t.TempDir()
	stage, err := atomicfile.NewStage(folder)
	if err != nil {
		t.Fatal(err)
	}
	create := func(int) (io.WriteCloser, error) { return stage.Create("own.png") }
	encoder := encode.NewPNG(create, image.Pt(1, 1), 144, false)
	band := encode.Band{RGBA: image.NewRGBA(image.Rect(0, 0, 1, 1)), Scene: []byte(text)}
	if err := cmp.Or(encoder.Add(band), stage.Commit()); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, "own.png")
}

func TestFilesAsPeopleTypeAndSaveThem(t *testing.T) {
	t.Parallel()
	windows := strings.ReplaceAll(reference.MinimalScene(), "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	want := open(t, file(t, "clean.toml", reference.MinimalScene())).Scene
	for name, text := range map[string]string{
		"crlf":     windows,
		"bom":      "\ufeff" + windows,
		"utf-16":   wide,
		"capitals": strings.Replace(windows, "relu", "ReLU", 1),
	} {
		if got := open(t, file(t, "scene.toml", text)).Scene; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestPicturesWithoutAWholeSceneSayWhy(t *testing.T) {
	t.Parallel()
	var foreign bytes.Buffer
	if err := png.Encode(&foreign, image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	own := read(pictureOf(t, reference.MinimalScene()))
	if got := open(t, file(t, "renamed.bin", own)); got.Scene.Shape() != "4-2-1" || got.Text != nil {
		t.Errorf("a PNG under another name gives %+v", got)
	}
	for text, want := range map[string]string{
		foreign.String():            "holds no scene",
		own[:30]:                    "cut short",
		own[:100]:                   "damaged",
		own[:150] + "x" + own[151:]: "damaged",
		"\xff\xd8\xff":              "only a PNG, a PDF or an SVG does",
	} {
		_, err := store.Open(file(t, "slide.png", text))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "slide.png") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSavingGoesThroughALinkAndNeverOverAnotherEdit(t *testing.T) {
	t.Parallel()
	path := file(t, "talk.toml", "# mine\n"+reference.MinimalScene())
	link := filepath.Join(t.TempDir(), "link.toml")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	source := open(t, link)
	s := source.Scene
	s.Training.Steps = 77
	source, err := source.Save(s)
	edited := strings.Contains(read(path), "steps = 77") && strings.HasPrefix(read(path), "# mine\n")
	if err != nil || source.Path != link || !edited {
		t.Fatalf("saved %s as %s: %v", source.Path, read(path), err)
	}

	write(t, path, "half = an edit")
	source, err = source.Save(s)
	savedApart := filepath.Base(source.Path) == "link-2.toml" && source.Scene.Training.Steps == 77
	if err != nil || !savedApart || read(path) != "half = an edit" {
		t.Errorf("saved %s, and left %q: %v", source.Path, read(path), err)
	}
}

func TestAWatchSeesBothWaysOfSaving(t *testing.T) {
	t.Parallel()
	path, changes := file(t, "talk.toml", "1"), make(chan string, 10)
	stop, err := store.Watch(path, func() { changes <- read(path) })
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	for i, save := range []func(){
		func() { write(t, path, "0") },
		func() { write(t, path+"~", "1"); _ = os.Rename(path+"~", path) },
		func() { write(t, path, "2") },
	} {
		save()
		for seen := ""; seen != strconv.Itoa(i); {
			select {
			case seen = <-changes:
			case <-time.After(time.Minute):
				t.Fatalf("save %d went unseen", i)
			}
		}
	}
}
