package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errorscape/internal/scene"
)

// forWindow is the hidden flag with which the window runs render. The scene then comes on standard input, up to
// a zero byte, and the end of that input cancels the work. Each line of standard output is the share that is done.
const forWindow = "for-window"

func sceneFromWindow(input io.Reader) (scene.Scene, error) {
	text, err := bufio.NewReader(input).ReadBytes(0)
	if err != nil {
		return scene.Scene{}, err
	}
	return scene.Parse(text[:len(text)-1])
}

func closedAtEnd(input io.Reader) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, input) // an error is an end too
		close(ended)
	}()
	return ended
}

func onTerminal(cmd *cobra.Command) bool {
	file, isFile := cmd.ErrOrStderr().(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// clearLine goes before a message that may come while the progress bar shows.
func clearLine(cmd *cobra.Command) string {
	if onTerminal(cmd) {
		return "\r\x1b[K"
	}
	return ""
}

// progressOf reports to the window, or to a terminal, or else to nobody.
func progressOf(cmd *cobra.Command, what string) (report func(done float64), end func()) {
	if cmd.Flags().Changed(forWindow) {
		return func(done float64) { fmt.Fprintln(cmd.OutOrStdout(), done) }, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetVisibility(onTerminal(cmd)),
		progressbar.OptionSetDescription(what), progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn harms no file.
	return func(done float64) { _ = bar.Set(int(done * steps)) }, func() { _ = bar.Finish() }
}
