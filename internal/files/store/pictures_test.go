package store_test

import (
	"image"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"errorscape/internal/export/vector"
	"errorscape/internal/files/store"
	"errorscape/internal/tests/reference"
)

// vectorFilesOf returns a PDF and an SVG that hold a text, or no scene if that is empty, by their extensions.
func vectorFilesOf(t testing.TB, text string) map[string]string {
	t.Helper()
	info := vector.Info{Title: "<errorscape:scene>AAAA</errorscape:scene>"}
	if text != "" {
		info.Scene = []byte(text)
	}
	files := map[string]string{}
	for extension, write := range map[string]func(io.Writer, vector.Page, vector.Info) error{
		".pdf": vector.WritePDF, ".svg": vector.WriteSVG,
	} {
		var file strings.Builder
		if err := write(&file, vector.Page{Size: image.Pt(1, 1), DPI: 72}, info); err != nil {
			t.Fatal(err)
		}
		files[extension] = file.String()
	}
	return files
}

func TestVectorFilesOpenAsAPNGDoesAfterOthersHaveSavedThem(t *testing.T) {
	t.Parallel()
	want := open(t, pictureOf(t, reference.MinimalScene())).Scene.Scene
	own := vectorFilesOf(t, reference.MinimalScene())
	svg := own[".svg"]
	files := map[string]string{
		"own.pdf": own[".pdf"], "own.svg": svg, "pdf.bin": own[".pdf"], "svg.xml": svg,
		"windows.SVG": "\ufeff" + strings.ReplaceAll(svg, "\n", "\r\n"),
		"wrapped.svg": regexp.MustCompile(`[\w+/]{20}`).ReplaceAllString(svg, "$0\r\n\t  "),
		"entity.svg":  `<!DOCTYPE svg [<!ENTITY a "&a;&a;">]>` + strings.Replace(svg, "<title>", "<title>&a;", 1),
	}
	// The element's tag lies across two of the reader's windows in some of these.
	before, after, _ := strings.Cut(svg, "<errorscape:scene")
	for early := range 20 {
		padding := strings.Repeat(" ", 1<<16-len(before)-early)
		files[strings.Repeat("a", 1+early)+".svg"] = before + padding + "<errorscape:scene" + after
	}
	for name, text := range files {
		if got := open(t, file(t, name, text)); !reflect.DeepEqual(got.Scene.Scene, want) || got.IsSceneFile() {
			t.Errorf("%s gives %+v", name, got)
		}
	}
}

func TestVectorFilesWithoutAWholeSceneSayWhy(t *testing.T) {
	t.Parallel()
	for extension, own := range vectorFilesOf(t, reference.MinimalScene()) {
		end := strings.Index(own, "</errorscape:scene>")
		withinTag, _, _ := strings.Cut(own, "urn")
		for text, want := range map[string]string{
			vectorFilesOf(t, "")[extension]: "holds no scene: it was saved with --embed none",
			"":                              "holds no scene",
			withinTag:                       "damaged",
			own[:end-20]:                    "damaged",
			own[:end-20] + own[end-16:]:     "damaged",
		} {
			_, err := store.Open(file(t, "figure"+extension, text))
			if err == nil || !strings.Contains(err.Error(), want) ||
				!strings.Contains(err.Error(), "figure"+extension) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
