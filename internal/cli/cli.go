// Package cli is the command line: commands, flags, messages and exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errorscape/internal/scene"
)

const version = "0.1.0"

// These two settings of cobra's are for the whole process.
func init() {
	cobra.EnableCaseInsensitive = true
	cobra.MousetrapHelpText = "" // or Windows would refuse a double-click
}

// Main is [Run] on the process's own command line, and ends the process.
func Main() {
	const exitsAfter = true
	os.Exit(execute(rootCommand(openDesktop, exitsAfter), os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs a command line, and returns 0 on success, 2 for a wrong call or bad input, and 1 otherwise.
func Run(args []string, stdout, stderr io.Writer) int {
	return RunWith(openDesktop, args, stdout, stderr)
}

// RunWith is [Run] with another platform in place of the desktop.
func RunWith(open OpenWindow, args []string, stdout, stderr io.Writer) int {
	const exitsAfter = false
	return execute(rootCommand(open, exitsAfter), args, stdout, stderr)
}

func execute(root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "errorscape:", err)
	if !errors.Is(err, scene.ErrInvalid) {
		return 1
	}
	if cmd == root && len(args) > 0 {
		if meant := root.SuggestionsFor(args[0]); len(meant) == 1 {
			fmt.Fprintf(stderr, "Did you mean the command %s?\n", meant[0])
		}
	}
	return 2
}

// rootCommand is told whether the process ends with the command, which then need not free what it has drawn with.
func rootCommand(open OpenWindow, exitsAfter bool) *cobra.Command {
	root := windowCommand(open)
	root.AddCommand(renderCommand(exitsAfter), gridCommand(), descendCommand(), cycleCommand(), benchCommand())
	root.AddCommand(newCommand(), scriptCommand(), listCommand(), infoCommand(), sampleCommand())
	beLenient(root)
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentPreRunE = refuseRepeats
	return root
}

// atMost accepts so many arguments.
func atMost(count int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) <= count {
			return nil
		}
		if !cmd.HasParent() {
			return scene.Invalid(fmt.Errorf("%q is not a command; errorscape --help lists them", args[0]))
		}
		extra := strings.Join(args[count:], " ")
		return scene.Invalid(fmt.Errorf("unexpected %q; the form is: %s", extra, cmd.UseLine()))
	}
}

// beLenient lets flags be typed in any letter case, and with underscores as a scene's keys have them.
func beLenient(root *cobra.Command) {
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	})
}
