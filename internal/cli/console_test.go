package cli

import (
	"io"
	"testing"

	"github.com/spf13/cobra"
)

func TestASecondWithNoProgressStartsASpinner(t *testing.T) {
	c := &console{cmd: &cobra.Command{}}
	c.cmd.SetErr(io.Discard)
	expectAfter := func(ticks int, want string) {
		t.Helper()
		for range ticks {
			c.tick()
		}
		shown := ""
		if c.bar != nil {
			shown = c.task
		}
		if shown != want {
			t.Errorf("after %d more ticks it shows %q, want %q", ticks, shown, want)
		}
	}
	expectAfter(ticksPerSecond-1, "")
	expectAfter(1, unmeasured)
	c.progress("heights", 0.5)
	expectAfter(2*ticksPerSecond, "heights")
	c.progress("heights", 1)
	expectAfter(ticksPerSecond-1, "heights")
	expectAfter(1, unmeasured)
	c.note("Saved.")
	expectAfter(0, "")
}
