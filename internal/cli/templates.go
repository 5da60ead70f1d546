package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errorscape/examples"
	"errorscape/internal/export"
	"errorscape/internal/scene"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new SIZES",
		Short:   "Print a commented scene for a network such as 2-2-1",
		Example: "  errorscape new 2-2-1 -o example.toml",
		Args:    atMost(1),
	}
	c := newCall(cmd, scene.InNew)
	c.allowOutput([]export.Format{{Extension: ".toml"}})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		text, err := scene.Template(strings.Join(args, ""))
		if err != nil {
			return scene.Invalid(blaming("new", err))
		}
		return c.writeTemplate([]byte(text))
	}
	return cmd
}

func scriptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "script NAME",
		Short:     "Print a Python script: " + strings.Join(examples.Names(), ", "),
		Example:   "  errorscape script torch_grid -o torch_grid.py",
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
