package input

import (
	"context"
	"time"

	"errorscape/internal/picture"
)

// Application is what a platform drives, from one goroutine. In each turn the platform hands over the events that have
// come, calls Update, and draws a frame if one is needed. It then waits for the next frame's time if another is
// needed, and otherwise for an event, the deadline or [Platform.Wake].
type Application interface {
	// Handle takes an event that happened at a time.
	Handle(event Event, at time.Time)
	// Update does what has fallen due, and takes in the results of other goroutines.
	Update(now time.Time)
	// NeedsFrame reports whether the picture has changed or is moving. A minimised window asks for none all the same.
	NeedsFrame() bool
	// Frame moves things on by a time, and returns a picture of the size of the last [Resize].
	Frame(elapsed time.Duration) (*picture.Picture, error)
	// Deadline is when Update next has something to do, or the zero time if nothing is due.
	Deadline() time.Time
	// Done reports whether the user has quit.
	Done() bool
	// Close keeps the user's edits, and waits for any exports unless ctx is cancelled. It is called last, even after an
	// error, with the window hidden but its graphics context still current.
	Close(ctx context.Context) error
}
