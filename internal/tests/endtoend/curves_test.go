package endtoend_test

import (
	"testing"

	"errorscape/internal/tests/reference"
)

func TestCurvesAndSectionsOpenAgainFromTheirPNG(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{
		"--formula J(w)=(w-3)^2 --lr 0.9 --step 2.5 --label low@3",
		"--formula 1/x --optimizer all --hide paths",
		"--formula x^2 --y -1:1 --grid 9",
		"1-1-1 --along y --path 2 --step 20",
		"xor --panel section --steps 9 --grid 9",
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			s := newShell(t)
			s.run("render -o p.png --size 480x270 " + flags)
			s.rendersAgain("p.png")
		})
	}
}

func TestAFileInOneVariableIsASurfaceUnlessItAsksForACurve(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const text = "format = 1\n[surface]\nformula = 'x^2'\n"
	s.write("trough.toml", text)
	// These are the numbers that format 1's first release gives.
	paths := s.run("descend trough.toml --steps 1")
	reference.Close(t, "x", column(t, paths, 3), []float64{-8.025, -7.2225}, 1e-12)
	reference.Close(t, "y", column(t, paths, 4), []float64{-7.85, -7.85}, 1e-12)

	s.write("curve.toml", text+"curve = true\n[[path]]\nstart = [4]\nrate = 0.25")
	paths = s.run("descend curve.toml --steps 2")
	reference.Close(t, "x", column(t, paths, 3), []float64{4, 2, 1}, 0)
	reference.Close(t, "the height", column(t, paths, 4), []float64{16, 4, 1}, 0)

	s.write("both.toml", text+"curve = true\ny.range = [0, 1]")
	s.refuses("descend both.toml", 2, "a curve has no second variable")
	s.write("two.toml", "format = 1\n[surface]\nformula = 'x y'\ncurve = true")
	s.refuses("descend two.toml", 2, "a curve is a formula in one variable")
}
