package endtoend_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
)

// programFile returns a link to the program, under its own name.
func programFile(t *testing.T) string {
	t.Helper()
	link := filepath.Join(t.TempDir(), "errorscape")
	self, err := os.Executable()
	if err := cmp.Or(err, os.Symlink(self, link)); err != nil {
		t.Fatal(err)
	}
	return link
}

// withPackage puts the Python package and its tests on Python's path, and the program on PATH.
func (s shell) withPackage() shell {
	s.t.Helper()
	bin := filepath.Dir(programFile(s.t))
	source := s.setupScript(filepath.Join("..", "python"))
	s.env = append(s.env,
		"PATH="+bin+":"+os.Getenv("PATH"),
		"PYTHONPATH="+source+":"+filepath.Join(source, "tests"),
		"PYTHONDONTWRITEBYTECODE=1",
	)
	return s
}

func (s shell) pythonCommand(args ...string) *exec.Cmd {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), s.setupScript("python.sh"), args...)
	cmd.Dir, cmd.Env = s.folder, s.env
	return cmd
}

func TestThePythonPackage(t *testing.T) {
	t.Parallel()
	for _, module := range []string{"test_planes", "test_safety", "test_jobs"} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			newShell(t).withPackage().python("-m", "unittest", module)
		})
	}
}

func TestALiveWindowSharpensAndEndsWithItsJob(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	job := d.withPackage().pythonCommand("-m", "scripts", "live", d.folder)
	said := start(t, job, job.StderrPipe)
	isWhite := func() bool { return d.screen().RGBAAt(2, 2).R == 255 }
	d.waitFor("a coarse surface", isWhite)
	coarse := d.screen()
	d.write("coarse", "")
	d.waitFor("a finer surface", func() bool { return fixture.Changed(coarse, d.screen(), coarse.Rect) > 50_000 })
	d.write("fine", "")
	for line := range said {
		if !strings.HasPrefix(line, "At the centre") {
			t.Errorf("the job said %q", line)
		}
	}
	d.waitFor("the window's end", func() bool { return !isWhite() })
}

func TestAWheelMakesTheManualsFigureOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	s := newShell(t, "PYTHONPATH=installed")
	build := exec.CommandContext(t.Context(), s.setupScript("wheel.sh"), programFile(t), "any", s.folder)
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	version := strings.Fields(s.run("--version"))[2]
	wheel := "errorscape-" + version + "-py3-none-any.whl"
	s.python("-m", "pip", "install", "--no-index", "--no-deps", "--target=installed", wheel)

	manual, err := os.ReadFile("../../../docs/python.md")
	err = cmp.Or(err, os.CopyFS(filepath.Join(s.folder, "cnn"), os.DirFS("../../../python/tests/cnn")))
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(string(manual))[1]
	if lines := strings.Count(example, "\n"); lines > 10 {
		t.Errorf("the example has %d lines", lines)
	}
	s.python("-c", strings.ReplaceAll(example, "grid=49", "grid=5"))
	words, err := exec.CommandContext(t.Context(), "pdftotext", filepath.Join(s.folder, "figure.pdf"), "-").Output()
	if err != nil || !strings.Contains(string(words), "(a) With skip connections") {
		t.Errorf("the figure says %q: %v", words, err)
	}
}
