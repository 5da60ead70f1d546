package bake_test

import (
	"reflect"
	"slices"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func (p page) checkSameHeadings(t *testing.T) {
	t.Helper()
	got, want := p.played.Scene.Plots(), p.original.Scene.Plots()
	for i := range want {
		if got[i].Heading != want[i].Heading || got[i].Selected != want[i].Selected {
			t.Errorf("plot %d is %q, selected %v; want %q, %v",
				i+1, got[i].Heading, got[i].Selected, want[i].Heading, want[i].Selected)
		}
	}
}

func TestThePictureKeepsItsSettings(t *testing.T) {
	const view = `
[camera]
azimuth = 100
elevation = 20
[picture]
theme = 'dark'
caption = 'Look here'
levels = [0.2, 0.5]
step = 12
path = 2
field = true
labels = [{ text = 'Start', at = [0, 0] }]
`
	s := filed(t, "title = 'Week 3'\ndescription = 'Two optimizers'\n"+trained+coarse+brief+racing+view)
	p := pageOf(t, s)
	p.checkSame(t)
	if got := p.played.Scene; !reflect.DeepEqual(got.Picture, s.Picture) || got.Description != s.Description {
		t.Errorf("the picture is %+v, want %+v", got.Picture, s.Picture)
	}
}

func TestSplits(t *testing.T) {
	for name, text := range map[string]string{
		"optimizer": trained + coarse + brief + racing + "[picture]\npath = 2\n[split]\nby = 'optimizer'",
		"metric":    fixture.Checkpoints + coarse + "[split]\nby = 'metric'",
		"loss":      trained + coarse + brief + "[split]\nby = 'loss'",
		"scaling":   line + brief + "[split]\nby = 'scaling'",
		"grid":      csvGrid + "[split]\nby = 'metric'",
	} {
		t.Run(name, func(t *testing.T) {
			p := pageOf(t, filed(t, text))
			p.checkSame(t)
			p.checkSameHeadings(t)
			got, want := p.played.Plots, p.original.Plots
			if got[0].Landscape.SameMeasure(got[1].Landscape) != want[0].Landscape.SameMeasure(want[1].Landscape) {
				t.Error("the plots should share a scale only if they did")
			}
		})
	}
}

func TestALonePathSaysHowItWasTrainedAmongSeveralPlots(t *testing.T) {
	pageOf(t, filed(t, trained+coarse+brief+"[split]\nby = 'metric'")).checkSays(t, "Trained with Adam, η = 0.01")
}

func TestMixedSourcesSideBySide(t *testing.T) {
	sources := []loaded.Scene{
		filed(t, trained+coarse+brief+racing+"[split]\nby = 'optimizer'"),
		fixture.Scene(t, "xor"),
		filed(t, csvGrid),
	}
	for first := range sources {
		s := sources[first]
		for _, other := range slices.Concat(sources[first+1:], sources[:first]) {
			s = s.Beside(other)
		}
		p := pageOf(t, s)
		p.checkSame(t)
		p.checkSameHeadings(t)
		if len(p.grids) != 3 || !p.played.Scene.CanShowLesson() {
			t.Errorf("there are %d grids, and the network should be live:\n%s", len(p.grids), p.text)
		}
	}
}

func TestATourKeepsItsStopsAsFarAsAGridCan(t *testing.T) {
	const tour = `
[penalty]
l2 = 0.01
[[tour]]
caption = 'What it computes'
panel = 'function'
inputs = ['petal_length', 'petal_width']
penalty_contours = true
[[tour]]
caption = 'The second path'
azimuth = 10
path = 2
step = 7
panel = 'section'
`
	s := filed(t, trained+coarse+brief+racing+tour)
	p := pageOf(t, s)
	want := slices.Clone(s.Tour)
	want[0].View = scene.View{Caption: "What it computes", Panel: scene.PanelDescent}
	played := p.played.Scene
	if !reflect.DeepEqual(played.Tour, want) {
		t.Errorf("the tour is %+v, want %+v", played.Tour, want)
	}
	for _, stop := range played.Tour {
		p.played.Show(played.At(stop))
		p.checkSays(t, stop.Caption)
	}

	split := pageOf(t, filed(t, trained+coarse+brief+racing+tour+"[split]\nby = 'optimizer'")).played.Scene
	if !split.At(split.Tour[1]).Plots()[1].Selected {
		t.Error("the second stop should select the plot of the second path")
	}
}

func TestALiveNetworkKeepsTheFunctionPanel(t *testing.T) {
	s := filed(t, trained+coarse+brief+"[picture]\npanel = 'function'\ninputs = ['petal_length', 'petal_width']")
	p := pageOf(t, s.Beside(fixture.Scene(t, "xor")))
	if view := p.played.Scene.Picture; view.Panel != scene.PanelFunction || view.Inputs != nil {
		t.Errorf("the panel is %q, of the inputs %v", view.Panel, view.Inputs)
	}
}
