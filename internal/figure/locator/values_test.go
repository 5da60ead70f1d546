package locator_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestEachLabelIsOnGroundInSightThatHasItsValue(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "himmelblau")))
	random := rand.New(rand.NewPCG(1, 2))
	var checked [3]int
	for i := range 24 {
		zoom, elevation := []float64{5, 30, 1000}[i%3], []float64{25, 45, 60, 90}[i%4]
		frame := closeFrame(f, 7*random.Float64()-3.5, 7*random.Float64()-3.5, 360*random.Float64(), elevation, zoom)
		c := f.Composed(frame)
		for _, label := range figuretest.LineLabelsOf(t, c) {
			axis := slices.Index([]string{"x", "y", "z"}, label.Name)
			var around []float64
			for _, aside := range []mgl32.Vec2{{-1.5, -1.5}, {1.5, -1.5}, {-1.5, 1.5}, {1.5, 1.5}} {
				seen := seenAt(viewOf(c), &f.Plot.Terrain.Box, himmelblau, label.Centre().Add(aside))
				around = append(around, seen[axis])
			}
			if label.Value < slices.Min(around) || label.Value > slices.Max(around) {
				t.Errorf("view %d: %s = %v is written where the ground has %v", i, label.Name, label.Value, around)
			}
			checked[axis]++
		}
	}
	if slices.Min(checked[:]) < 30 {
		t.Errorf("x, y and the height had %v labels", checked)
	}
}

func TestACloseViewHasAFewLabelsOfBothAxesThatNeverTouch(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "1-1-1")))
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		zoom, elevation := 5*math.Pow(200, random.Float64()), []float64{25, 40, 90}[i%3]
		frame := closeFrame(f, 12*random.Float64()-6, 12*random.Float64()-6, float64(45*i), elevation, zoom)
		frame.InMotion = i%2 == 0
		c := f.Composed(frame)
		labels := figuretest.LineLabelsOf(t, c)
		_, words := figuretest.WordsOf(c)
		var shown float64
		for _, label := range labels {
			shown += label.Opacity
		}
		if isMap := elevation == 90; !isMap && shown > 4 {
			t.Errorf("view %d has more than four labels: %v", i, labels)
		}
		if len(named(labels, "w1")) == 0 || len(named(labels, "w2")) == 0 || len(labels) > 16 {
			t.Errorf("view %d has the labels %v", i, labels)
		}
		for j, label := range labels {
			overlaps := func(other figuretest.LineLabel) bool { return other.Overlaps(label.Rect) }
			if slices.ContainsFunc(labels[:j], overlaps) {
				t.Errorf("view %d: %v overlaps another", i, label)
			}
			crosses := func(word draw.Rect) bool { return word.Overlaps(label.Rect) && !label.Encloses(word) }
			if slices.ContainsFunc(words, crosses) || !c.Layout.Figure.Encloses(label.Rect) {
				t.Errorf("view %d: %v is cut off, or lies on other words", i, label)
			}
			if !frame.InMotion && label.Opacity < 1 {
				t.Errorf("view %d: %v is faint in a still", i, label)
			}
		}
	}
}

// Wherever labels change much between two frames, the frames between must show them doing so by degrees.
func TestLabelsFadeAsTheCameraMoves(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "1-1-1")))
	for _, elevation := range []float64{25, 90} {
		at := func(moved float64) []figuretest.LineLabel {
			frame := closeFrame(f, 1+moved, 2-moved/2, 250+4*moved, elevation, 5+moved)
			frame.InMotion, frame.Draft = true, true
			return figuretest.LineLabelsOf(t, f.Composed(frame))
		}
		frames := 0
		var check func(from, to float64, first, last []figuretest.LineLabel)
		check = func(from, to float64, first, last []figuretest.LineLabel) {
			if max(largestChange(first, last), largestChange(last, first)) < 0.3 {
				return
			}
			if to-from < 2e-4 { // in which most labels move a tenth of a pixel
				t.Fatalf("at %v°, after %v: %v became %v", elevation, from, first, last)
			}
			frames++
			middle := at((from + to) / 2)
			check(from, (from+to)/2, first, middle)
			check((from+to)/2, to, middle, last)
		}
		check(0, 1, at(0), at(1))
		if frames < 30 {
			t.Errorf("at %v°, only %d frames were looked at", elevation, frames)
		}
	}
}

// largestChange compares the opacity of each label with that of the same one nearby in another frame.
func largestChange(labels, others []figuretest.LineLabel) (largest float64) {
	for _, label := range labels {
		change := label.Opacity
		for _, other := range named(others, label.Name) {
			if other.Value == label.Value && other.Centre().Sub(label.Centre()).Len() < 10 {
				change = math.Abs(other.Opacity - label.Opacity)
			}
		}
		largest = max(largest, change)
	}
	return largest
}

func TestLabelsGoWithTheAxesAndTheContours(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "himmelblau")
	f := figuretest.New(t, s)
	frame := closeFrame(f, 1, 1, 240, 40, 6)
	s.Picture.Hide = []string{scene.PartContours}
	f.Show(s)
	labels := figuretest.LineLabelsOf(t, f.Composed(frame))
	if len(named(labels, "x")) == 0 || len(named(labels, "z")) > 0 {
		t.Errorf("without contours, the labels are %v", labels)
	}

	// The scene in such a picture lacks the axes' names, so nothing may write them.
	s.Picture.Hide = []string{
		scene.PartAxes, scene.PartTitle, scene.PartNotes, scene.PartLegend, scene.PartColourBar, scene.PartPaths,
	}
	f.Show(s)
	texts := f.Texts(frame)
	if len(texts) == 0 || strings.Trim(strings.Join(texts, ""), "0123456789.") != "" {
		t.Errorf("without axes, the picture says %q, and should have only heights", texts)
	}
}
