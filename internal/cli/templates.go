package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errorscape/examples"
	"errorscape/internal/export"
	"errorscape/internal/scene"
)

func scriptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "script NAME",
		Short:     "Print a Python script: " + strings.Join(examples.Names(), ", "),
		Example:   "  errorscape script convert_h5 -o convert_h5.py",
		Args:      atMost(1),
		ValidArgs: examples.Names(),
	}
	c := newCall(cmd, scene.InScript)
	c.allowOutput([]export.Format{{Extension: ".py"}})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := strings.TrimSuffix(strings.Join(args, ""), ".py")
		if err := scene.CheckChoice(name, examples.Names()...); err != nil {
			return scene.Invalid(blaming("script", err))
		}
		return c.writeTemplate(examples.Script(name))
	}
	return cmd
}
