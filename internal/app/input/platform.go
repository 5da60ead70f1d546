package input

import "time"

// Platform is what the application needs of a desktop, a browser or a test. Only Now, Wake and CopyPicture may be
// called from a goroutine other than the one that drives the [Application].
type Platform interface {
	// Now is the time, which a test sets.
	Now() time.Time
	// Wake makes the platform call [Application.Update] soon. It is safe at any time, even after the window has closed.
	Wake()
	// Keymap is the keyboard's present layout.
	Keymap() Keymap
	// Clipboard is the text on the clipboard, if there is any.
	Clipboard() string
	SetClipboard(text string)
	// CopyPicture puts a PNG file on the clipboard. It may take a while, so it is called in the background.
	CopyPicture(png []byte) error
	FullScreen() bool
	SetFullScreen(on bool)
	// NewContext does not wait for the context to start. Any failure is reported by [Context.Do].
	NewContext(purpose Purpose) Context
}

// Purpose is what a second graphics context is for.
type Purpose int

const (
	// ForShaders is a context on the window's own device, for computing heights.
	ForShaders Purpose = iota
	// ForExport is the context that errorscape render would have, so that it draws the same pixels. It takes only the
	// processor time that the window leaves.
	ForExport
)

// Context is a graphics context with a thread of its own. It shares no objects with the window's.
type Context interface {
	// Do runs work with the context current, and waits for it. Calls take turns. It must not be called from the
	// application's goroutine. It fails, and runs nothing, if the context cannot be made or has been closed.
	Do(work func()) error
	// Close frees the context once any work has ended, and does not wait for that. Any goroutine may call it.
	Close()
}
