package endtoend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
)

// setupScript is the path of a file in the project's scripts folder.
func (s shell) setupScript(name string) string {
	s.t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "..", "scripts", name))
	if err != nil {
		s.t.Fatal(err)
	}
	return path
}

// python runs one that has the packages that make test installs.
func (s shell) python(args ...string) {
	s.t.Helper()
	if said, err := s.pythonCommand(args...).CombinedOutput(); err != nil {
		s.t.Fatalf("python3 %q: %v\n%s", args, err, said)
	}
}

func (s shell) script(name string) string {
	s.t.Helper()
	s.write(name+".py", s.run("script "+name))
	return name + ".py"
}

func TestAConvertedH5SurfaceIsItsFormula(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.python(s.script("convert_h5"), "surface.h5", "surface.npz")
	heights := s.heights("surface.npz")
	xs, ys, lowest := column(t, s.read("heights.csv"), 0), column(t, s.read("heights.csv"), 1), 0
	for i, height := range heights[:21*11-5] {
		reference.Close(t, "a height", []float64{height},
			[]float64{0.1 + (xs[i]-0.3)*(xs[i]-0.3) + 2*(ys[i]-1)*(ys[i]-1)}, 1e-5)
		if height < heights[lowest] {
			lowest = i
		}
	}
	reference.Close(t, "the lowest point", []float64{xs[lowest], ys[lowest]}, []float64{0.3, 1}, 1e-6)
	if strings.Count(s.read("heights.csv"), "nan") != 5 {
		t.Error("five points should be holes")
	}
}
