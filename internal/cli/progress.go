package cli

import (
	"fmt"
	"os"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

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
	if cmd.Flags().Changed(app.ChildFlag) {
		return func(done float64) { fmt.Fprintln(cmd.OutOrStdout(), done) }, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetVisibility(onTerminal(cmd)),
		progressbar.OptionSetDescription(what), progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn harms no file.
	return func(done float64) { _ = bar.Set(int(done * steps)) }, func() { _ = bar.Finish() }
}

// training is the job of a scene's paths. Only a model's take long enough for a bar.
func training(cmd *cobra.Command, s loaded.Scene) (job parallel.Job, end func()) {
	if !s.HasModel() || cmd.Flags().Changed(app.ChildFlag) {
		return parallel.Now(), func() {}
	}
	report, end := progressOf(cmd, "training")
	return parallel.Watched(report), end
}
