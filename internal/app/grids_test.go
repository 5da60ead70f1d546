package app_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/tests/fixture"
)

// sharpening is a job's grid, whose accuracy in the middle is still changing.
func sharpening(accuracy float64) gridfile.Metrics {
	axis := []float64{-1, 0, 1}
	metric := func(name string, rim, middle, last float64) *gridfile.Grid {
		return &gridfile.Grid{
			X: axis, Y: axis, Heights: []float64{rim, rim, rim, rim, middle, rim, rim, rim, rim},
			Names: [3]string{2: name},
			Paths: []gridfile.Path{{Steps: [][]float64{{1, 1, rim}, {0, 0, last}}}},
		}
	}
	return gridfile.Metrics{metric("loss", 3, 1, 0.5), metric("accuracy", 0.1, accuracy, 0.95)}
}

func TestAWindowFollowsItsGridInSilence(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "job.npz")
	fixture.WriteGrid(t, path, sharpening(0.5))
	d := open(t, path)
	middle := func() float64 { return d.App.Figure().Plot.Near(0, 0).Loss }
	pathsEnd := func() float64 { return d.App.Figure().Plot.Landscape.Paths[0].Points[1].Loss }
	expect(t, "the path's own loss", pathsEnd(), 0.5)
	d.Click("type formula")
	d.Click("metric", "menu/accuracy")
	expect(t, "the path's own accuracy", pathsEnd(), 0.95)
	d.setTitle("Mine")
	d.DragAt(d.PixelOf(0.5, 0.5), d.PixelOf(0.5, 0.5).Add(mgl32.Vec2{60, 10}))
	d.Rest()
	pose, logged := d.App.View().Pose, d.stderr.String()

	fixture.WriteGrid(t, path, sharpening(0.9))
	d.Await("the new heights", func() bool { return middle() == 0.9 })
	d.Rest()
	expect(t, "the camera", d.App.View().Pose, pose)
	expect(t, "the title", d.App.Scene().Title, "Mine")
	expect(t, "a notice", d.Shows("eloaded") || d.stderr.String() != logged, false)

	d.Press("ctrl+z")
	expect(t, "the title after undoing", d.App.Scene().Title, "Accuracy landscape")
	expect(t, "the height after undoing", middle(), 0.9)
	d.Press("ctrl+z")
	d.Click("reset")
	d.Expect("The scene is as it was opened or saved")
}

func TestAWindowKeepsItsGridUntilTheFileIsSoundAgain(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "job.npz")
	fixture.WriteGrid(t, path, sharpening(0.5))
	d := open(t, path)
	write(t, path, "PK")
	d.Await("the problem", func() bool { return strings.Contains(d.stderr.String(), "Not reloaded") })
	expect(t, "the old height", d.App.Figure().Plot.Near(0, 0).Loss, 1)

	fixture.WriteGrid(t, path, fixture.LineOfModels())
	d.Await("the line", func() bool { return d.Shows("large batch") })
	expect(t, "the end of x", d.App.Scene().Surface.X.Range[1], 2)
	d.Expect("From $5 to $6")
	expect(t, "the problem stays", d.Shows("Not reloaded"), false)
	d.Rest()
	d.MoveTo(d.App.Layout().Figure.Centre())
	d.Expect("40.0%") // the test accuracy half way between the models
}

func TestACaveatStaysOnASmallScreen(t *testing.T) {
	t.Parallel()
	const caveat = "Interpolated to about 1% from 480 of 2401 samples."
	surface, line := sharpening(0.5), fixture.LineOfModels()
	for _, metrics := range []gridfile.Metrics{surface, line} {
		metrics[0].Remarks.Caveats = []string{caveat}
		path := filepath.Join(t.TempDir(), "job.npz")
		fixture.WriteGrid(t, path, metrics)
		for _, screen := range smallScreens() {
			d := start(t, path)
			d.Send(screen)
			if !d.Shows("2401") {
				t.Errorf("at %v it says %q", screen.Size, d.Texts())
			}
		}
	}
}
