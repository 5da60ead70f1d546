package figure_test

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestACameraLooksAtItsTargetAndCanBeWrittenDown(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	for _, size := range figuretest.Shapes() {
		frame := f.Opening(size)
		layout := f.Arrange(frame)
		viewOf := func(c scene.Camera) camera.View { return layout.View(f.Aimed(layout, frame.Looking(c))) }
		scale := func(view camera.View) float64 { return float64(view.Focal() / view.Distance) }

		whole := viewOf(scene.Camera{Azimuth: 100, Elevation: 30})
		aim := scene.Aim{Target: []float64{4, -2}, Zoom: 3, Lens: 0.5}
		view := viewOf(scene.Camera{Azimuth: 100, Elevation: 30, Aim: aim})
		at, centre := figuretest.OnTSS(view, 4, -2), view.Centre()
		reference.Close(t, "the target's pixel",
			[]float64{float64(at.X), float64(at.Y)}, []float64{float64(centre[0]), float64(centre[1])}, 1.01)

		moved := view.Crop(mgl32.Vec2{30, -20}, view.Size)
		corner := figuretest.OnTSS(moved, -9, 9)
		again := figuretest.OnTSS(viewOf(f.CameraOf(layout, moved, 5)), -9, 9)
		if !again.Sub(corner).In(image.Rect(-1, -1, 2, 2)) {
			t.Errorf("an off-centre view has a corner at %v, and at %v once it is written down", corner, again)
		}

		back := f.CameraOf(layout, view, 4)
		got := []float64{scale(view) / scale(whole), back.Azimuth, back.Elevation, back.Zoom, back.Lens}
		reference.Close(t, "zoom, and the camera written down",
			append(got, back.Target...), []float64{3, 100, 30, 3, 0.5, 4, -2, reference.TSS(4, -2) - 0.25}, 1e-3)
	}
}

func TestTheShippedTourLastsAMinuteAndIsTidyAndTrue(t *testing.T) {
	t.Parallel()
	whole := fixture.Scene(t, "1-1-1")
	f := figuretest.New(t, whole)
	var seconds float64
	var claims int
	for _, stop := range whole.Tour {
		if err := figure.NewStager(f.Figure).Stage(whole.At(stop)); err != nil {
			t.Fatal(err)
		}
		for _, size := range figuretest.Shapes() {
			texts := f.Texts(f.Opening(size))
			for _, label := range stop.Labels {
				if !slices.Contains(texts, label.Text) {
					t.Errorf("at %v there is no label %q", size, label.Text)
				}
			}
			if !strings.Contains(strings.Join(texts, " "), stop.Caption) {
				t.Errorf("at %v there is no caption %q", size, stop.Caption)
			}
		}
		for _, label := range stop.Labels {
			lastWord := label.Text[strings.LastIndex(label.Text, " ")+1:]
			if claimed, err := strconv.ParseFloat(lastWord, 64); err == nil {
				claims++
				height := reference.TSS(label.At[0], label.At[1])
				reference.Close(t, label.Text, []float64{height}, []float64{claimed}, 0.025)
			}
		}
		seconds += figure.StopSeconds(stop)
	}
	if seconds != 60 || claims != 6 {
		t.Errorf("the tour takes %v seconds, and labels %d heights", seconds, claims)
	}
}

func TestAFlightIsSmoothAndEndsExactly(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	layout := f.Arrange(f.Opening(figuretest.FullHD()))
	from := layout.View(layout.Fit(camera.Pose{Azimuth: 350, Elevation: 20}))
	to := layout.View(layout.Fit(camera.Pose{Azimuth: 20, Elevation: 60}))
	flight := f.NewFlight(from, 0, scene.Stop{Seconds: 5}, 60)
	before := figuretest.OnTSS(from, 10, 10)
	var stride image.Point
	var lastStep float64
	for i := range 151 {
		pose, _ := flight.Pose(to, float64(i)/30)
		step, _ := flight.Step(float64(i) / 30)
		at := figuretest.OnTSS(layout.View(pose), 10, 10)
		jerk := at.Sub(before).Sub(stride)
		if !jerk.In(image.Rect(-3, -3, 4, 4)) || step < lastStep {
			t.Fatalf("at frame %d a corner jerks by %v, and the balls go from %v to %v", i, jerk, lastStep, step)
		}
		stride = at.Sub(before)
		before = at
		lastStep = step
	}
	if before != figuretest.OnTSS(to, 10, 10) || lastStep != 60 {
		t.Errorf("the flight ends at %v and step %v", before, lastStep)
	}
}
