package desktop

import (
	"context"

	"errorscape/internal/parallel"
	"errorscape/internal/platform/offscreen"
	"errorscape/render"
)

// warmShaders compiles the shaders that later frames may need, in the time that the window leaves. A software renderer
// would otherwise hold a frame up for a fifth of a second, the first time that it meets each on a machine.
// It does nothing without EGL. Stop waits for the shader that is being compiled.
func (w *Window) warmShaders() (stop func()) {
	if !w.Driver().Software {
		return func() {}
	}
	thread := offscreen.StartThread(func() (release func(), err error) {
		parallel.Oversubscribe()
		parallel.LowerThread()
		return offscreen.OpenBesideWindow()
	})
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer thread.Close()
		_ = thread.Do(func() { _ = render.WarmShaderCache(ctx) }) // the window compiles whatever this has not
	}()
	return func() {
		cancel()
		thread.Wait()
	}
}
