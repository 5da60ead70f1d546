// Package scenarios_test uses the whole program as a user does, from a command line to the pixels of a screenshot, but
// in this process: the platform is a test's, with a clock that the test moves, and OpenGL draws offscreen. What only a
// real window can show is in internal/tests/endtoend.
//
// The tests take turns, because each has the process's folder and environment to itself.
package scenarios_test

import (
	"image"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"errorscape/internal/cli"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
)

// user has an empty folder to work in, and state and cache folders of their own.
type user struct {
	t                    *testing.T
	folder, state, cache string
}

func newUser(t *testing.T) user {
	u := user{t: t, folder: t.TempDir(), state: t.TempDir(), cache: t.TempDir()}
	t.Chdir(u.folder)
	t.Cleanup(xdg.Reload)
	t.Setenv("MESA_SHADER_CACHE_DIR", xdg.CacheHome) // where Mesa would keep its shaders anyway
	t.Setenv("XDG_STATE_HOME", u.state)
	t.Setenv("XDG_CACHE_HOME", u.cache)
	xdg.Reload()
	return u
}

// arguments splits a line as a shell would, at spaces outside single quotes.
func arguments(line string) []string {
	words := regexp.MustCompile(`(?:'[^']*'|[^\s'])+`).FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "'", "")
	}
	return words
}

// try runs a command that opens no window. It gets none of the heights that a window has computed, and has a thread
// of its own, so that a window's context stays current.
func (u user) try(line string) (stdout, stderr string, status int) {
	u.t.Helper()
	if err := os.RemoveAll(u.cache); err != nil {
		u.t.Fatal(err)
	}
	var out, errs strings.Builder
	ended := make(chan int)
	go func() { ended <- cli.Run(arguments(line), &out, &errs) }()
	status = <-ended
	return out.String(), errs.String(), status
}

func (u user) run(line string) string {
	u.t.Helper()
	stdout, stderr, status := u.try(line)
	if status != 0 {
		u.t.Fatalf("errorscape %s: status %d: %s", line, status, stderr)
	}
	return stdout
}

func (u user) render(flags string) image.Image {
	u.t.Helper()
	still := filepath.Join(u.t.TempDir(), "still.png")
	u.run("render -o " + still + " " + flags)
	return u.picture(still)
}

func (u user) read(name string) string {
	u.t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		u.t.Fatal(err)
	}
	return string(text)
}

func (u user) write(name, text string) {
	u.t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		u.t.Fatal(err)
	}
}

// glob lists the files that match a pattern, hidden ones too.
func (u user) glob(pattern string) []string {
	u.t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil {
		u.t.Fatal(err)
	}
	return names
}

func (u user) picture(name string) image.Image {
	u.t.Helper()
	return fixture.ReadPNG(u.t, name)
}

func (u user) sceneIn(name string) loaded.Scene {
	u.t.Helper()
	source, err := store.OpenFile(filepath.Join(u.folder, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return source.Scene
}

// wantSame fails unless two pictures have exactly the same pixels.
func (u user) wantSame(what string, got, want image.Image) {
	u.t.Helper()
	if !reflect.DeepEqual(got, want) {
		changed := fixture.Changed(got, want, want.Bounds())
		u.t.Fatalf("%s: %v differs from %v in %d pixels", what, got.Bounds(), want.Bounds(), changed)
	}
}
