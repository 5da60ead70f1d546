package figure_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/tests/fixture"
)

func TestALineHasItsLossesOnTheLeftAndItsRatesOnTheRight(t *testing.T) {
	f := figuretest.New(t, fixture.Stored(t, fixture.LineOfModels(), ""))
	frame := f.Opening(figuretest.HD())
	texts, places := f.Words(frame)
	placeOf := func(text string) mgl32.Vec2 {
		t.Helper()
		if !slices.Contains(texts, text) {
			t.Fatalf("%q is not among %q", text, texts)
		}
		return places[slices.Index(texts, text)].Centre()
	}
	for _, text := range []string{"From $5 to $6", "From 4 of 5 samples.", "Loss", "Accuracy", "test accuracy"} {
		placeOf(text)
	}
	if f.Says(frame, "Interpolated between") || len(f.Plot.Landscape.Paths) > 0 {
		t.Errorf("it has paths, or claims true samples: %q", texts)
	}
	if mark, tick := placeOf("large batch"), placeOf("1.0"); mgl32.Abs(mark[0]-tick[0]) > 1 {
		t.Errorf("the mark is at %v, and its tick at %v", mark, tick)
	}
	// Each curve starts level with the tick of its first sample. The dashed ones are in many pieces.
	c := f.Composed(frame)
	for tick, paint := range map[string]draw.Stroke{
		"4": {Paint: f.Theme().Accent}, "8": {Paint: f.Theme().Accent}, "0%": {Paint: f.Theme().Negative},
	} {
		start := mgl32.Vec2{placeOf("−1.0")[0], placeOf(tick)[1]}
		startsThere := func(line draw.Polyline) bool { return line[0].Sub(start).Len() < 3 }
		if !slices.ContainsFunc(strokes(c, func(s draw.Stroke) bool { return s.Paint == paint.Paint }), startsThere) {
			t.Errorf("no curve starts at the tick %s", tick)
		}
	}
	for _, size := range figuretest.Shapes() {
		f.CheckTidy(f.Opening(size))
	}
}

func TestALineOfRatesHasOneAxis(t *testing.T) {
	s := fixture.Stored(t, fixture.LineOfModels(), "height = 'test_accuracy'")
	f := figuretest.New(t, s)
	texts := f.Texts(f.Opening(figuretest.HD()))
	if !slices.Contains(texts, "train accuracy") || slices.Contains(texts, "100%") || slices.Contains(texts, "Loss") {
		t.Errorf("it says %q", texts)
	}
	choices := s.Metrics()
	if len(choices.Metrics()) != 2 || choices.Metrics()[choices.ShownMetric()].Label != "Accuracy" {
		t.Errorf("the choices are %v", choices.Metrics())
	}
}

func TestAMissingSampleIsAGapInALine(t *testing.T) {
	line := fixture.LineOfModels()[:1]
	line[0].Heights[2] = math.NaN()
	f := figuretest.New(t, fixture.Stored(t, line, ""))
	frame := f.Opening(figuretest.HD())
	pieces := strokes(f.Composed(frame), func(s draw.Stroke) bool { return s.Paint == f.Theme().Accent })
	if len(pieces) != 2 || f.Says(frame, "undefined") {
		t.Errorf("the curve has %d pieces, and says %q", len(pieces), f.Texts(frame))
	}
}

func TestAGridKeepsItsCaveatsAndMarksOnAPage(t *testing.T) {
	grid := &gridfile.Grid{X: []float64{0, 1}, Y: []float64{0, 1}, Heights: []float64{1, 2, 2, 3}}
	grid.Remarks = fixture.LineOfModels()[0].Remarks
	grid.Remarks.Subtitles = []string{"Random directions"}
	grid.Remarks.Marks = []gridfile.Mark{{Name: "SGD", X: 0.5, Y: 0.5}, {Name: "far off", X: 3}}
	f := figuretest.New(t, fixture.Stored(t, gridfile.Metrics{grid}, "[picture]\npage = '3.25inx2.5in'"))
	frame := f.Opening(figuretest.HD())
	for words, want := range map[string]bool{
		"From $5 to $6": true, "From 4 of 5 samples.": true, "SGD": true, "far off": false, "Random": false,
	} {
		if f.Says(frame, words) != want {
			t.Errorf("%q: it says %q", words, f.Texts(frame))
		}
	}
}

func TestAnAccuracysPeakIsNeitherCutOffNorOnALogScale(t *testing.T) {
	axis := []float64{0, 1, 2, 3, 4, 5, 6, 7, 8}
	grid := &gridfile.Grid{X: axis, Y: axis, Names: [3]string{2: "accuracy"}, Remarks: gridfile.Remarks{Rate: true}}
	for i := range len(axis) * len(axis) {
		grid.Heights = append(grid.Heights, 0.01+0.0005*float64(i))
	}
	grid.Heights[40] = 0.8
	grid.Paths = []gridfile.Path{{Steps: [][]float64{{0, 0, 0.1}, {4, 4, 0.99}}}}
	up := figuretest.New(t, fixture.Stored(t, gridfile.Metrics{grid}, "")).Plot.Terrain.Z
	if up.Log || up.Hi < 0.99 {
		t.Errorf("the scale is %+v", up)
	}
}
