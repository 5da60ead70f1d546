package app

import (
	"image"
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func playing(t *testing.T, steps int) *playback {
	t.Helper()
	s := fixture.Scene(t, "1-1-1")
	s.Training.Steps = steps
	land := plot.New(s, nil)
	return &playback{timeline: plot.NewTimeline(fixture.Terrain(t, land, 0).Trails(land)), playing: true}
}

func TestPlaybackTakesTwentySecondsAtAnyFrameRate(t *testing.T) {
	for _, c := range []struct {
		rate      float64
		doublings int
		seconds   float64
	}{{10, 0, 20}, {144, 0, 20}, {60, 1, 10}, {60, -1, 40}, {60, 9, 2.5}} {
		p, frames := playing(t, 500), 0.0
		for p.changeSpeed(c.doublings); p.playing; frames++ {
			p.advance(1 / c.rate)
		}
		reference.Close(t, "seconds and last step", []float64{frames / c.rate, p.at}, []float64{c.seconds, 500}, 0.11)
	}
}

func TestPausingSteppingAndScrubbing(t *testing.T) {
	p := playing(t, 500)
	p.at = 7.6
	for i, c := range []struct {
		act     func()
		at      float64
		playing bool
	}{
		{p.toggle, 7, false},
		{func() { p.advance(5) }, 7, false},
		{func() { p.stepBy(1) }, 8, false},
		{func() { p.stepBy(-20) }, 0, false},
		{func() { p.scrub(1) }, 500, false},
		{func() { p.stepBy(1) }, 500, false},
		{p.toggle, 0, true},
	} {
		if c.act(); p.at != c.at || p.playing != c.playing {
			t.Fatalf("after action %d: at %v, playing %v", i, p.at, p.playing)
		}
	}
}

func TestPlaybackOfNoStepsEnds(t *testing.T) {
	p := playing(t, 0)
	if p.advance(1); p.playing || p.at != 0 {
		t.Errorf("at %v, playing %v", p.at, p.playing)
	}
}

func TestScreenshotsHaveTheirScenesSizeOrAreAtLeastFullHDWide(t *testing.T) {
	for window, want := range map[image.Point]image.Point{
		{1280, 720}: {1920, 1080}, {3840, 2160}: {3840, 2160}, {600, 900}: {1920, 2880}, {1, 900}: {1920, 16384}, {1067, 800}: {1024, 768},
	} {
		if got := screenshotSize(window, scene.Picture{Size: []int{1024, 768}}); got != want {
			t.Errorf("a %v window gives %v, want %v", window, got, want)
		}
	}
}
