package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/handout"
	"errorscape/internal/lesson"
	"errorscape/internal/scene"
	"errorscape/nn"
)

func cycleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cycle [SOURCE]",
		Short: "Print the worked learning cycle (default SOURCE: 4-2-1)",
		Example: `  errorscape cycle --cycles 3 --format json
  errorscape cycle xor --format latex --digits 4 > handout.tex`,
	}
	count, digits, write := 1, 6, handout.Handout.Text
	cmd.Flags().Var(flagValue{"N", "1", func(text string) (err error) {
		count, err = wholeNumber(text, 1, scene.MaxSteps)
		return err
	}}, "cycles", "how many cycles to work through")
	cmd.Flags().Var(flagValue{"NAME", "text", func(text string) error {
		write = map[string]func(handout.Handout, io.Writer) error{
			"text": handout.Handout.Text, "json": handout.Handout.JSON, "markdown": handout.Handout.Markdown, "latex": handout.Handout.LaTeX,
		}[strings.ToLower(text)]
		return scene.CheckChoice(strings.ToLower(text), "text", "json", "markdown", "latex")
	}}, "format", "text, json, markdown or latex")
	cmd.Flags().Var(flagValue{"N", "6", func(text string) (err error) {
		digits, err = wholeNumber(text, 0, 15)
		return err
	}}, "digits", "the decimals shown, in all formats but json")
	return withSource(cmd, "4-2-1", func(s scene.Scene, options *options) error {
		if !s.HasNetwork() {
			return scene.Invalid(fmt.Errorf("a learning cycle needs %s, and the surface is %s; descend prints its paths", scene.OfNetwork, s.Kind()))
		}
		if !cmd.Flags().Changed("panel") {
			s.Picture.Panel = scene.PanelCycle
		}
		if len(s.Paths) > 0 {
			descent := s.DescentOf(s.Paths[0])
			if !descent.Plain() {
				return scene.Invalid(errors.New("a learning cycle is plain gradient descent on all patterns, and the first path is not; descend prints its steps"))
			}
			s = s.WithRateOf(nn.GD, descent.Rate)
		}
		l, err := lesson.New(s)
		if err != nil {
			return err
		}
		start, skipped := s.Params(), 0
		if len(s.Paths) > 0 {
			start = s.StartOf(s.Paths[0])
		}
		if options.starts == nil && !slices.Equal(start, s.Params()) {
			cmd.PrintErrln("As in the window, the lesson starts where the first [[path]] does, and not from the network's own weights.")
		}
		if cmd.Flags().Changed("lesson-cycle") {
			skipped = s.Lesson.Cycle - 1
		}
		sheets, err := l.Sheets(start, skipped, count)
		if err != nil {
			return err
		}
		debug.SetGCPercent(400) // a handout makes much garbage and keeps little
		return write(handout.Handout{Lesson: l, Sheets: sheets, Digits: digits}, cmd.OutOrStdout())
	})
}

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new SIZES",
		Short:   "Print a commented scene for a network such as 2-2-1",
		Example: "  errorscape new 2-2-1 > example.toml",
		Args:    atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := scene.Template(strings.Join(args, ""))
			if err != nil {
				return scene.Invalid(fmt.Errorf("new: %w", err))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
}
