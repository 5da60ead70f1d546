// Package playback moves the balls along their paths: the clock that they share, and its controls.
package playback

import (
	"math"

	"errorscape/internal/figure"
	"errorscape/internal/plot"
)

const (
	// glideSeconds is how long a ball takes to roll one step when it is stepped by hand.
	glideSeconds = 0.7
	// maxDoublings limits the speed to between an eighth and eight times the usual.
	maxDoublings = 3
)

// motion is how the balls are moving.
type motion int

const (
	paused motion = iota
	playing
	// gliding rolls them to a neighbouring step.
	gliding
	// flying takes them to a stop of a tour.
	flying
)

// Clock is the step that all paths have reached. The zero Clock is paused, at the usual speed.
type Clock struct {
	timeline plot.Timeline
	// position is a whole step whenever the clock is paused.
	position  float64
	motion    motion
	doublings int

	// goal is the step to glide to.
	goal int
	// flight has been under way for flightSeconds.
	flight        figure.Flight
	flightSeconds float64
}

// Position returns how far the balls have come, in steps.
func (c *Clock) Position() float64 { return c.position }

// Step returns the step that the balls have last reached, or are gliding to.
func (c *Clock) Step() int {
	if c.motion == gliding {
		return c.goal
	}
	return int(c.position)
}

// LastStep returns the step at which the longest path ends.
func (c *Clock) LastStep() int { return c.timeline.Steps() }

// Fraction returns the share of the run's playing time that has passed.
func (c *Clock) Fraction() float64 { return c.timeline.Fraction(c.position) }

// Playing reports whether the balls are running on at their own pace.
func (c *Clock) Playing() bool { return c.motion == playing }

// Flying reports whether the balls are on their way to a stop of a tour.
func (c *Clock) Flying() bool { return c.motion == flying }

// Moving reports whether Advance would move the balls.
func (c *Clock) Moving() bool { return c.motion != paused }

// Speed returns the pace as a multiple of the usual one.
func (c *Clock) Speed() float64 { return math.Exp2(float64(c.doublings)) }

// ChangeSpeed doubles the speed so many times, or halves it for a negative count.
func (c *Clock) ChangeSpeed(doublings int) {
	c.doublings = min(max(c.doublings+doublings, -maxDoublings), maxDoublings)
}

// Advance lets some time pass.
func (c *Clock) Advance(seconds float64) {
	arrived := false
	switch c.motion {
	case paused:
	case playing:
		if c.LastStep() > 0 {
			c.position = c.timeline.Step(c.Fraction() + seconds*c.Speed()/c.timeline.Seconds())
		}
		arrived = c.position >= float64(c.LastStep())
	case gliding:
		stride := seconds / glideSeconds
		c.position = min(max(float64(c.goal), c.position-stride), c.position+stride)
		arrived = c.position == float64(c.goal)
	case flying:
		c.flightSeconds += seconds
		c.position, arrived = c.flight.Step(c.flightSeconds)
	}
	if arrived {
		c.motion = paused
	}
}

// Start plays other paths from their beginning, at the present speed.
func (c *Clock) Start(timeline plot.Timeline) {
	c.timeline = timeline
	c.Restart()
}

// Restart plays from step 0.
func (c *Clock) Restart() {
	c.position = 0
	c.motion = playing
}

// Toggle plays or pauses. At the end of the run it starts again.
func (c *Clock) Toggle() {
	switch {
	case c.motion == playing || c.motion == flying:
		c.Seek(c.Step())
	case int(c.position) >= c.LastStep():
		c.Restart()
	default:
		c.motion = playing
	}
}

// PauseAt pauses at a position, which may lie between two steps.
func (c *Clock) PauseAt(position float64) {
	c.position = min(max(position, 0), float64(c.LastStep()))
	c.motion = paused
}

// Seek pauses on a step.
func (c *Clock) Seek(step int) { c.PauseAt(float64(step)) }

// StepBy pauses some steps on, or back for a negative count.
func (c *Clock) StepBy(steps int) { c.Seek(c.Step() + steps) }

// SeekFraction pauses on the step that is nearest to a share of the playing time.
func (c *Clock) SeekFraction(fraction float64) { c.Seek(int(math.Round(c.timeline.Step(fraction)))) }

// GlideTo is Seek, but lets the balls roll there if they are at most a step away.
func (c *Clock) GlideTo(step int) {
	from := c.position
	c.Seek(step)
	if from != c.position && math.Abs(from-c.position) <= 1 {
		c.goal = int(c.position)
		c.position = from
		c.motion = gliding
	}
}

// Fly takes the balls to a stop of a tour.
func (c *Clock) Fly(flight figure.Flight) {
	c.flight = flight
	c.flightSeconds = 0
	c.motion = flying
}

// SetTimeline changes to other paths, and keeps the position. With stayAtEnd, balls that had finished still have.
func (c *Clock) SetTimeline(timeline plot.Timeline, stayAtEnd bool) {
	finished := stayAtEnd && !c.Moving() && c.Step() == c.LastStep()
	if c.motion == flying && timeline.Steps() != c.LastStep() {
		c.motion = paused
	}
	c.timeline = timeline
	if finished || max(c.position, float64(c.Step())) > float64(c.LastStep()) {
		c.Seek(c.LastStep())
	}
}
