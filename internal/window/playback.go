package window

import (
	"math"

	"errorscape/internal/landscape"
)

// playback is the clock of the paths.
type playback struct {
	timeline landscape.Timeline
	// at is a step, and a whole one whenever playback is paused.
	at      float64
	playing bool
	// doublings is the speed as a power of two.
	doublings int
}

func (p *playback) speed() float64 { return math.Exp2(float64(p.doublings)) }

func (p *playback) changeSpeed(doublings int) { p.doublings = min(max(p.doublings+doublings, -3), 3) }

func (p *playback) advance(seconds float64) {
	if !p.playing {
		return
	}
	if p.timeline.Steps() > 0 {
		p.at = p.timeline.Step(p.timeline.Fraction(p.at) + seconds*p.speed()/p.timeline.Seconds())
	}
	p.playing = p.at < float64(p.timeline.Steps())
}

// seek pauses on a step.
func (p *playback) seek(step int) {
	p.at, p.playing = float64(min(max(step, 0), p.timeline.Steps())), false
}

func (p *playback) stepBy(steps int) { p.seek(int(p.at) + steps) }

func (p *playback) scrub(fraction float64) { p.seek(int(math.Round(p.timeline.Step(fraction)))) }

func (p *playback) restart() { p.at, p.playing = 0, true }

func (p *playback) toggle() {
	switch {
	case p.playing:
		p.stepBy(0)
	case int(p.at) >= p.timeline.Steps():
		p.restart()
	default:
		p.playing = true
	}
}
