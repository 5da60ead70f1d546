// Package endtoend_test runs the whole program as users do: as a process, and in a window.
package endtoend_test

import (
	"image"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"errorscape/internal/cli"
	"errorscape/internal/tests/fixture"
)

const asProgram = "ERRORSCAPE_TEST_AS_PROGRAM"

func init() { runtime.LockOSThread() }

// TestMain lets the test binary stand in for errorscape, which saves linking it twice.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		cli.Main()
	}
	// A shell's background job ignores Ctrl+C, and so would the programs that tests send it to.
	// A signal that is handled here has its default action there.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	m.Run()
}

// shell runs errorscape in a folder of its own, with no display unless env gives one.
type shell struct {
	t      *testing.T
	folder string
	env    []string
}

// newShell gives the program state and cache folders of its own. Mesa's shaders are kept from run to run, as they
// take longer to compile than most tests take.
func newShell(t *testing.T, env ...string) shell {
	t.Helper()
	shaders := filepath.Join(os.TempDir(), "errorscape-test-shaders-"+strconv.Itoa(os.Getuid()))
	own := []string{
		asProgram + "=1", "DISPLAY=", "XDG_STATE_HOME=" + t.TempDir(), "XDG_CACHE_HOME=" + t.TempDir(),
		"MESA_SHADER_CACHE_DIR=" + shaders,
	}
	return shell{t: t, folder: t.TempDir(), env: slices.Concat(os.Environ(), own, env)}
}

func (s shell) command(line string) *exec.Cmd {
	s.t.Helper()
	self, err := os.Executable()
	if err != nil {
		s.t.Fatal(err)
	}
	cmd := exec.CommandContext(s.t.Context(), self, arguments(line)...)
	cmd.Dir, cmd.Env = s.folder, s.env
	return cmd
}

// runUnder makes a command the last arguments of another program.
func runUnder(cmd *exec.Cmd, program string, args ...string) {
	cmd.Path = program
	cmd.Args = slices.Concat([]string{program}, args, cmd.Args)
}

// waitFor polls for something that another process does. Only a test that fails reaches the deadline.
func (s shell) waitFor(what string, happened func() bool) {
	s.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for !happened() {
		if time.Now().After(deadline) {
			s.t.Fatal("never happened: " + what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// arguments splits a line as a shell would, at spaces outside single quotes.
func arguments(line string) []string {
	words := regexp.MustCompile(`(?:'[^']*'|[^\s'])+`).FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "'", "")
	}
	return words
}

func (s shell) try(line string) (stdout, stderr string, status int) {
	s.t.Helper()
	var out, errs strings.Builder
	cmd := s.command(line)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func (s shell) run(line string) string {
	s.t.Helper()
	stdout, stderr, status := s.try(line)
	if status != 0 {
		s.t.Fatalf("errorscape %s: status %d: %s", line, status, stderr)
	}
	return stdout
}

// refuses checks for a short message that holds want, and for the status.
func (s shell) refuses(line string, status int, want string) {
	s.t.Helper()
	stdout, stderr, got := s.try(line)
	if got != status || stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") > 2 {
		s.t.Errorf("errorscape %s: status %d, output %q, message %q; want status %d and %q",
			line, got, stdout, stderr, status, want)
	}
}

func (s shell) read(name string) string {
	s.t.Helper()
	text, err := os.ReadFile(filepath.Join(s.folder, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(text)
}

func (s shell) write(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.folder, name), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func (s shell) picture(name string) image.Image {
	s.t.Helper()
	return fixture.ReadPNG(s.t, filepath.Join(s.folder, name))
}

func (s shell) render(flags string) image.Image {
	s.t.Helper()
	s.run("render -o still.png " + flags)
	return s.picture("still.png")
}
