package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
	"errorscape/internal/teach/lesson"
	"errorscape/nn"
)

const formatJSON = "json"

// handoutFormat is a value of --format, and the ending of its files.
type handoutFormat struct {
	name, ending string
	write        func(handout.Handout, io.Writer) error
}

func handoutFormats() []handoutFormat {
	return []handoutFormat{
		{"text", ".txt", handout.Handout.Text},
		{formatJSON, ".json", handout.Handout.JSON},
		{"markdown", ".md", handout.Handout.Markdown},
		{"latex", ".tex", handout.Handout.LaTeX},
	}
}

// handoutFlags say what cycle prints.
type handoutFlags struct {
	cycles, digits int
	format         handoutFormat
}

func (h *handoutFlags) add(f flags) {
	h.cycles, h.digits, h.format = 1, 6, handoutFormats()[0]
	f.add("cycles", "N", "1", "how many cycles to work through", func(text string) (err error) {
		h.cycles, err = wholeNumber(text, 1, scene.MaxSteps)
		return err
	})
	f.add("format", "NAME", "", "text, json, markdown or latex (default: by the ending of -o, or text)", h.setFormat)
	f.add("digits", "N", "6", "the decimals shown, in all formats but json", func(text string) (err error) {
		h.digits, err = wholeNumber(text, 0, 15)
		return err
	})
}

func (h *handoutFlags) setFormat(text string) error {
	var names []string
	for _, format := range handoutFormats() {
		if strings.EqualFold(text, format.name) {
			h.format = format
		}
		names = append(names, format.name)
	}
	return scene.CheckChoice(strings.ToLower(text), names...)
}

func cycleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cycle [SOURCE]",
		Short: "Print the worked learning cycle (default SOURCE: 4-2-1)",
		Example: `  errorscape cycle --cycles 3 --format json
  errorscape cycle xor --digits 4 -o answers.tex
  errorscape cycle xor --digits 4 -o questions.tex --hold-back`,
	}
	var endings []string
	for _, format := range handoutFormats() {
		endings = append(endings, format.ending)
	}
	o := newOptions(inCycle)
	o.output = withOptionalOutput(cmd, endings...)
	o.handout.add(flags{cmd})
	o.stage = func(s loaded.Scene) (loaded.Scene, error) { return stageHandout(s, o) }
	return o.withSource(cmd, "4-2-1", func(s loaded.Scene) error { return printHandout(cmd, s, o) })
}

// stageHandout settles the format and the lesson, and refuses a scene that has none.
func stageHandout(s loaded.Scene, o *options) (loaded.Scene, error) {
	for _, format := range handoutFormats() {
		if format.ending != o.output.extension() {
			continue
		}
		if asked := o.handout.format; o.given("format") && asked.name != format.name {
			const form = "--format %s is saved as %s, and -o %s says %s; change one"
			return s, fmt.Errorf(form, asked.name, asked.ending, o.output.path, format.name)
		}
		o.handout.format = format
	}
	if !s.HasNetwork() {
		const form = "a learning cycle needs %s, and the surface is %s; descend prints its paths"
		return s, fmt.Errorf(form, scene.OfNetwork, s.Kind())
	}
	if !o.given("panel") {
		s.Picture.Panel = scene.PanelCycle
	}
	if len(s.Paths) == 0 {
		return s, nil
	}
	descent := s.DescentOf(s.Paths[0])
	if !descent.Plain() {
		return s, errors.New("a learning cycle is plain gradient descent on all patterns, and the first path is not; " +
			"descend prints its steps")
	}
	return s.WithRateOf(nn.GD, descent.Rate), nil
}

func printHandout(cmd *cobra.Command, s loaded.Scene, o *options) error {
	l, err := lesson.New(s)
	if err != nil {
		return err
	}
	start, skipped := s.Params(), 0
	if len(s.Paths) > 0 {
		start = s.StartOf(s.Paths[0])
	}
	if o.starts == nil && !slices.Equal(start, s.Params()) {
		cmd.PrintErrln("As in the window, the lesson starts where the first [[path]] does, " +
			"and not from the network's own weights.")
	}
	if o.given("lesson-cycle") {
		skipped = s.Lesson.Cycle - 1
	}
	sheets, err := l.Sheets(start, skipped, o.handout.cycles)
	if err != nil {
		return err
	}
	// A scene's own hold_back is for its panel, and leaves the handout whole.
	questions := o.given("hold-back") && s.Lesson.HoldBack
	document := handout.Handout{Lesson: l, Sheets: sheets, Digits: o.handout.digits, Questions: questions}
	debug.SetGCPercent(400) // a handout makes much garbage and keeps little
	return o.output.print(func(w io.Writer) error { return o.handout.format.write(document, w) })
}

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new SIZES",
		Short:   "Print a commented scene for a network such as 2-2-1",
		Example: "  errorscape new 2-2-1 -o example.toml",
		Args:    atMost(1),
	}
	output := withOptionalOutput(cmd, ".toml")
	keepActing(cmd, inNew)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		text, err := scene.Template(strings.Join(args, ""))
		if err != nil {
			return scene.Invalid(fmt.Errorf("new: %w", err))
		}
		return output.printTemplate([]byte(text))
	}
	return cmd
}
