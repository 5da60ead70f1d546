package app

import (
	"math"

	"errorscape/internal/plot"
)

// playback is the clock of the paths.
type playback struct {
	timeline plot.Timeline
	// at is a step, and a whole one whenever playback rests.
	at      float64
	playing bool
	// gliding says that the balls are on their way to the step goal.
	gliding bool
	goal    int
	// journey takes them to a stop of a tour.
	journey journey
	// doublings is the speed as a power of two.
	doublings int
}

func (p *playback) speed() float64 { return math.Exp2(float64(p.doublings)) }

func (p *playback) changeSpeed(doublings int) { p.doublings = min(max(p.doublings+doublings, -3), 3) }

func (p *playback) advance(seconds float64) {
	if j := &p.journey; j.flight != nil {
		var arrived bool
		j.seconds += seconds
		if p.at, arrived = j.flight.Step(j.seconds); arrived {
			*j = journey{}
		}
	}
	if p.gliding {
		stride := seconds / glideSeconds
		p.at = min(max(float64(p.goal), p.at-stride), p.at+stride)
		p.gliding = p.at != float64(p.goal)
	}
	if !p.playing {
		return
	}
	if p.timeline.Steps() > 0 {
		p.at = p.timeline.Step(p.timeline.Fraction(p.at) + seconds*p.speed()/p.timeline.Seconds())
	}
	p.playing = p.at < float64(p.timeline.Steps())
}

const glideSeconds = 0.7

func (p *playback) moving() bool { return p.playing || p.gliding || p.journey.flight != nil }

// step is the one that the balls have last reached, or are gliding to.
func (p *playback) step() int {
	if p.gliding {
		return p.goal
	}
	return int(p.at)
}

// seek pauses on a step.
func (p *playback) seek(step int) {
	p.at, p.playing, p.gliding, p.journey = float64(min(max(step, 0), p.timeline.Steps())), false, false, journey{}
}

// glideTo pauses on a step, and rolls there if it is the next one.
func (p *playback) glideTo(step int) {
	from := p.at
	if p.seek(step); from != p.at && math.Abs(from-p.at) <= 1 {
		p.goal, p.at, p.gliding = int(p.at), from, true
	}
}

// retime changes to other paths. With stayAtEnd, balls that had finished still have.
func (p *playback) retime(timeline plot.Timeline, stayAtEnd bool) {
	finished := stayAtEnd && !p.moving() && p.step() == p.timeline.Steps()
	if p.timeline.Steps() != timeline.Steps() {
		p.journey = journey{}
	}
	if p.timeline = timeline; finished || max(p.at, float64(p.step())) > float64(timeline.Steps()) {
		p.seek(timeline.Steps())
	}
}

func (p *playback) stepBy(steps int) { p.seek(p.step() + steps) }

func (p *playback) scrub(fraction float64) { p.seek(int(math.Round(p.timeline.Step(fraction)))) }

func (p *playback) restart() { p.at, p.playing, p.gliding, p.journey = 0, true, false, journey{} }

func (p *playback) toggle() {
	switch {
	case p.playing || p.journey.flight != nil:
		p.stepBy(0)
	case int(p.at) >= p.timeline.Steps():
		p.restart()
	default:
		p.playing, p.gliding = true, false
	}
}
