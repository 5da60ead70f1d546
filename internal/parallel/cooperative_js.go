package parallel

import (
	"context"
	"syscall/js"
	"time"
)

// timeSlice is how long work goes on before the browser has a turn.
const timeSlice = 20 * time.Millisecond

// Cooperative returns the context for long work beside the frames. A browser has one thread, which it gets back only
// when every goroutine waits. Long work keeps asking whether it is cancelled, so that is when it gives way.
func Cooperative(ctx context.Context) context.Context {
	return &yielding{Context: ctx, since: time.Now()}
}

type yielding struct {
	context.Context
	since time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.since) > timeSlice {
		awaitBrowser()
		y.since = time.Now()
	}
	return y.Context.Err()
}

// awaitBrowser uses a timer of the browser's. With Go's own, two jobs would wake in turns and never both wait.
func awaitBrowser() {
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any { //nolint:forbidigo // as js.FuncOf has it
		close(resumed)
		return nil
	})
	defer resume.Release()
	js.Global().Call("setTimeout", resume)
	<-resumed
}
