package endtoend_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

const pathsHeader = "path,optimizer,step,x,y,loss"

func TestEveryOptimizerAgreesWithPyTorchOnTheNetworkAndItsFormulas(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, surface := range []string{
		"1-1-1", "--formula '" + reference.TSSWithCarets + "'", "--formula '" + reference.TSSForGnuplot + "'",
	} {
		for _, run := range reference.Runs(t) {
			line := fmt.Sprintf("descend %s --start %v,%v --optimizer %s --lr %v --steps 500", surface, run.Start[0],
				run.Start[1], run.Optimizer, run.Rate)
			text := s.run(line)
			rows := lastThree(t, text, pathsHeader)
			for _, want := range run.Rows {
				reference.Close(t, line, rows[int(want[0])], want[1:], 1e-9)
			}
			if !strings.Contains(text, "\n1,"+run.Optimizer+",500,") {
				t.Errorf("%s does not name its optimizer", line)
			}
		}
	}
}

func TestEveryHyperparameterHasAFlag(t *testing.T) {
	t.Parallel()
	for _, run := range reference.TunedRuns(t) {
		line := fmt.Sprintf("descend --formula %s --start %v,%v --steps 100 --optimizer %s", reference.TunedFormula,
			run.Start[0], run.Start[1], run.Optimizer)
		for key, value := range run.Settings {
			line += fmt.Sprintf(" --%s %v", strings.ReplaceAll(key, "_", "-"), value)
		}
		reference.Close(t, line, lastThree(t, newShell(t).run(line), pathsHeader)[100], run.Rows[4][1:], 1e-9)
	}
}

func TestThereIsAPathForEachPairAndAWordOnItsFate(t *testing.T) {
	t.Parallel()
	stdout, stderr, status := newShell(t).try("descend --formula a*x^2+y^4+y^2 --set a=3 --start 1,0 --start 0,9 " +
		"--optimizer gd --optimizer adam --lr 0.1 --steps 300")
	for _, want := range []string{
		"\n1,gd,1,0.3999999999999999,0,", "\n2,adam,0,1,0,3\n", "\n3,gd,0,0,9,6642\n", "\n4,adam,300,",
	} {
		if !strings.Contains(stdout, want) || strings.Contains(strings.ToLower(stdout), "nan") || status != 0 {
			t.Errorf("status %d, and no %q", status, want)
		}
	}
	if !strings.Contains(stderr, "Path 1 (GD at rate 0.1) at step 300: at a minimum, at a height of ") ||
		!strings.Contains(stderr, "Path 3 (GD at rate 0.1): diverged at step 5;") {
		t.Errorf("the notes are %q", stderr)
	}
}

func TestOnlyARaceKeepsToTheFirstStart(t *testing.T) {
	t.Parallel()
	for flags, paths := range map[string]int{"--optimizer all": 7, strings.Repeat("--optimizer adam ", 7): 21} {
		if rows := lastThree(t, newShell(t).run("descend --steps 0 "+flags), pathsHeader); len(rows) != paths {
			t.Errorf("%s gives %d paths, want %d", flags, len(rows), paths)
		}
	}
}

func TestStochasticDescentRepeatsFromItsSeed(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	first := s.run("descend xor --batch 1 --seed 1 --steps 20")
	if first != s.run("descend xor --batch 1 --seed 1 --steps 20") ||
		first == s.run("descend xor --batch 1 --seed 2 --steps 20") {
		t.Error("the seed alone should decide the path")
	}
	if s.run("descend xor --batch 4 --steps 20") != s.run("descend xor --steps 20") {
		t.Error("a batch of all four patterns is not plain descent")
	}
}

func TestAHoleIsWrittenNan(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, backend := range []string{"auto", "compute", "fragment", "cpu"} {
		s.run("grid -o grid.csv --formula 'z = np.sqrt(X) + 1/y' --x -4:4 --y 0:2 --grid 3x2 --backend " + backend)
		text := s.read("grid.csv")
		rows := lastThree(t, text, "x,y,loss")
		if strings.Count(text, ",nan\n") != 4 || math.Abs(rows[4][2]-0.5)+math.Abs(rows[5][2]-2.5) > 1e-6 {
			t.Errorf("%s writes\n%s", backend, text)
		}
	}
}

func TestAFormulasErrorPointsAtItsColumn(t *testing.T) {
	t.Parallel()
	const want = "errorscape: --formula: column 13: e^-y/2 can be read in two ways; write e^(-y/2) or (e^(-y))/2\n" +
		"  x² + 1/(1+e^-y/2)\n" +
		"              ^\n"
	if _, stderr, status := newShell(t).try("descend --formula 'x² + 1/(1+e^-y/2)'"); stderr != want || status != 2 {
		t.Errorf("status %d:\n%s", status, stderr)
	}
}

func TestSchedulesAndNoiseGiveAPathEach(t *testing.T) {
	t.Parallel()
	stdout, stderr, _ := newShell(t).try("descend --formula x+y --start 0,0 --lr 1 --steps 3 " +
		"--schedule exponential --schedule cosine --gamma 0.5 --warmup 1 --noise 0 --noise 0.1")
	rows := lastThree(t, stdout, pathsHeader)
	reference.Close(t, "the ends without noise", []float64{rows[3][0], rows[11][0]}, []float64{-2, -2}, 1e-15)
	if len(rows) != 16 || rows[7][0] == -2 ||
		!strings.Contains(stderr, "Path 2 (GD at rate 1, ×0.5 each step, warm-up 1, noise σ = 0.1)") {
		t.Errorf("there are %d rows, and the notes are %q", len(rows), stderr)
	}
}

func TestAnIdleOrImpossibleWayToDescendIsRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	for line, want := range map[string]string{
		"descend --gamma 0.5":                                "--gamma: this needs the schedule step or exponential",
		"descend --schedule cosine --step-size 5":            "--step-size: this needs the schedule step",
		"descend --schedule linear":                          "constant, step, exponential, cosine",
		"descend xor --shuffle=false":                        "add a smaller --batch",
		"descend bowl --shuffle=false":                       "no patterns to shuffle",
		"descend xor --batch 1 --shuffle=false --seed 2":     "in order",
		"descend iris/slice.csv --optimizer newton":          "needs exact second derivatives",
		"descend --data iris --hidden 64 --optimizer newton": "at most 500 parameters",
	} {
		if _, said, status := s.try(line); status != 2 || !strings.Contains(said, want) {
			t.Errorf("%s: status %d, and %q", line, status, said)
		}
	}
}

func TestAGridAtAStepOfAScheduleIsThatOfTheWholeRun(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const line = "grid xor -o a.csv --grid 3 --steps 40 --step 10 --schedule step"
	s.run(line)
	byDefault := s.read("a.csv")
	s.run(line + " --step-size 14")
	if s.read("a.csv") != byDefault {
		t.Error("the default step size is not a third of the whole run")
	}
}

func TestAModelThatDivergesIsShownUpToThatStep(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const flags = "--data line --hidden 4 --optimizer gd --lr 5"
	stdout, stderr, status := s.try("descend " + flags)
	steps := len(lastThree(t, stdout, pathsHeader))
	if status != 0 || steps < 10 || !strings.Contains(stderr, fmt.Sprintf("diverged at step %d;", steps)) {
		t.Errorf("status %d after %d steps: %s", status, steps, stderr)
	}
	s.run("render -o a.png --size 320x180 --grid 9 --panel descent " + flags)
	s.run("render a.png -o b.png --size 320x180")
	if changed := fixture.Changed(s.picture("a.png"), s.picture("b.png"), s.picture("a.png").Bounds()); changed > 0 {
		t.Errorf("its picture reopens with %d pixels changed", changed)
	}
}
