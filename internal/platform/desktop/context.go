package desktop

import (
	"slices"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/app/input"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/glwindow"
	"errorscape/internal/platform/offscreen"
)

// contexts keeps track of those beside the window's own.
type contexts struct {
	threads []*offscreen.Thread
	// idle is the hidden windows that no thread is using. Only the main thread can make one, which holds up a frame, so
	// they are used again.
	lock sync.Mutex
	idle []*glfw.Window
}

func (c *contexts) takeWindow() (*glfw.Window, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.idle) == 0 {
		return glwindow.CreateSpare()
	}
	window := c.idle[0]
	c.idle = c.idle[1:]
	return window, nil
}

func (c *contexts) giveBack(window *glfw.Window) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if window != nil {
		c.idle = append(c.idle, window)
	}
}

func (c *contexts) closeAll() {
	for _, t := range c.threads {
		t.Close()
		t.Wait()
	}
}

// NewContext uses a hidden window, except for an export where there is EGL. Mesa's software renderer then has separate
// workers for it, which take the low priority of the thread that starts them.
func (w *Window) NewContext(purpose input.Purpose) input.Context {
	c := &w.contexts
	hidden, hiddenErr := c.takeWindow()
	t := offscreen.StartThread(func() (release func(), err error) {
		if purpose == input.ForExport {
			parallel.Oversubscribe()
			lowerPriority()
			if destroy, err := offscreen.OpenBesideWindow(); err == nil {
				c.giveBack(hidden)
				return destroy, nil
			}
		}
		if hiddenErr != nil {
			return nil, hiddenErr
		}
		hidden.MakeContextCurrent()
		return func() {
			glfw.DetachCurrentContext()
			c.giveBack(hidden)
		}, nil
	})
	c.threads = append(slices.DeleteFunc(c.threads, (*offscreen.Thread).Ended), t)
	return t
}
