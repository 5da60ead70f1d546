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
	threads   []*offscreen.Thread
	opening   []opening
	loopEnded bool
	// idle is the hidden windows that no thread is using. Only the main thread can make one, which holds up a frame, so
	// they are made only on demand, and used again.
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
	c.idle = append(c.idle, window)
}

func (c *contexts) closeAll() {
	for _, t := range c.threads {
		t.Close()
		t.Wait()
	}
}

// opening is a thread that may yet ask for a hidden window. It sends once on needsWindow.
type opening struct {
	needsWindow chan bool
	window      chan hiddenWindow
}

// hiddenWindow is one for a thread, or the reason why there is none.
type hiddenWindow struct {
	native *glfw.Window
	err    error
}

// supply gives a hidden window to each thread that has asked for one. Once the loop has ended, it waits for them all
// to say, as nobody would answer later.
func (c *contexts) supply() {
	c.opening = slices.DeleteFunc(c.opening, func(o opening) (answered bool) {
		if len(o.needsWindow) == 0 && !c.loopEnded {
			return false
		}
		if <-o.needsWindow {
			native, err := c.takeWindow()
			o.window <- hiddenWindow{native, err}
		}
		return true
	})
}

// NewContext uses a hidden window, except for an export where there is EGL. Mesa's software renderer then has separate
// workers for it, which take the low priority of the thread that starts them.
func (w *Window) NewContext(purpose input.Purpose) input.Context {
	c := &w.contexts
	o := opening{needsWindow: make(chan bool, 1), window: make(chan hiddenWindow, 1)}
	t := offscreen.StartThread(func() (release func(), err error) {
		if purpose == input.ForExport {
			parallel.Oversubscribe()
			parallel.LowerThread()
			if destroy, err := offscreen.OpenBesideWindow(); err == nil {
				o.needsWindow <- false
				return destroy, nil
			}
		}
		o.needsWindow <- true
		w.Wake()
		hidden := <-o.window
		if hidden.err != nil {
			return nil, hidden.err
		}
		hidden.native.MakeContextCurrent()
		return func() {
			glfw.DetachCurrentContext()
			c.giveBack(hidden.native)
		}, nil
	})
	c.threads = append(slices.DeleteFunc(c.threads, (*offscreen.Thread).Ended), t)
	c.opening = append(c.opening, o)
	c.supply()
	return t
}
