package endtoend_test

import (
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npz"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func likeMacOS() []string {
	return []string{
		"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=4.1", "MESA_GLSL_VERSION_OVERRIDE=410",
		"MESA_SHADER_CACHE_DISABLE=true",
		"MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader -GL_ARB_shader_image_load_store " +
			"-GL_ARB_shader_storage_buffer_object -GL_ARB_shading_language_420pack",
	}
}

func oldOpenGL() []string { return []string{"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=3.3"} }

// lastThree checks a CSV's header, and returns its rows' last three cells: x, y and loss.
func lastThree(t *testing.T, text, header string) (rows [][]float64) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || strings.Join(records[0], ",") != header {
		t.Fatalf("header %q, %v", records[0], err)
	}
	for _, record := range records[1:] {
		var row []float64
		for _, cell := range record[len(record)-3:] {
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				t.Fatal(err)
			}
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	return rows
}

func (s shell) checkGrid(backend string, tolerance float64) {
	s.t.Helper()
	s.run("grid -o grid.csv --x -30:7 --y=-2.5:12 --grid 75x30 --backend " + backend)
	rows := lastThree(s.t, s.read("grid.csv"), "x,y,loss")
	if len(rows) != 75*30 {
		s.t.Fatalf("%d rows", len(rows))
	}
	for i, row := range rows {
		x, y := -30+0.5*float64(i%75), -2.5+0.5*float64(i/75)
		reference.Close(s.t, backend, row, []float64{x, y, reference.TSS(x, y)}, tolerance)
	}
}

func TestGridGivesTheClosedFormula(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for backend, tolerance := range map[string]float64{"auto": 5e-6, "compute": 5e-6, "fragment": 5e-6, "cpu": 1e-14} {
		s.checkGrid(backend, tolerance)
	}
}

func TestGridAsNPZ(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("grid -o grid.npz --x 0:2 --y 1:4 --grid 3x2")
	archive, err := npz.Open(filepath.Join(s.folder, "grid.npz"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	tss := reference.TSS
	for name, want := range map[string][]float64{
		"x.npy":    {0, 1, 2},
		"y.npy":    {1, 4},
		"loss.npy": {tss(0, 1), tss(1, 1), tss(2, 1), tss(0, 4), tss(1, 4), tss(2, 4)},
	} {
		var got []float64
		if err := archive.Read(name, &got); err != nil {
			t.Fatal(err)
		}
		reference.Close(t, name, got, want, 5e-6)
	}
	if shape := archive.Header("loss.npy").Descr.Shape; len(shape) != 2 || shape[0] != 2 || shape[1] != 3 {
		t.Errorf("loss has shape %v, want ny × nx", shape)
	}
}

func TestPlainOpenGL41DoesEverythingButCompute(t *testing.T) {
	t.Parallel()
	s := newShell(t, likeMacOS()...)
	if info := s.run("info"); !regexp.MustCompile(`OpenGL +4\.1.*\nback ends +fragment, cpu\n`).MatchString(info) {
		t.Fatalf("info says:\n%s", info)
	}
	for _, backend := range []string{"auto", "fragment", "cpu"} {
		s.checkGrid(backend, 5e-6)
	}
	s.refuses("grid -o grid.csv --backend compute", 1, "--backend compute: compute shaders need OpenGL 4.3")
	const flags = "--size 960x540 --panel cycle"
	plain, usual := s.render(flags), newShell(t).render(flags)
	if changed := fixture.Changed(plain, usual, usual.Bounds()); changed > 50 {
		t.Errorf("%d pixels differ from the usual picture", changed)
	}
}

func TestWithoutOpenGLNumbersStillWork(t *testing.T) {
	t.Parallel()
	s := newShell(t, oldOpenGL()...)
	s.refuses("render -o still.png", 1, "no OpenGL 4.1")
	s.refuses("grid -o grid.csv --backend fragment", 1, "no OpenGL 4.1")
	s.checkGrid("auto", 1e-14)
}

func TestDescendAgreesWithPyTorch(t *testing.T) {
	t.Parallel()
	for line, paths := range map[string]int{"descend": 3, "descend --start -2,6 --optimizer gd --lr 2 --steps 500": 1} {
		text := newShell(t).run(line)
		rows := lastThree(t, text, "path,optimizer,step,x,y,loss")
		if len(rows) != 501*paths || !strings.Contains(text, "\n1,gd,0,-2,6,") {
			t.Fatalf("%s: %d rows, starting %.80q", line, len(rows), text)
		}
		for _, want := range reference.GradientDescent(t).Rows {
			reference.Close(t, line, rows[int(want[0])], want[1:], 1e-9)
		}
	}
}

func TestCyclePrintsTheWorkedExample(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	reference.ShowsWorkedFigures(t, regexp.MustCompile(`\nPhase \d`).Split(s.run("cycle"), -1))
	if text := s.run("cycle --digits 9"); !strings.Contains(text, "3.915443022") {
		t.Errorf("nine digits give:\n%s", text)
	}
}

func TestCycleJSONAgreesWithAutograd(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("minimal.toml", reference.MinimalScene())
	for _, source := range []string{"4-2-1", "minimal.toml"} {
		reference.Close(t, source, reference.CycleValues(t, s.run("cycle --cycles 3 --format json "+source)),
			reference.Cycles(t), 1e-12)
	}
}

func TestRenderObeysSizeThemeAndPanel(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	light, dark := s.render(""), s.render("--size 800x500 --theme dark --panel cycle")
	if light.Bounds().Max != image.Pt(1920, 1080) || fixture.Gap(light.At(0, 0), color.White) != 0 ||
		light.At(0, 0) != light.At(1919, 0) {
		t.Errorf("the default picture is %v, with corners %v and %v", light.Bounds(), light.At(0, 0), light.At(1919, 0))
	}
	if dark.Bounds().Max != image.Pt(800, 500) || fixture.Gap(dark.At(0, 0), color.Black) > 40 ||
		dark.At(0, 0) == dark.At(799, 0) {
		t.Errorf("the dark picture is %v, with corners %v and %v", dark.Bounds(), dark.At(0, 0), dark.At(799, 0))
	}
}

func TestCommandsThatDescribeTheProgram(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for line, want := range map[string]string{
		"list":                         `^1-1-1 .*\n4-2-1 .*\nand .*\nor .*\nvanishing .*\nxor .*\ncircles `,
		"info":                         `renderer +\w`,
		"--version":                    `^errorscape .*\d+\.\d+\.\d+\n$`,
		"--help":                       `descend +Print the paths`,
		"bench --size 160x90 --grid 9": `orbiting frame +\d+\.\d+ ms`,
	} {
		if got := s.run(line); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("errorscape %s prints %q", line, got)
		}
	}
}

func TestWrongCallsAreRefusedAndWriteNothing(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for line, want := range map[string]string{
		"rendr":                              `"rendr" is neither a file nor a built-in`,
		"render":                             "errorscape render -o landscape.png",
		"rendr -o x.png":                     "Did you mean the command render?",
		"grid -o missing/x.csv":              "there is no folder missing",
		"grid -o x.txt":                      ".csv or .npz",
		"grid a b -o x.csv":                  `unexpected "b"`,
		"render -o x.png --colour red":       "--colour",
		"render -o x.png --size 99999x9":     "--size",
		"render -o x.png --theme blue":       "light, dark",
		"grid -o x.csv --x 5:-5":             "the range is empty",
		"grid -o x.csv --y 0:nan":            "finite",
		"grid -o x.csv --grid 1":             "--grid",
		"grid -o x.csv --backend gpu":        "auto, compute, fragment, cpu",
		"descend --start 1":                  "X,Y",
		"descend --lr 0,5":                   "such as 0.5",
		"descend --steps -1":                 "--steps",
		"cycle --format xml":                 "text, json",
		"cycle --cycles 1000000":             "at most",
		"cycle --set W1[3,1]=1":              "--set: the 4-2-1 network has no parameter W1[3,1]",
		"cycle --set b1=1":                   "b1[2] for that unit's bias",
		"cycle --set W1[1,1]":                "NAME=VALUE",
		"cycle --set rate=0,5":               `expected a number such as -0.5, found "0,5"`,
		"cycle --set rate=-1":                "rate: expected a rate from 0",
		"cycle --set y=nan":                  "finite",
		"cycle xor --set x[1]=0":             "x1[1] to x4[2]",
		"cycle --panel derivation":           "--panel: a derivation needs",
		"grid -o x.csv --plane w1":           "--plane: expected two parameters",
		"grid -o x.csv --plane w1:W1[1,1]":   "two different",
		"grid -o x.csv --pattern 3":          "--pattern: expected a pattern from 1 to 2",
		"cycle bowl":                         "needs a network",
		"cycle --optimizer adam":             "cannot follow the optimizer Adam",
		"descend --optimizer lion":           "gd, momentum, nesterov",
		"descend --optimizer adam --beta2 1": "just under 1",
		"descend bowl --batch 1":             "--batch: a formula has no patterns",
		"descend --formula a*x":              "a needs a value; add --set a=1",
		"descend --formula x --set b=1":      `no parameter "b"`,
		"descend bowl --plane w1:w2":         "the surface is a formula",
		"render -o x.png --z 1:1":            "the range is empty",
		"render -o x.png --view 0,91":        "0 to 90",
		"render -o x.png --formula ln(-x^2)": "undefined",
		"new":                                "such as 2-2-1",
		"new 2-0-1":                          "such as 2-2-1",
		"new 999999999-999999999":            "past the limit",
		"render -o x.png --lesson-step 99":   "from 0 to 26",
	} {
		s.refuses(line, 2, want)
	}
	s.refuses("descend --beta1 0.5", 2,
		"--beta1: the optimizer gd has no such setting; choose one that has: adam, adamw")
	s.refuses("", 1, "errorscape render -o")
	if entries, _ := os.ReadDir(s.folder); len(entries) > 0 {
		t.Errorf("left behind: %v", entries)
	}
}

// Every scene that the manual shows must open, and every command line in it must work.
func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	commandLine := regexp.MustCompile(
		`(?m)^(?:\./)?errorscape ((?:render|grid|descend|cycle|new|script|list|info)[^#>\n]*)(?:> (\S+))?`)
	pages, _ := filepath.Glob("../../../docs/*.md")
	s, examples := newShell(t).withModels(), 0
	for _, page := range append(pages, "../../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			name, panel := "and.toml", "cycle"
			if strings.Contains(block[1], "formula") {
				name, panel = "wells.toml", "descent"
			} else if strings.Contains(block[1], "[model]") {
				name, panel = "digits.toml", "none"
			}
			s.write(name, block[1])
			s.render(name + " --size 320x180 --panel " + panel)
			examples++
		}
		unwrapped := strings.ReplaceAll(string(text), "\\\n", "")
		for _, line := range commandLine.FindAllStringSubmatch(unwrapped, -1) {
			output := s.run(line[1])
			if line[2] != "" {
				s.write(line[2], output)
			}
			examples++
		}
	}
	if examples < 8 {
		t.Errorf("found only %d examples", examples)
	}
}

// The example is the one in Matt Mazur's "A Step by Step Backpropagation Example", which leaves its biases alone.
func TestAStudentTypesInATextbooksExample(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	typed := []string{
		"[[0.15, 0.2], [0.25, 0.3]]", "[0.35, 0.35]", "[[0.4, 0.45], [0.5, 0.55]]", "[0.6, 0.6]",
		"[0.05, 0.1]", "[0.01, 0.99]", `["biases"]`,
	}
	numbers := regexp.MustCompile(`(?m)^(weights = \[[^#]*?\n\]|(biases|input|target|frozen) = \[.*?\])`)
	s.write("example.toml", numbers.ReplaceAllStringFunc(s.run("new 2-2-2"), func(old string) string {
		key, value := strings.Fields(old)[0], typed[0]
		typed = typed[1:]
		return key + " = " + value
	}))
	solution := s.run("cycle example.toml --digits 8")
	for _, want := range []string{
		"½ of the squared error", "0.59326999", "0.75136507", "0.29837111", "0.08216704",
		"0.35891648", "0.14978072", "0.29102777",
	} {
		if !strings.Contains(solution, want) {
			t.Errorf("the solution lacks %s:\n%s", want, solution)
		}
	}
}

func TestAFlawedSceneIsRefusedWithItsFileAndLine(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("shape.toml", strings.Replace(reference.MinimalScene(), "[[1.5, 1]]", "[[1.5]]", 1))
	s.refuses("cycle shape.toml", 2,
		"shape.toml: line 13: network.layer 2: weights, row 1: "+
			"expected 2 numbers (one for each unit of the layer before), found 1")
	s.write("key.toml", strings.Replace(reference.MinimalScene(), "activation", "activaton", 1))
	s.refuses("key.toml", 2, `key.toml: line 10: unknown key "network.layer.activaton" (did you mean "activation"?)`)
}

func TestGridFollowsTheBallToACycle(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	var lines []string
	for _, row := range lastThree(t, s.run("descend 4-2-1 --steps 2"), "path,optimizer,step,x,y,loss") {
		const form = "grid 4-2-1 -o grid.csv --grid 2 --backend cpu --x %v:9 --y %v:9 --lesson-cycle %d"
		lines = append(lines, fmt.Sprintf(form, row[0], row[1], len(lines)+1))
	}
	for cycle, want := range []float64{0.9643510838246173, 0.9467094945136846, 0.908117397698754} {
		s.run(lines[cycle])
		reference.Close(t, lines[cycle], lastThree(t, s.read("grid.csv"), "x,y,loss")[0][2:], []float64{want}, 1e-12)
	}
}
