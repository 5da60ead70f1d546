package playback

import (
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func timeline(t *testing.T, steps int) plot.Timeline {
	t.Helper()
	s := fixture.Scene(t, "1-1-1")
	s.Training.Steps = steps
	land := plot.New(s, nil)
	return plot.NewTimeline(fixture.Terrain(t, land, 0).Trails(land))
}

func TestPlaybackTakesTwentySecondsAtAnyFrameRate(t *testing.T) {
	run := timeline(t, 500)
	for _, c := range []struct {
		rate      float64
		doublings int
		seconds   float64
	}{{10, 0, 20}, {144, 0, 20}, {60, 1, 10}, {60, -1, 40}, {60, 9, 2.5}} {
		var clock Clock
		clock.ChangeSpeed(c.doublings)
		clock.Start(run)
		frames := 0.0
		for ; clock.Playing(); frames++ {
			clock.Advance(1 / c.rate)
		}
		got := []float64{frames / c.rate, clock.Position()}
		reference.Close(t, "seconds and last step", got, []float64{c.seconds, 500}, 0.11)
	}
}

func TestPausingSteppingAndScrubbing(t *testing.T) {
	clock := &Clock{timeline: timeline(t, 500), position: 7.6, motion: playing}
	for i, c := range []struct {
		act      func()
		position float64
		playing  bool
	}{
		{clock.Toggle, 7, false},
		{func() { clock.Advance(5) }, 7, false},
		{func() { clock.StepBy(1) }, 8, false},
		{func() { clock.GlideTo(9) }, 8, false},
		{func() { clock.Advance(glideSeconds / 2) }, 8.5, false},
		{func() { clock.Advance(5) }, 9, false},
		{func() { clock.GlideTo(11) }, 11, false},
		{func() { clock.StepBy(-20) }, 0, false},
		{func() { clock.SeekFraction(1) }, 500, false},
		{func() { clock.StepBy(1) }, 500, false},
		{func() { clock.SetTimeline(timeline(t, 600), true) }, 600, false},
		{func() { clock.SetTimeline(timeline(t, 700), false) }, 600, false},
		{func() { clock.SetTimeline(timeline(t, 10), false) }, 10, false},
		{clock.Toggle, 0, true},
	} {
		c.act()
		if clock.Position() != c.position || clock.Playing() != c.playing {
			t.Fatalf("after action %d: at %v, playing %v", i, clock.Position(), clock.Playing())
		}
	}
}

func TestPlaybackOfNoStepsEnds(t *testing.T) {
	var clock Clock
	clock.Start(timeline(t, 0))
	clock.Advance(1)
	if clock.Playing() || clock.Position() != 0 {
		t.Errorf("at %v, playing %v", clock.Position(), clock.Playing())
	}
}
