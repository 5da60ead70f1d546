package app

import (
	"fmt"
	"io"
	"runtime/metrics"
	"time"
)

// timings writes a line of CSV for each turn of the loop that had work to do.
type timings struct {
	// out is nil if none are wanted.
	out io.Writer
	// began is when the turn's work did, or zero.
	began time.Time
}

func (t *timings) begin() {
	if t.began.IsZero() {
		t.began = time.Now()
	}
}

func (t *timings) end(drew bool) {
	if t.out != nil && !t.began.IsZero() {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(heap)
		fmt.Fprintf(t.out, "%d,%d,%t,%d\n", time.Now().UnixMicro(), time.Since(t.began).Microseconds(), drew, heap[0].Value.Uint64())
	}
	t.began = time.Time{}
}
