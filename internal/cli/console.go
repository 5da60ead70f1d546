package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errorscape/internal/parallel"
)

// console shares standard error between notes and a progress bar. Any goroutine may use it.
type console struct {
	cmd *cobra.Command

	lock sync.Mutex
	// bar is nil unless one is shown, for task.
	bar  *progressbar.ProgressBar
	task string
}

// note prints some lines, in place of any bar.
func (c *console) note(lines ...string) {
	for _, line := range lines {
		c.endProgress()
		c.cmd.PrintErrln(line)
	}
}

// progress shows a task's bar in place of any other, if standard error is a terminal.
func (c *console) progress(task string, done float64) {
	const steps = 1000
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.bar == nil || c.task != task {
		c.clear()
		c.task = task
		c.bar = progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(c.cmd.ErrOrStderr()),
			progressbar.OptionSetVisibility(c.onTerminal()),
			progressbar.OptionSetDescription(task),
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = c.bar.Set(int(done * steps)) // a bar that cannot be drawn harms no file
}

// job is work whose progress is shown under a name.
func (c *console) job(task string) parallel.Job {
	return parallel.Watched(func(done float64) { c.progress(task, done) })
}

func (c *console) endProgress() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.clear()
}

func (c *console) clear() {
	if c.bar != nil {
		_ = c.bar.Finish()
		c.bar = nil
	}
}

func (c *console) onTerminal() bool {
	file, isFile := c.cmd.ErrOrStderr().(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
