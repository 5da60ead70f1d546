package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/handout"
)

func cycleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cycle [SOURCE]",
		Short: "Print the worked learning cycle (default SOURCE: 4-2-1)",
		Example: `  errorscape cycle --cycles 3 --format json
  errorscape cycle xor --chain 'W1[1,2]'
  errorscape cycle xor --batch 1 --shuffle=false --optimizer momentum --cycles 4
  errorscape cycle xor --digits 4 -o answers.pdf
  errorscape cycle xor --digits 4 -o questions.pdf --hold-back`,
	}
	c := newCall(cmd, scene.InCycle)
	formats := export.Formats(export.Handouts)
	c.allowOutput(formats)
	c.handout = handoutFlags{Options: handout.Options{Cycles: 1, Digits: handout.UsualDigits}}
	c.define(c.handout.flags(formats)...)
	c.adapt = func(s loaded.Scene) (loaded.Scene, error) {
		if err := settleHandoutFormat(c); err != nil {
			return s, err
		}
		return adaptToLesson(s, c.given)
	}
	return c.withSource("4-2-1", func(s loaded.Scene) error { return runCycle(c, s) })
}

// handoutFlags say what cycle prints.
type handoutFlags struct {
	handout.Options
	// format is that of --format, if it was given.
	format export.Format
}

func (h *handoutFlags) flags(formats []export.Format) []flag {
	const shapes = "shapes a handout"
	papers := handout.PaperNames()
	var names []string
	for _, format := range formats {
		names = append(names, strings.ToLower(format.Name))
	}
	parseFormat := func(text string) error {
		name := strings.ToLower(text)
		if i := slices.Index(names, name); i >= 0 {
			h.format = formats[i]
		}
		return scene.CheckChoice(name, names...)
	}
	return []flag{{
		name: "cycles", form: "N", preset: strconv.Itoa(h.Cycles), help: "how many cycles to work through",
		does: shapes, parse: parseWholeNumber(&h.Cycles, 1, scene.MaxSteps),
	}, {
		name: "format", form: "NAME", choices: names,
		help: fmt.Sprintf("%s (default: by the ending of -o, or %s)", scene.Listed(names, "or"), names[0]),
		does: shapes, parse: parseFormat,
	}, {
		name: "digits", form: "N", preset: strconv.Itoa(h.Digits), help: "the decimals shown, in all formats but json",
		does: "rounds a handout's numbers", needs: []need{needsRounding},
		parse: parseWholeNumber(&h.Digits, 0, handout.MostDigits),
	}, {
		name: "paper", form: "NAME", preset: papers[h.Paper], choices: papers,
		help: scene.Listed(papers, "or") + ", for pdf and latex",
		does: "sizes a handout's pages", needs: []need{needsPages},
		parse: func(text string) error {
			name := strings.ToLower(text)
			h.Paper = handout.Paper(slices.Index(papers, name))
			return scene.CheckChoice(name, papers...)
		},
	}}
}

// settleHandoutFormat lets --format choose the output's, unless the ending of -o says another.
func settleHandoutFormat(c *call) error {
	if !c.given.has("format") {
		return nil
	}
	asked, named := c.handout.format, c.output.format
	if c.output.path != "" && asked.Name != named.Name {
		const form = "--format %s is saved as %s, and -o %s says %s; change one"
		askedName, namedName := strings.ToLower(asked.Name), strings.ToLower(named.Name)
		return fmt.Errorf(form, askedName, asked.Extension, c.output.path, namedName)
	}
	if asked.Binary && c.output.path == "" {
		return fmt.Errorf("a %s needs a file; add -o handout%s", asked.Name, asked.Extension)
	}
	c.output.format = asked
	return nil
}

// adaptToLesson chooses the lesson, and refuses a scene that has none.
func adaptToLesson(s loaded.Scene, given *arguments) (loaded.Scene, error) {
	if !s.Traits().HasLesson {
		const form = "a learning cycle needs %s, and the surface is %s; descend prints its paths"
		return s, fmt.Errorf(form, kind.LessonSource, s.Traits().Name)
	}
	if !given.has("panel") {
		s.Picture.Panel = scene.PanelCycle
	}
	descent := s.Descent()
	if len(s.Paths) > 0 {
		descent = s.DescentOf(s.Paths[0])
	}
	taught := "a learning cycle is plain gradient descent or momentum"
	if s.Picture.Panel == scene.PanelDerivation {
		taught = "a derivation is plain gradient descent"
	}
	if untaught := s.Untaught(descent); untaught != "" {
		return s, fmt.Errorf("%s, and cannot follow %s; descend prints the steps", taught, untaught)
	}
	return s, nil
}

func runCycle(c *call, s loaded.Scene) error {
	options := c.handout.Options
	options.Fonts = c.drawing.loadFonts()
	if c.given.has("lesson-cycle") {
		options.Skipped = s.Lesson.Cycle - 1
	}
	// A scene's own hold_back is for its panel, and leaves the handout whole.
	options.Questions = c.given.has("hold-back") && s.Lesson.HoldBack
	document, err := handout.New(s, options)
	if err != nil {
		return err
	}
	if !c.given.has("start") && !slices.Equal(handout.Start(s), s.Params()) {
		c.console.note("As in the window, the lesson starts where the first [[path]] does, " +
			"and not from the network's own weights.")
	}
	debug.SetGCPercent(300) // a handout makes much garbage and keeps little
	err = c.write(func(w io.Writer) error { return c.output.format.WriteHandout(document, w) })
	if complaint, found := options.Fonts.Complaint(); found && err == nil && c.output.format.EmbedsFonts {
		c.console.note(complaint)
	}
	return err
}
