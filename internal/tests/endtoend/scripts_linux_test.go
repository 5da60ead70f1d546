package endtoend_test

import (
	"os/exec"
	"path/filepath"
	"strconv"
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
	cmd := exec.CommandContext(s.t.Context(), s.setupScript("python.sh"), args...)
	cmd.Dir = s.folder
	if said, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("python3 %q: %v\n%s", args, err, said)
	}
}

func (s shell) script(name string) string {
	s.t.Helper()
	s.write(name+".py", s.run("script "+name))
	return name + ".py"
}

func TestTwoProcessesUnderTorchrunAgreeWithErrorscape(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.python("-c", `import numpy, torch
state = {name: torch.tensor(array) for name, array in numpy.load("deep/float32.npz").items()}
torch.save({"epoch": 3, "state_dict": state}, "model.pt")
random = numpy.random.default_rng(1)
shapes = {axis + name: t.shape for axis in ("x.", "y.") for name, t in state.items()}
numpy.savez("plane.npz", **{name: 0.2 * random.standard_normal(shape, "float32") for name, shape in shapes.items()})`)
	const own = "--model model.pt --data iris --activation gelu --grid 7 "
	torchrun := []string{
		"-m", "torch.distributed.run", "--nproc_per_node=2", "--redirects=1", "--tee=1",
		"--rdzv_backend=c10d", "--rdzv_endpoint=127.0.0.1:0",
		s.script("torch_grid"), "model.pt", "iris/data.csv", "--activation=GELU", "--grid=7",
	}
	s.python(append(torchrun, "--directions=plane.npz")...)
	reference.Relative(t, "the grid", s.heights("grid.npz"), s.heights(own+"--directions plane.npz"), 1e-4)

	s.python(torchrun...)
	shared := s.heights("grid.npz")
	s.python(torchrun[7:]...)
	reference.Relative(t, "one process and two", s.heights("grid.npz"), shared, 1e-6)
	reference.Relative(t, "the centre", shared[24:25], []float64{reference.OfModels(t).Deep["float32.npz"]}, 1e-5)
}

// classFiles has PyTorch write a model of 12 classes, tables that spell them in several ways, and each one's loss.
const classFiles = `import numpy, torch
torch.manual_seed(0)
inputs, labels = torch.randn(48, 3), torch.arange(48) % 12
net = torch.nn.Sequential(torch.nn.Linear(3, 5), torch.nn.ReLU(), torch.nn.Linear(5, 12))
state = torch.nn.ModuleDict({"net": net}).state_dict()
torch.save({"model": state}, "model.pt")
numpy.savez("plane.npz", **{a + name: 0.1 * torch.randn(t.shape) for a in ("x.", "y.") for name, t in state.items()})
for name, header, absent, spell in [
    ("absent", "a,b,c,label\n", 4, str),
    ("decimals", "a,b,c,label\n", -1, float),
    ("headless", "", 7, float),
    ("from_one", "a,b,c,label\n", -1, lambda label: label + 1),
    ("words", "a,b,c,label\n", -1, "abcdefghijkl".__getitem__),
]:
    x, y = inputs[labels != absent], labels[labels != absent]
    rows = [",".join(map(str, [*row, spell(label)])) for row, label in zip(x.tolist(), y.tolist())]
    open(name + ".csv", "w").write(header + "\n".join(rows))
    open(name + ".loss", "w").write(str(torch.nn.functional.cross_entropy(net(x), y).item()))`

// runOnEachTable runs a script on each of some tables, in one process, since importing PyTorch takes a second.
const runOnEachTable = `
import os, runpy, sys
script, *names = sys.argv[1:]
for name in names:
    sys.argv = [script, "model.pt", name + ".csv", "--activation=relu", "--grid=3", "--directions=plane.npz"]
    runpy.run_path(script, run_name="__main__")
    os.rename("grid.npz", name + ".npz")`

func TestTheScriptNumbersClassesAsTheOutputsAre(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	names := []string{"absent", "decimals", "headless", "from_one", "words"}
	s.python(append([]string{"-c", classFiles + runOnEachTable, s.script("torch_grid")}, names...)...)
	for _, name := range names {
		want, err := strconv.ParseFloat(s.read(name+".loss"), 64)
		if err != nil {
			t.Fatal(err)
		}
		got := s.heights(name + ".npz")
		reference.Relative(t, name+", at the centre", got[4:5], []float64{want}, 1e-5)
		own := s.heights("--model model.pt --activation relu --grid 3 --directions plane.npz --data " + name + ".csv")
		reference.Relative(t, name, got, own, 1e-4)
	}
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
