package endtoend_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"

	"errorscape/internal/tests/fixture"
)

func TestInputPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.write("long.csv", strings.Repeat("1,2,3,4,5,6,7,8,9,0\n", 2_100_000))
	s.write("broad.csv", strings.Repeat(strings.Repeat("1,", 999)+"1\n", 1000)+strings.Repeat("1\n", 100_000))
	s.write("newer.toml", "format = 2\nlens = 3")
	s.write("large.toml", strings.Repeat("#", 5<<20))
	s.python("-c", `import numpy
numpy.savez_compressed("vast.npz", x=numpy.arange(4500.0), y=numpy.arange(4500.0), loss=numpy.zeros((4500, 4500)))
numpy.savez_compressed("heavy.npz", weight=numpy.zeros((4500, 4500)))`)
	manyStarts := strings.Repeat("--start 1,1 ", 101)
	longSum := strings.Repeat("x+", 50_000) + "x"
	nested := strings.Repeat("(", 500) + "x" + strings.Repeat(")", 500)
	for line, want := range map[string]string{
		"--size 99999x99999":             "16384",
		"--grid 100000":                  "4096",
		"--steps 1000000000":             "1000000",
		"--seconds 1e9":                  "3600",
		"--fps 1000":                     "120",
		manyStarts:                       "at most 100 paths",
		"--each 0:1000000":               "10000 slides",
		"--formula " + longSum:           "characters",
		"--formula " + nested:            "1000 characters",
		"--data long.csv":                "2000000",
		"--data broad.csv":               "100000000",
		"--data iris --hidden 9000,9000": "5000000",
		"--data iris --model heavy.npz":  "5000000",
		"vast.npz":                       "4096",
		"newer.toml":                     "newer errorscape",
		"large.toml":                     "4 MB",
		"--x 1:1":                        "empty",
		"--x nan:1":                      "finite",
		"--lr inf":                       "rate",
	} {
		cmd := s.command("render -o no.png " + line)
		// The cap is on memory that can be written, since Go and the libraries reserve far more than they use.
		runUnder(cmd, "/bin/sh", "-c", `ulimit -d 200000 && exec "$@"`, "sh")
		said, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), want) {
			t.Errorf("%.60s: status %d, message %.300q; want %q", line, cmd.ProcessState.ExitCode(), said, want)
		}
	}
}

func TestLetterCaseDoesNotMatter(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	for _, lines := range [][2]string{{
		"descend xor --optimizer adamw --weight-decay 0.1 --steps 20",
		"Descend XOR --Optimizer AdamW --WEIGHT_DECAY 0.1 --steps 2e1",
	}, {
		"descend --data iris --target petal_width --ignore class --steps 3",
		"descend --DATA iris --target Petal_Width --ignore CLASS --steps 3",
	}} {
		plain, typed := lines[0], lines[1]
		if s.run(plain) != s.run(typed) {
			t.Errorf("%s differs from %s", typed, plain)
		}
	}
}

func TestTheShellCompletesScenesFlagsAndValues(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for typed, want := range map[string]string{
		"ren":                          "render",
		"ra":                           "rastrigin",
		"render ra":                    "rastrigin",
		"render --opt":                 "--optimizer",
		"render --optimizer ''":        "nesterov",
		"cycle --format ''":            "latex",
		"script ''":                    "convert_h5",
		"--model m.npz --directions p": "pca",
	} {
		if got := s.run("__complete " + typed); !slices.Contains(strings.Fields(got), want) {
			t.Errorf("%s completes to %q", typed, got)
		}
	}
	if !strings.Contains(s.run("completion bash"), "__start_errorscape") {
		t.Error("there is no script for bash")
	}
}

func TestTextThatTheFontsLackIsReportedAndAnotherFontDrawsIt(t *testing.T) {
	t.Parallel()
	const flags = "--size 640x360 --title 誤差曲面 "
	const font = "--font /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"
	s := newShell(t).withModels()
	s.says("render -o lacking.png "+flags, `lack "誤差曲面"`, "--font")
	if _, said, _ := s.try("render -o hebrew.png --size 640x360 --caption שגיאה"); said != "Saved hebrew.png\n" {
		t.Errorf("of Hebrew, which DejaVu has: %q", said)
	}
	_, said, _ := s.try("render -o whole.png " + flags + font)
	changed := fixture.Changed(s.picture("whole.png"), s.picture("lacking.png"), image.Rect(0, 0, 120, 40))
	if said != "Saved whole.png\n" || changed < 100 {
		t.Errorf("with the font: %q", said)
	}
	s.refuses("render -o no.png --font iris/data.csv", 2, "font")
	// A font whose only character map is for symbols, as Wingdings has.
	symbols := slices.Clone(dejavusans.TTF)
	maps := symbols[binary.BigEndian.Uint32(symbols[bytes.Index(symbols, []byte("cmap"))+8:]):]
	for i := range int(binary.BigEndian.Uint16(maps[2:])) {
		copy(maps[4+8*i:], "\x00\x03\x00\x00")
	}
	s.write("symbols.ttf", string(symbols))
	s.refuses("render -o no.png --font symbols.ttf", 2, "font of symbols")
}

func TestAStrangersSceneWritesNothingAndItsTextStaysText(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("odd.toml", "format = 1\ntitle = '$(touch run) `touch run` %s%n'\n[surface]\nformula = 'x*y'")
	s.run("render odd.toml --size 64x36 --seconds 0.2 -o ./-y.mp4")
	if !slices.Equal(s.files(), []string{"-y.mp4", "odd.toml"}) {
		t.Errorf("there are now %q", s.files())
	}
	s.write("escape.toml", `format = 1`+"\n"+`model.data = "\u001b]0;title\u0007.csv"`)
	if _, said, status := s.try("descend escape.toml"); status != 2 || strings.ContainsAny(said, "\x1b\a") {
		t.Errorf("status %d, message %q", status, said)
	}
}
