// Package apptest drives the application in tests: with a clock that the test moves, and by events sent to named
// controls. It waits for background work by being woken, and never sleeps.
package apptest

import (
	"sync"
	"time"

	"errorscape/internal/app/input"
)

// Platform is an [input.Platform] with no window.
type Platform struct {
	// Layout is the keyboard layout, and Copied the text on the clipboard.
	Layout input.Keymap
	Copied string
	// CopiedPicture is the last PNG that was put there. CopyError, unless it is nil, keeps one from it.
	CopiedPicture []byte
	CopyError     error
	// NewContextFunc makes real graphics contexts. If it is nil, a context only runs its work.
	NewContextFunc func(input.Purpose) input.Context

	fullScreen bool
	woken      chan struct{}
	lock       sync.Mutex
	now        time.Time
}

// NewPlatform returns a platform with a US keyboard, whose clock stands still.
func NewPlatform() *Platform {
	return &Platform{
		Layout: input.USKeymap(),
		woken:  make(chan struct{}, 1),
		now:    time.Date(2026, time.January, 2, 15, 4, 5, 0, time.Local),
	}
}

// Now returns the test's time.
func (p *Platform) Now() time.Time {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.now
}

func (p *Platform) advance(by time.Duration) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.now = p.now.Add(by)
}

// Wake ends the driver's wait.
func (p *Platform) Wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// Keymap returns the Layout.
func (p *Platform) Keymap() input.Keymap { return p.Layout }

// Clipboard returns what has been Copied.
func (p *Platform) Clipboard() string { return p.Copied }

// SetClipboard changes that.
func (p *Platform) SetClipboard(text string) { p.Copied = text }

// CopyPicture changes the CopiedPicture, which may be read once the application has settled.
func (p *Platform) CopyPicture(png []byte) error {
	if p.CopyError == nil {
		p.CopiedPicture = png
	}
	return p.CopyError
}

// FullScreen reports what was last set.
func (p *Platform) FullScreen() bool { return p.fullScreen }

// SetFullScreen only takes note. It does not change the size.
func (p *Platform) SetFullScreen(on bool) { p.fullScreen = on }

// NewContext calls NewContextFunc, if there is one.
func (p *Platform) NewContext(purpose input.Purpose) input.Context {
	if p.NewContextFunc != nil {
		return p.NewContextFunc(purpose)
	}
	return noContext{}
}

type noContext struct{}

func (noContext) Do(work func()) error {
	work()
	return nil
}

func (noContext) Close() {}
