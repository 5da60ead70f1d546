package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// pythonShell has the Python package and its tests on Python's path, and the program on PATH.
func pythonShell(t *testing.T, env ...string) shell {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if err := os.Symlink(self, filepath.Join(bin, "errorscape")); err != nil {
		t.Fatal(err)
	}
	s := newShell(t, env...)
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
			pythonShell(t).python("-m", "unittest", module)
		})
	}
}
