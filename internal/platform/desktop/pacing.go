package desktop

import "time"

const frameTime = time.Second / 60

// pacer keeps frames to 60 a second, since a software renderer may have no vertical sync.
type pacer struct {
	// last is when the last turn began, or zero after a rest, and due is when the next should.
	last, due time.Time
}

// begin starts a turn, and returns how far it should move things on.
func (p *pacer) begin(now time.Time) (elapsed time.Duration) {
	elapsed = min(now.Sub(p.last), time.Second/2)
	if p.last.IsZero() {
		elapsed = frameTime
	}
	p.last = now
	// Counting from when a frame was due keeps late ones from adding up.
	p.due = p.due.Add(frameTime)
	if p.due.Before(now) {
		p.due = now.Add(frameTime / 2)
	}
	// Turns that come early, as each event ends a rest, must not put the next frame far ahead.
	if latest := now.Add(frameTime); p.due.After(latest) {
		p.due = latest
	}
	return elapsed
}

// rest says that nothing moves until the next turn.
func (p *pacer) rest() { p.last = time.Time{} }
