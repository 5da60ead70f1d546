package bake_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
)

// content is all that a page has of a scene. Its grids are not compressed.
func (p page) content() []byte {
	all := slices.Clone(p.text)
	for _, name := range slices.Sorted(maps.Keys(p.grids)) {
		all = slices.Concat(all, []byte(name), p.grids[name])
	}
	return all
}

// holds looks for a text in UTF-8, and in the UTF-32 of NumPy.
func (p page) holds(text string) bool {
	var wide []byte
	for _, char := range text {
		wide = binary.LittleEndian.AppendUint32(wide, uint32(char))
	}
	content := p.content()
	return bytes.Contains(content, []byte(text)) || bytes.Contains(content, wide)
}

func (p page) checkLacks(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if text != "" && p.holds(text) {
			t.Errorf("the page holds %q", text)
		}
	}
}

// checkLacksNumbers passes over short ones such as 0 and 0.5, which any grid has.
func (p page) checkLacksNumbers(t *testing.T, what string, numbers []float64) {
	t.Helper()
	content := p.content()
	for _, number := range numbers {
		spelt := strconv.FormatFloat(number, 'g', -1, 64)
		double := binary.LittleEndian.AppendUint64(nil, math.Float64bits(number))
		if len(spelt) > 8 && (bytes.Contains(content, double) || bytes.Contains(content, []byte(spelt[:8]))) {
			t.Fatalf("the page holds %v of the %s", number, what)
		}
	}
}

func fingerprintsOf(s loaded.Scene) []string {
	f := s.Files().Pinned().Fingerprints
	return append([]string{f.Data, f.Test, f.Directions, f.Grid}, f.Weights...)
}

func TestAPageHoldsNoDataAndNoWeights(t *testing.T) {
	folder := referenceFolder(t)
	rows := "glucose,insulin,surname,diagnosis\n"
	var cells []float64
	for i := range 30 {
		a, b := math.Sin(float64(i+1)), math.Cos(float64(3*i+1))
		rows += fmt.Sprintf("%v,%v,Smith%d,%s\n", a, b, i, []string{"benign", "malignant"}[i%2])
		cells = append(cells, a, b)
	}
	write(t, folder, "patients.csv", rows)
	held := "surname,insulin,glucose,diagnosis\n"
	for i := range 10 {
		a, b := math.Sin(float64(i+50)), math.Cos(float64(7*i+2))
		held += fmt.Sprintf("Smith%d,%v,%v,benign\n", i, a, b)
		cells = append(cells, a, b)
	}
	write(t, folder, "held.csv", held)
	const patients = "[model]\ndata = 'patients.csv'\ntarget = ['diagnosis']\nignore = ['surname']\nhidden = [4]\n"
	const panel = "[picture]\npanel = 'function'\ninputs = ['glucose', 'insulin']\n"
	const stop = "[[tour]]\npanel = 'function'\ninputs = ['insulin', 'glucose']\n"
	for name, text := range map[string]string{
		"trained":      patients + coarse + brief + panel + stop,
		"tested":       patients + "test = 'held.csv'\nheight = 'test-loss'" + coarse + brief + panel,
		"checkpoints":  runs + coarse,
		"sharpest":     given + "directions = 'hessian'" + coarse,
		"three models": threeModels + coarse,
		"directions":   given + "directions = 'iris/directions.npz'" + coarse,
	} {
		t.Run(name, func(t *testing.T) {
			s := filedIn(t, folder, text).Files().Anchored()
			p := pageOf(t, s)
			p.checkLacks(t, "confidential", "glucose", "insulin", "surname", "Smith", "diagnosis", "malignant")
			p.checkLacks(t, "petal", "setosa", "iris/", "safetensors", "epoch", "[model", "fingerprints")
			p.checkLacks(t, fingerprintsOf(s)...)
			p.checkLacksNumbers(t, "rows", cells)
			for _, pattern := range slices.Concat(s.Task().Patterns[:20], s.Data().Test) {
				p.checkLacksNumbers(t, "inputs", pattern.Input)
			}
			land := p.original.Plot.Landscape
			p.checkLacksNumbers(t, "weights", land.Surface(0, 0).OwnParams())
			plane := land.Surface(0, 0).Source().(source.Projection).Plane()
			p.checkLacksNumbers(t, "directions", slices.Concat(plane.X, plane.Y))
		})
	}
}

func TestAPageOfALineHoldsOnlyItsCurves(t *testing.T) {
	for _, picture := range []string{"", "page = '12cmx9cm'"} {
		s := filed(t, twoModels+"test = 'data.csv'\n[picture]\n"+picture).Files().Anchored()
		p := pageOf(t, s)
		p.checkLacks(t, "confidential", "safetensors", "epoch", "[model", "fingerprints")
		p.checkLacks(t, fingerprintsOf(s)...)
		if p.holds("data.csv") != (picture == "") {
			t.Errorf("with %q, the page and the picture differ in naming the data", picture)
		}
		if got, want := words(p.played), words(p.original); got != want {
			t.Errorf("the page says\n%s\nand the picture\n%s", got, want)
		}
	}
}

func TestAFixedPlaneIsLeftBehind(t *testing.T) {
	s := filed(t, trained+coarse+brief)
	land := pageOf(t, s).original.Plot.Landscape
	s.Model = land.FixPlane(s.Model)
	p := pageOf(t, s)
	p.checkSame(t)
	p.checkLacks(t, "[model")
	p.checkLacksNumbers(t, "weights", land.Surface(0, 0).OwnParams())
}

func TestAPageNamesOnlyTheFilesAndColumnsThatThePictureDoes(t *testing.T) {
	pictures := []string{
		"", "hide = ['notes']", "hide = ['title']", "page = '12cmx9cm'", "panel = 'descent'\npanel_only = true",
	}
	for _, picture := range pictures {
		p := pageOf(t, filed(t, line+brief+"[picture]\n"+picture))
		for _, name := range []string{"line.csv", "hours", "score"} {
			if shown := strings.Contains(words(p.original), name); p.holds(name) != shown {
				t.Errorf("with %q, the picture shows %s: %v, and the page differs", picture, name, shown)
			}
		}
	}
}

func TestAGridLeavesTheRestOfItsFileBehind(t *testing.T) {
	folder := referenceFolder(t)
	rows := "dose,age,loss,doctor\n"
	for i := range 16 {
		rows += fmt.Sprintf("%d,%d,%d,Jones\n", i%4, i/4, i*i)
	}
	write(t, folder, "trial.csv", rows)
	s := filedIn(t, folder, "[table]\nheader = 'yes'\n[surface]\nfile = 'trial.csv'\nx.label = 'Input'")
	p := pageOf(t, s)
	p.checkSame(t)
	p.checkSays(t, "Input", "age")
	p.checkLacks(t, "trial", "confidential", "dose", "doctor", "Jones", "[table]")
	p.checkLacks(t, fingerprintsOf(s)...)
	if names := fixture.StoredGrid(p.played.Scene).Names; names != [3]string{"", "age", ""} {
		t.Errorf("the grid has the names %q", names)
	}
}
