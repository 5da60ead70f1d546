package bake_test

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/export/bake"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// Parts of scenes, whose files are those of [filed].
const (
	coarse  = "\n[surface]\ngrid = [17, 17]\n"
	brief   = "\n[training]\noptimizer = 'adam'\nsteps = 40\n"
	trained = "[model]\ndata = 'iris/data.csv'\nhidden = [4]\n"
	racing  = "\n[[path]]\noptimizer = 'adam'\n[[path]]\noptimizer = 'momentum'\n"
	runs    = "[model]\ndata = 'data.csv'\nweights = ['sgd', 'adam']\nactivation = 'relu'\n"
	given   = "[model]\ndata = 'iris/data.csv'\nweights = ['iris/model.safetensors']\nactivation = 'tanh'\n"
	line    = "[model]\ndata = 'line.csv'\nhidden = [0]\ndirections = 'parameters'\n"
	csvGrid = "[surface]\nfile = 'metrics.csv'\n"

	twoModels   = runs + "directions = 'through'\n"
	threeModels = "[model]\ndata = 'data.csv'\nweights = ['sgd', 'adam', 'seed1.safetensors']\nactivation = 'relu'\n" +
		"directions = 'through'\n"
	errorRate = fixture.Checkpoints + "height = 'error'"
)

// filed reads a scene among the reference models, runs, tables and grids.
func filed(t *testing.T, text string) loaded.Scene {
	t.Helper()
	return filedIn(t, referenceFolder(t), text)
}

func referenceFolder(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "confidential")
	reference.CopyModels(t, folder)
	for _, kind := range []string{"runs", "tables", "grids"} {
		reference.CopyCases(t, kind, folder)
	}
	return folder
}

func filedIn(t *testing.T, folder, text string) loaded.Scene {
	t.Helper()
	s, err := fixture.Filed(folder, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// page is a scene's figure, what is baked of it, and the figure that a player makes of that.
type page struct {
	original, played figuretest.Figure
	text             []byte
	grids            map[string][]byte
}

func pageOf(t *testing.T, s loaded.Scene) page {
	t.Helper()
	p := page{original: figuretest.New(t, s)}
	baked, err := bake.Scene(parallel.Now(), s, p.original.Prepared, source.CPUSampler{})
	if err != nil {
		t.Fatal(err)
	}
	p.grids = baked.Grids
	if p.text, err = baked.Scene.Text(); err != nil {
		t.Fatal(err)
	}
	played, err := loaded.Parse(p.text)
	if err == nil {
		played, err = played.ReadFrom(p.grids)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, p.text)
	}
	p.played = figuretest.New(t, played)
	return p
}

// words returns all the text in a figure's opening picture, with plain spaces.
func words(f figuretest.Figure) string {
	return strings.ReplaceAll(strings.Join(f.Texts(f.Opening(figuretest.FullHD())), " "), "\u00a0", " ")
}

func (p page) checkSays(t *testing.T, phrases ...string) {
	t.Helper()
	said := words(p.played)
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("the picture lacks %q: %s", phrase, said)
		}
	}
}

// checkSame compares the heights, the paths and the boxes of each plot.
func (p page) checkSame(t *testing.T) {
	t.Helper()
	if len(p.played.Plots) != len(p.original.Plots) {
		t.Fatalf("%d plots became %d", len(p.original.Plots), len(p.played.Plots))
	}
	for i, original := range p.original.Plots {
		want, got := original.Landscape, p.played.Plots[i].Landscape
		if !reflect.DeepEqual(samplesOf(t, got), samplesOf(t, want)) {
			t.Errorf("plot %d has other heights", i+1)
		}
		if got.HeightScale() != want.HeightScale() || got.Aspect() != want.Aspect() {
			t.Errorf("plot %d has the scale %s and the aspect %s", i+1, got.HeightScale(), got.Aspect())
		}
		if got.HeightNoun() != want.HeightNoun() || got.HeightIsRate() != want.HeightIsRate() {
			t.Errorf("plot %d calls a %s a %s", i+1, want.HeightNoun(), got.HeightNoun())
		}
		checkSamePaths(t, got, want)
		checkLikeBoxes(t, p.played.Plots[i].Terrain.Box, original.Terrain.Box)
	}
	if got, want := p.played.Scene.Camera, p.original.Scene.Camera; !reflect.DeepEqual(got, want) {
		t.Errorf("the camera is %+v, want %+v", got, want)
	}
	if got, want := p.played.Scene.FigureTitle(), p.original.Scene.FigureTitle(); got != want {
		t.Errorf("the title is %q, want %q", got, want)
	}
}

// checkLikeBoxes lets the height's range differ by the slack in which a model's heights may stand outside it.
func checkLikeBoxes(t *testing.T, got, want plot.Box) {
	t.Helper()
	const slack = 0.05
	low, high := want.Z.Fraction(got.Z.Lo), want.Z.Fraction(got.Z.Hi)
	if got.X != want.X || got.Y != want.Y || math.Abs(low) > slack || math.Abs(high-1) > slack {
		t.Errorf("the box is %+v, want %+v", got, want)
	}
}

func samplesOf(t *testing.T, land *plot.Landscape) plot.Grid {
	t.Helper()
	if known, found := land.KnownSamples(); found {
		return plot.Grid{X: known.X, Y: known.Y, Heights: known.Heights}
	}
	grid, err := land.Sample(parallel.Now(), source.CPUSampler{}, land.Surface(0, 0), land.Grid())
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func checkSamePaths(t *testing.T, got, want *plot.Landscape) {
	t.Helper()
	if len(got.Paths) != len(want.Paths) {
		t.Fatalf("%d paths became %d", len(want.Paths), len(got.Paths))
	}
	samePassage := func(a, b source.Passage) bool {
		return a.Unknown == b.Unknown && slices.Equal(a.Heights, b.Heights)
	}
	for i, path := range want.Paths {
		own := got.Paths[i]
		if !slices.Equal(own.Points, path.Points) || !slices.EqualFunc(own.Passages(), path.Passages(), samePassage) {
			t.Errorf("path %d has other points or passages", i+1)
		}
		if own.Projected != path.Projected || own.Checkpoints != path.Checkpoints || own.Sparse() != path.Sparse() {
			t.Errorf("path %d: projected %v, checkpoints %v, sparse %v",
				i+1, own.Projected, own.Checkpoints, own.Sparse())
		}
		a, b := got.Scene.Paths, want.Scene.Paths
		if a[i].Hidden != b[i].Hidden || a.NumberOf(i) != b.NumberOf(i) {
			t.Errorf("path %d is %+v, want %+v", i+1, a[i], b[i])
		}
	}
}
