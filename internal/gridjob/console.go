package gridjob

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"
)

// console is the other process's standard error. What cannot be written is lost, since the next request fails too.
type console struct {
	out io.Writer
	// terminal says that a status can be written over. A log gets a line now and then instead.
	terminal bool
	// width is that of the status on show, and lastStatus is when one was last written.
	width      int
	lastStatus time.Time
}

// note prints some lines in place of any status.
func (c *console) note(lines ...string) {
	for _, line := range lines {
		c.endProgress()
		fmt.Fprintln(c.out, line)
	}
}

// status says what is going on, unless that was done a moment ago.
func (c *console) status(text string) {
	if c.lastStatus.IsZero() {
		c.lastStatus = time.Now()
	}
	switch elapsed := time.Since(c.lastStatus); {
	case c.terminal && elapsed > 200*time.Millisecond:
		fmt.Fprintf(c.out, "\r%-*s", c.width, text)
		c.width = utf8.RuneCountInString(text)
	case elapsed > 30*time.Second:
		fmt.Fprintln(c.out, text)
	default:
		return
	}
	c.lastStatus = time.Now()
}

// progress draws a bar. A library's would misjudge the time, with samples from a cache and a total that changes.
func (c *console) progress(done, left int, perSample time.Duration) {
	const cells = 30
	filled := cells * done / (done + left)
	bar := strings.Repeat("█", filled) + strings.Repeat(" ", cells-filled)
	remaining := (time.Duration(left) * perSample).Round(time.Second)
	c.status(fmt.Sprintf("|%s| %d of %d samples, about %v left", bar, done, done+left, remaining))
}

func (c *console) endProgress() {
	if c.width > 0 {
		fmt.Fprintf(c.out, "\r%*s\r", c.width, "")
		c.width = 0
	}
}
