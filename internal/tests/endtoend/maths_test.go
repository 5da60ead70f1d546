package endtoend_test

import (
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"
)

func TestAFlagRefusesBadMathematicsAndASceneFileKeepsIt(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, flag := range []string{`--title '$\etta$'`, `--z-label '$\etta$'`, `--label '$\etta$@0,0'`} {
		s.refuses("render bowl -o x.png "+flag, 2, `\etta is unknown`)
	}
	s.write("older.toml", "format = 1\ntitle = '$\\etta{$'\n[surface]\nformula = 'x*y'\n")
	const small = "older.toml --size 320x180"
	if !reflect.DeepEqual(s.render(small), s.render(small+` --title '\$\etta{\$'`)) {
		t.Error("the title is not shown as it was typed")
	}
}

func TestNamesFromAFileAreNoMathematics(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	rows := "$a$,price_$,$m_1$\n"
	for i := range 9 {
		rows += fmt.Sprintf("%d,%d,%d\n", i/3, i%3, i*i)
	}
	s.write("grid.csv", rows)
	const small = "grid.csv --size 320x180"
	escaped := ` --title '\$m_1\$ landscape' --x-label '\$a\$' --z-label '\$m_1\$'`
	if !reflect.DeepEqual(s.render(small), s.render(small+escaped)) {
		t.Error("the names are not shown as the file has them")
	}
}

func TestASavedGridNamesAnAxisInPlainText(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run(`grid bowl --x-label '$\theta_1$' -o named.npz`)
	s.run("render named.npz -o named.svg")
	if picture := s.read("named.svg"); !strings.Contains(picture, "₁") || strings.Contains(picture, "theta") {
		t.Error("the axis is not named θ₁")
	}
}

func TestAHandoutsTitleReachesLaTeXRewritten(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run(`cycle 1-1-1 -o sheet.tex --title '$\argmin \hat\theta \in \mathbb{R}^{-3} % \textrm{#^} \{損$ \stop'`)
	for _, line := range []string{"pdflatex -halt-on-error sheet.tex", "pdftotext sheet.pdf"} {
		words := strings.Fields(line)
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir = s.folder
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", line, err, out)
		}
	}
	for _, want := range []string{"argmin", "∈", "−3", "%", "#", `\stop`} {
		if !strings.Contains(s.read("sheet.txt"), want) {
			t.Errorf("the handout lacks %s", want)
		}
	}
	if !strings.Contains(s.read("sheet.tex"), `\mathbb{R}`) {
		t.Error("the title's formula is not set as mathematics")
	}
}
