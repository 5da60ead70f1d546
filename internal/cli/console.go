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
	// done is the last progress, and quiet counts the ticks since then.
	done  float64
	quiet int
}

// unmeasured names work that cannot tell its progress, and has a spinner in place of a bar.
const unmeasured = "working"

// note prints some lines, in place of any bar.
func (c *console) note(lines ...string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, line := range lines {
		c.clear()
		c.cmd.PrintErrln(line)
	}
}

// progress shows a task's bar in place of any other, if standard error is a terminal.
func (c *console) progress(task string, done float64) {
	const steps = 1000
	c.lock.Lock()
	defer c.lock.Unlock()
	c.quiet = 0
	c.done = done
	c.show(task, steps)
	_ = c.bar.Set(int(done * steps)) // a bar that cannot be drawn harms no file
}

// show makes a task's bar the one that is shown. With steps of -1, that is a spinner.
func (c *console) show(task string, steps int) {
	if c.bar != nil && c.task == task {
		return
	}
	c.clear()
	c.task = task
	c.bar = progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.cmd.ErrOrStderr()),
		progressbar.OptionSetVisibility(c.onTerminal()),
		progressbar.OptionSetDescription(task),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetSpinnerChangeInterval(0), // or it would draw from a goroutine of its own
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

// watch shows a spinner whenever a second passes with no progress to report, until it is stopped.
func (c *console) watch() (stop func()) {
	ticker, stopped := time.NewTicker(time.Second/ticksPerSecond), make(chan struct{})
	watcher := parallel.Go(func() {
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				c.tick()
			case <-stopped:
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		watcher.Wait()
		c.endProgress()
	})
}

const ticksPerSecond = 5

// tick turns the spinner if it is due. A bar that is under way says more, and stays.
func (c *console) tick() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.quiet++
	underWay := c.bar != nil && c.task != unmeasured && c.done < 1
	if c.quiet < ticksPerSecond || underWay {
		return
	}
	c.show(unmeasured, -1)
	_ = c.bar.Add(1)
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
