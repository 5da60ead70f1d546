package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Each stand-in for an installer writes its call to the file "calls". A Python that it installs accepts anything.
const (
	installPython = `install() {
			mkdir -p "$1"
			printf '#!/bin/sh\necho "$@" >> calls' > "$1/python3"
			chmod +x "$1/python3"
		}
		echo "${0##*/} $*" >> calls
		`
	barePython = installPython +
		`case "$*" in "-m venv"*) install "$3/bin";; "-c import ensurepip") ;; *) exit 1;; esac`
	goodConda = installPython + `install "$5/bin"`
	goodApt   = installPython + `[ "$1" = update ] || install "${0%/*}"`
)

func TestPyTorchComesFromWhereTheMachineCanGetIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		offered, micromamba, want string
	}{
		"Debian":                  {"1.13.1+dfsg-4", goodConda, "python3-wheel python3-torch python3-h5py"},
		"Ubuntu 24.04":            {"", goodConda, "-c conda-forge pip setuptools wheel pytorch-cpu numpy h5py"},
		"Ubuntu 22.04":            {"1.8.1-4", goodConda, "-c conda-forge pip setuptools wheel pytorch-cpu numpy h5py"},
		"no micromamba":           {"", "", "-m pip install -q setuptools wheel torch numpy h5py"},
		"a micromamba that fails": {"", "exit 1", "-m pip install -q setuptools wheel torch numpy h5py"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, programs := newShell(t), t.TempDir()
			for _, tool := range strings.Fields("bash chmod dirname dpkg env grep mkdir rm sed uname") {
				path, err := exec.LookPath(tool)
				if err != nil {
					t.Fatal(err)
				}
				if err := os.Symlink(path, filepath.Join(programs, tool)); err != nil {
					t.Fatal(err)
				}
			}
			writeProgram(t, programs, "python3", barePython)
			writeProgram(t, programs, "id", "echo 0")
			writeProgram(t, programs, "dpkg-query", "exit 1")
			writeProgram(t, programs, "apt-get", goodApt)
			writeProgram(t, programs, "apt-cache", "v="+c.offered+`; [ "$v" ] && printf 'Package: p\nVersion: %s\n' $v`)
			if c.micromamba != "" {
				writeProgram(t, programs, "micromamba", c.micromamba)
			}
			env := []string{"PATH=" + programs, "XDG_CACHE_HOME=" + t.TempDir()}
			for _, script := range []string{"setup-python.sh", "setup-python.sh", "python.sh"} {
				cmd := exec.CommandContext(t.Context(), s.setupScript(script))
				cmd.Dir, cmd.Env = s.folder, env
				if said, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%s: %v: %s", script, err, said)
				}
			}
			calls := s.read("calls")
			if strings.Count(calls, c.want) != 1 || strings.Count(calls, "h5py\n") != 1 {
				t.Errorf("want one install, with %q, in:\n%s", c.want, calls)
			}
		})
	}
}
