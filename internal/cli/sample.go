package cli

import (
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"errorscape/internal/gridjob"
)

// sampleCommand is hidden, since only the Python package calls it.
func sampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "sample",
		Short:  "Compute the landscape of a model in the process that has started this one",
		Hidden: true,
		Args:   atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			signal.Ignore(syscall.SIGPIPE) // so that the samples are saved when that process ends
			return gridjob.Run(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
