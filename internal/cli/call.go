package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/assets"
	"errorscape/internal/files/datafile"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

const defaultSource = "1-1-1"

// call is one use of a command. It gathers the flags, each in the part that acts on it, and takes a SOURCE through
// them to the scene that the command works on.
type call struct {
	cmd     *cobra.Command
	command scene.Commands
	given   *arguments
	console *console
	// stopWatching ends the console's spinner for good.
	stopWatching func()

	overrides *overrides
	drawing   drawingFlags
	// These stay zero in the commands that lack their flags.
	output  output
	frames  frameFlags
	handout handoutFlags

	// adapt, unless it is nil, suits the scene to what the command makes of it.
	adapt  func(loaded.Scene) (loaded.Scene, error)
	source store.Source
}

func newCall(cmd *cobra.Command, command scene.Commands) *call {
	return &call{cmd: cmd, command: command, given: &arguments{}, console: &console{cmd: cmd}, stopWatching: func() {}}
}

// define gives the command those of some flags that can act in it.
func (c *call) define(flags ...flag) {
	for _, f := range flags {
		if f.in == 0 || f.in&c.command != 0 {
			define(c.cmd, c.given, f)
		}
	}
}

// withSource gives the command a SOURCE, the flags that override it, and the work to do with the result.
func (c *call) withSource(usual string, run func(loaded.Scene) error) *cobra.Command {
	c.overrides = newOverrides(c.given, c.command)
	c.drawing.backend = source.Auto
	c.define(sourceFlags(c.overrides, &c.drawing, c.command)...)
	c.cmd.ValidArgsFunction = namesOrFiles(append(assets.SceneNames(), store.LastName))
	c.cmd.Args = cobra.ArbitraryArgs
	c.cmd.RunE = func(_ *cobra.Command, args []string) error {
		defer c.console.endProgress()
		c.stopWatching = c.console.watch()
		defer c.stopWatching()
		args = c.overrides.files.takeArguments(args)
		if len(args) == 0 {
			args = []string{usual}
		}
		s, err := c.open(args)
		if err != nil {
			return scene.Invalid(err)
		}
		s, err = c.settle(s)
		if err != nil {
			return scene.Invalid(err)
		}
		if c.command&(scene.InWindow|scene.InBench) != 0 { // whose time is not spent waiting for a result
			c.stopWatching()
		}
		return run(s)
	}
	return c.cmd
}

// open reads the sources, and applies the flags to them.
func (c *call) open(names []string) (loaded.Scene, error) {
	opened, err := c.openAll(names)
	if err != nil {
		return loaded.Scene{}, err
	}
	c.source = opened
	s, skipped, err := c.overrides.apply(opened.Scene)
	if err != nil {
		return s, explainFileError(err, opened)
	}
	c.console.note(skipped...)
	s = opened.WithHeadings(s)
	if err := c.checkOnePlot(s); err != nil {
		return s, err
	}
	if c.output.path != "" && c.reads(s, c.output.path) {
		return s, fmt.Errorf("-o %s: the command reads that file; save it under another name", c.output.path)
	}
	if isSameFile(opened.Path, c.output.path) && opened.Scene.HasMoreThanAPicture() {
		s.Picture.Embed = cmp.Or(s.Picture.Embed, scene.EmbedAll) // since that picture may be the only copy
	}
	// A new model is a source of its own, so that saving it replaces no other scene.
	if c.given.has("data") && len(s.Others) == 0 && (!opened.IsSceneFile() || !opened.Scene.SameKind(s)) {
		data := filepath.Base(s.Summary().Data)
		stem := strings.TrimSuffix(data, filepath.Ext(data))
		c.source = store.Source{Name: stem + "-" + s.Summary().Shape, Scene: s}
	}
	return s, nil
}

func explainFileError(err error, opened store.Source) error {
	if changed, is := errors.AsType[*datafile.ChangedError](err); is {
		return changed
	}
	isPicture := func(part store.Source) bool { return part.Path != "" && !part.IsSceneFile() }
	if errors.Is(err, datafile.ErrMissing) && slices.ContainsFunc(opened.Parts(), isPicture) {
		const advice = "a picture looks for its files beside itself, so put them there, " +
			"or name a model's with --data and --model"
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

// reads reports whether a file is one of the command's inputs. A picture may be rendered again in its own place,
// since the new one holds its scene.
func (c *call) reads(s loaded.Scene, path string) bool {
	parts := c.source.Parts()
	redrawn := c.command == scene.InRender && !c.source.IsSceneFile() && len(parts) == 1
	isSource := func(part store.Source) bool { return isSameFile(part.Path, path) }
	return s.Files().HasRead(path) || !redrawn && slices.ContainsFunc(parts, isSource)
}

// settle readies a scene for the command, and refuses the flags that would do nothing to its outcome.
func (c *call) settle(s loaded.Scene) (loaded.Scene, error) {
	if c.adapt != nil {
		adapted, err := c.adapt(s)
		if err != nil {
			return s, err
		}
		s = adapted
	}
	// The window keeps a built-in's untrue words out of sight, since an edit may make them true again.
	if c.command != scene.InWindow {
		s = s.Words().Truthful()
	}
	if err := refuseIdle(outcome{call: c, scene: s}); err != nil {
		return s, err
	}
	c.console.note(s.Files().Assumptions()...)
	if summary := s.Summary(); summary != nil && summary.Layers == 1 && c.given.has("activation") {
		c.console.note("The model has one layer, so --activation is not used; --last-activation follows the last.")
	}
	if s.Surface.Backend == scene.BackendCPU {
		c.drawing.backend = source.CPU
	}
	return s, nil
}
