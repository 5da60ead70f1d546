package bake_test

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/export/bake"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
)

func TestASceneWithoutFilesStaysAsItIs(t *testing.T) {
	for _, name := range []string{"xor", "line", "iris"} {
		s := fixture.Scene(t, name)
		baked, err := bake.Scene(parallel.Now(), s, nil, nil)
		if err != nil || len(baked.Grids) > 0 || !reflect.DeepEqual(baked.Scene, s) {
			t.Errorf("%s has changed, with %d grids and the error %v", name, len(baked.Grids), err)
		}
	}
}

func TestAPageHasTheSameHeightsPathsAndWords(t *testing.T) {
	const projection = "The path is a projection. It runs at its true "
	for name, c := range map[string]struct {
		text string
		says []string
	}{
		"trained": {trained + coarse + brief, []string{"Adam, η = 0.01", "PC 1", projection + "loss", "accuracy"}},
		"race":    {trained + coarse + brief + racing + "hidden = true", []string{"Adam", "Momentum", "hidden"}},
		"checkpoints": {fixture.Checkpoints + coarse, []string{
			"Dots are checkpoints", "Assumed to be", "17 × 17 samples", "Principal components of the run",
		}},
		"runs":  {runs + coarse, []string{"sgd", "adam"}},
		"error": {errorRate + coarse, []string{"Error rate", projection + "error rate"}},
		"one model": {given + "directions = 'iris/directions.npz'" + coarse, []string{
			"the model", "Along the directions in",
		}},
		"sharpest":     {given + "directions = 'hessian'" + coarse, []string{"the model", "27.9", "0.889"}},
		"three models": {threeModels + coarse, []string{"sgd", "adam", "seed1"}},
		"test set":     {given + "test = 'iris/data.csv'\nheight = 'test-loss'" + coarse, []string{"Test loss"}},
		"parameters":   {given + coarse + "x.parameter = 'W1[2,3]'\ny.parameter = 'b2[1]'", []string{"are held"}},
		"penalty":      {trained + coarse + brief + "[penalty]\nl2 = 0.01", []string{"0.01 Σw²", "and no bias"}},
		"labelled":     {trained + coarse + "z.label = 'J'\nx.label = 'Along'" + brief, []string{"Along", "true loss"}},
		"log":          {trained + coarse + "z.scale = 'log'" + brief, []string{"log scale"}},
		"log rate":     {errorRate + coarse + "z.scale = 'log'", []string{"log scale"}},
		"cut off":      {runs + coarse + "z.range = [0, 1]", []string{"cut off above 1"}},
		"mixed":        {fixture.Checkpoints + coarse + brief, []string{"run", "Adam"}},
		"line":         {line + brief, []string{"Standardised slope", "score ≈ slope × hours"}},
		"CSV grid":     {csvGrid + "[training]\noptimizer = 'gd'\nsteps = 20", []string{"alpha", "Gradient descent"}},
		"NumPy grid":   {"[surface]\nfile = 'steep.npz'", []string{"log scale"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := pageOf(t, filed(t, c.text))
			p.checkSame(t)
			p.checkSays(t, c.says...)
			if got, want := words(p.played), words(p.original); strings.Contains(got, "cut off") !=
				strings.Contains(want, "cut off") {
				t.Errorf("only one is cut off:\n%s\n%s", got, want)
			}
		})
	}
}

func TestPrincipalComponentsKeepTheirVariance(t *testing.T) {
	p := pageOf(t, filed(t, fixture.Checkpoints+coarse))
	for axis := range 2 {
		want, _ := p.original.Plot.Landscape.ExplainedVariance(axis)
		if got, found := p.played.Plot.Landscape.ExplainedVariance(axis); !found || got != want {
			t.Errorf("axis %d explains %q, want %q", axis, got, want)
		}
	}
}

func TestAPathThatDivergesSaysSo(t *testing.T) {
	const ranges = "\n[surface]\nx.range = [-3, 3]\ny.range = [-3, 3]\n"
	p := pageOf(t, filed(t, line+ranges+"[training]\noptimizer = 'gd'\nrate = 1000"))
	got, want := p.played.Plot.Landscape.Paths[0], p.original.Plot.Landscape.Paths[0]
	if got.Steps() == 0 || !slices.Equal(got.Points, want.Points[:len(got.Points)]) {
		t.Errorf("the path is %v", got.Points)
	}
	p.checkSays(t, string(want.Outcome(want.Steps()+1)), "diverged at step")
}

func TestPathsThatBlowUpLeaveAPage(t *testing.T) {
	const wild = "[training]\noptimizer = 'gd'\nrate = 1000\nsteps = "
	texts := []string{line + wild + "8", line + wild + "500", trained + "loss = 'mse'" + coarse + wild + "500"}
	for _, text := range texts {
		p := pageOf(t, filed(t, text))
		checkLikeBoxes(t, p.played.Plot.Terrain.Box, p.original.Plot.Terrain.Box)
		p.checkSays(t, "η = 1000, diverg")
	}
}

func TestABuiltInsWordsStayOnlyIfTheyAreTrue(t *testing.T) {
	s := fixture.Scene(t, "iris")
	s.Model.Data = "label_first.csv"
	s.Surface.Grid = []int{17, 17}
	s, err := s.WithContents(nil)
	if err == nil {
		s, err = s.Files().InFolder(referenceFolder(t)).Read()
	}
	if err != nil {
		t.Fatal(err)
	}
	p := pageOf(t, s)
	p.checkSame(t)
	p.checkLacks(t, "Fisher", "built_in")
}

func TestAGridKeepsItsMetricsAndItsLivePaths(t *testing.T) {
	p := pageOf(t, filed(t, csvGrid+"height = 'acc'\n[training]\noptimizer = 'gd'\nsteps = 20"))
	p.checkSame(t)
	got, want := p.played.Scene.Metrics(), p.original.Scene.Metrics()
	if !slices.Equal(got.Metrics(), want.Metrics()) || got.ShownMetric() != 1 {
		t.Errorf("it shows metric %d of %v", got.ShownMetric(), got.Metrics())
	}
	if !p.played.Plot.Landscape.Paths[0].HasHistory() {
		t.Error("its path is no longer trained")
	}
}

func TestAPageOfAPageIsTheSame(t *testing.T) {
	first := pageOf(t, filed(t, errorRate+coarse))
	second := pageOf(t, first.played.Scene)
	if !reflect.DeepEqual(first.grids, second.grids) {
		t.Error("the grid has changed")
	}
}

func TestGridsAreNamedByTheirContent(t *testing.T) {
	nameOf := func(text string) string {
		return strings.Join(slices.Collect(maps.Keys(pageOf(t, filed(t, text)).grids)), " ")
	}
	name := nameOf(given + coarse)
	if !regexp.MustCompile(`^landscape-[0-9a-f]{8}\.npz$`).MatchString(name) {
		t.Errorf("the grid is called %q", name)
	}
	if nameOf(given+coarse) != name || nameOf(given+"height = 'error'"+coarse) == name {
		t.Error("a name should change with the heights, and only with them")
	}
}

// countingSampler counts the grids that it computes.
type countingSampler struct {
	source.CPUSampler
	count *int
}

func (c countingSampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	*c.count++
	return c.CPUSampler.Sample(job, r)
}

func TestHeightsThatWereDrawnAreNotComputedAgain(t *testing.T) {
	const fine = "[surface]\ngrid = [65, 65]" // which is more than a sketch of these models has
	hiding := "[model]\ndata = 'data.csv'\nhidden = [64]\n" + fine + brief + racing + "hidden = true"
	for _, text := range []string{runs + fine, line + brief, hiding} {
		s, sampler := filed(t, text), countingSampler{count: new(int)}
		f := figuretest.NewSampled(t, sampler, s)
		stager := figure.NewStager(f.Figure)
		if err := stager.Stage(f.Scene); err != nil {
			t.Fatal(err)
		}
		words(f)
		drawn := *sampler.count
		if _, err := bake.Scene(parallel.Now(), s, stager.WholePrepared(), sampler); err != nil {
			t.Fatal(err)
		}
		if drawn == 0 || *sampler.count != drawn {
			t.Errorf("drawing took %d grids, and baking %d more", drawn, *sampler.count-drawn)
		}
	}
}

func TestALineKeepsAllItsMetricsAndMarks(t *testing.T) {
	p := pageOf(t, fixture.Stored(t, fixture.LineOfModels(), "height = 'test loss'"))
	p.checkSays(t, "train loss", "test loss", "train accuracy", "test accuracy", "large batch", "From 4 of 5")
}
