// Package notice shows the user short messages, in a bubble at the foot of the picture.
package notice

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/jobs"
	"errorscape/internal/app/ui"
)

// A message stays for as long as it takes to read.
const (
	shortestTime  = 2 * time.Second
	timePerLetter = 30 * time.Millisecond
)

// Board shows one message at a time.
type Board struct {
	scheduler *jobs.Scheduler
	stderr    io.Writer
	text      string
	expiry    *jobs.Timer
}

// NewBoard returns a board with no message.
func NewBoard(scheduler *jobs.Scheduler, stderr io.Writer) *Board {
	b := &Board{scheduler: scheduler, stderr: stderr}
	b.expiry = scheduler.NewTimer(b.Clear)
	return b
}

// Show shows a message for a few seconds, in place of any other.
func (b *Board) Show(text string) {
	b.text = text
	b.expiry.Start(shortestTime + time.Duration(len(text))*timePerLetter)
	b.scheduler.Redraw()
}

// Log writes a line to standard error, and shows nothing.
func (b *Board) Log(text string) { fmt.Fprintln(b.stderr, text) }

// Report is Show and Log, for a message that the user may want to read again or to copy.
func (b *Board) Report(text string) {
	b.Log(text)
	b.Show(text)
}

// Clear takes the message away.
func (b *Board) Clear() {
	b.text = ""
	b.expiry.Stop()
	b.scheduler.Redraw()
}

// Text returns the message on show, or "".
func (b *Board) Text() string { return b.text }

// Draw draws the message as [ui.Widgets.Bubble] does. If there is none it draws a lasting status, unless that is empty.
func (b *Board) Draw(w *ui.Widgets, right float32, foot mgl32.Vec2, status string) {
	if text := cmp.Or(b.text, status); text != "" {
		w.Bubble(right, foot, text)
	}
}
