package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/examples"
	"errorscape/internal/scene"
)

func scriptCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "script NAME",
		Short:     "Print a Python script: " + strings.Join(examples.Names(), ", "),
		Example:   "  errorscape script torch_grid > torch_grid.py",
		Args:      atMost(1),
		ValidArgs: examples.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.TrimSuffix(strings.Join(args, ""), ".py")
			if err := scene.CheckChoice(name, examples.Names()...); err != nil {
				return scene.Invalid(fmt.Errorf("script: %w", err))
			}
			_, err := cmd.OutOrStdout().Write(examples.Script(name))
			return err
		},
	}
}
